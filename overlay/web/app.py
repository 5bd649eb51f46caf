"""The one place where the service is wired together."""

import mimetypes
from pathlib import Path

from flask import Flask
from flask_socketio import SocketIO

from overlay.camera.camera import Camera
from overlay.live.analyst import Analyst
from overlay.live.director import Director
from overlay.live.keeper import Keeper
from overlay.live.show import Show
from overlay.obs.cues import Cues
from overlay.obs.link import Link
from overlay.store.keys import Keys
from overlay.web.api import api
from overlay.web.broadcast import broadcast
from overlay.web.camera import camera_routes
from overlay.web.console import Equipment, console
from overlay.web.guards import guard
from overlay.web.overrides import Overrides
from overlay.web.pages import pages
from overlay.web.push import Push
from overlay.web.rendering import Renderer
from overlay.web.season import season
from overlay.web.show_api import show_api
from overlay.web.transfers import transfers


def create_app(show: Show, keys: Keys, folder: Path, *, lan: bool = False) -> Flask:
    # The Windows registry may give these other types, which browsers refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    socket = SocketIO(
        app,
        async_mode="threading",
        manage_session=False,
        ping_interval=5,
        max_http_buffer_size=2**14,
    )
    render = Renderer(Overrides(folder / "theme"))
    director = Director(show)
    push = Push(socket, show, keys, render)
    obs = Link(
        lambda: show.settings.obs, lambda n: not push.overlays(n, in_obs=True), push.tell_consoles
    )
    camera = Camera(lambda: show.settings, folder, push.tell_consoles)
    analyst = Analyst(show.answers, show.views, director.wake)
    keeper = Keeper(show, folder, push.tell_consoles)
    director.start(
        push.clients, Cues(show, obs.send).look, push.catch_up, analyst.wake, keeper.look
    )

    def theme_changed() -> None:
        render.forget()
        push.reload_pages()
        show.changed()

    render.overrides.on_problem = push.tell_consoles
    render.overrides.watch(theme_changed)

    guard(app, keys, render)
    for routes in (
        api(show),
        show_api(show),
        pages(show, render),
        console(show, keys, push, Equipment(obs, camera, keeper), render),
        season(show, render),
        broadcast(show, keys, push, obs, render, lan=lan),
        camera_routes(show, camera, obs, render),
        transfers(show, render),
    ):
        app.register_blueprint(routes)
    return app
