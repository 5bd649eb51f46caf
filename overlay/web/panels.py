"""The fragments that make up the overlay, the commentary desk and the playing room's screen."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import model_validator

from overlay.live.graphics import GRAPHICS, graphic
from overlay.live.outlook import Outlook
from overlay.live.show import Show
from overlay.live.view import View
from overlay.store.entries import TableNumber
from overlay.surviving import survived
from overlay.web.rendering import Renderer
from overlay.words.catalogue import Language
from scoring.model import Model

# All of the desk is drawn from one view and sent together, so no odds stand beside newer scores.
DESK = ("table", "standings", "remarks", "conditions", "log", "graph", "players")
URGENT = ("scores", "waits", "conditions")


class Audience(Model, extra="ignore"):
    """Clients that are sent the same thing. Those with no page are sent the JSON state."""

    table: TableNumber = 1
    page: Literal["overlay", "commentary", "room"] | None = None
    language: Language = "en"
    only: str | None = None  # a graphic on its own address, where it is always on
    follow: bool = False  # unless it follows the console

    @model_validator(mode="after")
    def _graphic_exists(self) -> Self:
        if self.only is not None:
            graphic(self.only)
        return self

    @property
    def room(self) -> str:
        return f"{self.table} {self.page} {self.language} {self.only} {self.follow}"

    def view(self, show: Show) -> View:
        return show.aired(self.table) if self.page == "overlay" else show.view(self.table)


def panels(render: Renderer, audience: Audience, view: View) -> dict[str, str]:
    """A graphic that is off air is empty."""
    if audience.page == "commentary":
        return _drawn(render, "commentary", DESK, audience, view)
    if audience.page == "room":
        return _drawn(render, "room", ["scores"], audience, view)
    shown = ("theme", *_showing(audience, view))
    return dict.fromkeys(GRAPHICS, "") | _drawn(render, "graphics", shown, audience, view)


def urgent_panels(render: Renderer, audience: Audience, view: View) -> dict[str, str]:
    """What an overlay is sent before anything else is drawn: the plates, and all that leaves."""
    shown = _showing(audience, view)
    gone = {name: "" for name in GRAPHICS if name not in shown}
    return gone | _drawn(
        render, "graphics", (name for name in shown if name in URGENT), audience, view
    )


def _showing(audience: Audience, view: View) -> tuple[str, ...]:
    programme, only = view.programme, audience.only
    if only is None:
        return programme.showing
    return (only,) * (only in programme.showing if audience.follow else programme.is_ready(only))


def _drawn(
    render: Renderer, folder: str, names: Iterable[str], audience: Audience, view: View
) -> dict[str, str]:
    """A panel that fails goes blank: it neither shows old figures nor holds back the others."""
    drawn, outlook = dict.fromkeys(names, ""), Outlook(view)
    for name in drawn:
        with survived():
            html = render(f"{folder}/{name}.html", audience.language, view=view, outlook=outlook)
            drawn[name] = html.strip()
    return drawn
