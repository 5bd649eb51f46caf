"""The one place where the service is wired together."""

import mimetypes

from flask import Flask, Response, jsonify, request
from flask_socketio import SocketIO
from werkzeug.exceptions import HTTPException

from overlay.files.text import MOST_MEGABYTES
from overlay.live.analyst import Analyst
from overlay.live.refusals import Conflict, Missing, Stuck
from overlay.live.show import Show
from overlay.resources import ASSETS
from overlay.store.keys import Keys
from overlay.store.log import StoreFailure
from overlay.web.access import OPEN, check_key, language
from overlay.web.api import api
from overlay.web.console import console
from overlay.web.pages import pages
from overlay.web.push import Push
from overlay.web.rendering import assets_url, render
from overlay.web.season import season
from overlay.web.transfers import transfers
from overlay.words.words import words
from scoring.refusal import Refusal, Text

MOST_REQUEST_BYTES = 2**20
STATUSES = {Conflict: 409, Missing: 404, StoreFailure: 507}
HTTP_ERRORS = {
    401: Text("The key is missing or wrong. Use a link that Tenbo printed when it started."),
    403: Text("The viewer key only reads. This needs the operator key."),
    404: Text("There is nothing at this address."),
    413: Text("The request is too large."),
}
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
)


def create_app(show: Show, keys: Keys) -> Flask:
    # Windows may have registered .js as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder=ASSETS, static_url_path=assets_url())
    app.config.update(MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES, SEND_FILE_MAX_AGE_DEFAULT=86400)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    socket = SocketIO(
        app,
        async_mode="threading",
        manage_session=False,
        ping_interval=5,
        max_http_buffer_size=2**14,
    )
    push = Push(socket, show, keys)
    analyst = Analyst(show.answers, show.views, push.refresh)
    show.listeners.append(lambda table: analyst.wake())
    analyst.wake()

    app.before_request(lambda: check_key(keys))
    app.before_request(_allow_uploads)
    app.after_request(_guarded)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    for routes in (
        api(show),
        pages(show),
        console(show, keys, push),
        season(show),
        transfers(show),
    ):
        app.register_blueprint(routes)
    return app


def _allow_uploads() -> None:
    if request.blueprint in ("season", "transfers"):
        request.max_content_length = MOST_MEGABYTES * 2**20


def _guarded(response: Response) -> Response:
    if request.endpoint not in OPEN:
        response.headers["Cache-Control"] = "no-store"
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = (
            f"{POLICY}; connect-src 'self' ws://{request.host}"
        )
        response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _refused(refusal: Refusal) -> tuple[Response | str, int]:
    more = {"entry": refusal.id} if isinstance(refusal, Stuck) else {}
    return _error(refusal, **more), STATUSES.get(type(refusal), 422)


def _failed(error: HTTPException) -> tuple[Response | str, int]:
    code = error.code or 500
    return _error(HTTP_ERRORS.get(code, error.name)), code


def _error(said: str | Refusal, **more: str) -> Response | str:
    message = words(language()).text(said)
    if request.method != "GET" or request.path.startswith("/api/"):
        return jsonify(error=message, **more)
    # The overlay stays transparent: no error ever shows on air.
    return render(
        "error.html", language(), message=message, on_air=request.path.startswith("/overlay")
    )
