"""The API that runs the show: every button of the console's on-air panel, and the settings."""

from time import time

from flask import Blueprint
from pydantic import StrictBool

from overlay.live.graphics import OnAir, graphic
from overlay.live.show import Show
from overlay.web.access import body
from overlay.web.api import TABLE, Json
from scoring.model import Model, Name, Seat


class Switch(Model):
    on: StrictBool | None = None  # None toggles


class GraphicRequest(Switch):
    seat: Seat | None = None
    goal: Name = ""
    text: str | None = None
    label: str = ""

    def chosen(self, name: str) -> Json:
        match name:
            case "conditions":
                return {"seat": self.seat, "goal": self.goal}
            case "player" if self.seat is not None:
                return {"player": self.seat}
            case "caption" if self.text is not None:
                return {"text": self.text, "label": self.label}
            case "standings" | "standings_full":
                return {"since": time()}
        return {}


def show_api(show: Show) -> Blueprint:
    routes = Blueprint("show", __name__, url_prefix="/api")

    @routes.post(f"{TABLE}/graphics/<name>")
    def switch(table: int, name: str) -> Json:
        asked, slot = GraphicRequest.parse(body()), graphic(name).slot
        with show.lock:
            air, automatic = show.view(table).on_air, show.view(table).programme.automatic
            is_on = name in (*air.switched, automatic)
            on = (
                asked.on
                if asked.on is not None
                else bool(asked.model_fields_set - {"on"}) or not is_on
            )
            chosen = asked.chosen(name) if on else {}
            # The operator's choice takes over from a graphic that came up by itself.
            if name == automatic or (on and slot in ("card", "screen")):
                chosen["dismissed"] = time()
            return show.switch(table, OnAir.parse(air.switch(name, on).plain() | chosen)).state

    @routes.post(f"{TABLE}/clear")
    def clear(table: int) -> Json:
        with show.lock:
            cleared = show.view(table).on_air.clear(time())
            return show.switch(table, cleared, at_once=True).state

    @routes.post(f"{TABLE}/projection")
    def project(table: int) -> Json:
        on = Switch.parse(body()).on
        with show.lock:
            air = show.view(table).on_air
            return show.switch(
                table, air.but(projected=not air.projected if on is None else on)
            ).state

    @routes.post("/rehearsal")
    def rehearse() -> Json:
        on = Switch.parse(body()).on
        show.rehearse(not show.rehearsing if on is None else on)
        return {"rehearsing": show.rehearsing}

    @routes.get("/settings")
    def settings() -> Json:
        return show.settings.public

    @routes.post("/settings")
    def configure() -> Json:
        changes = body()
        if isinstance(obs := changes.get("obs"), dict):
            changes["obs"] = show.settings.obs.plain() | obs
        show.configure(**changes)
        return settings()

    return routes
