"""The fragments that make up the overlay and the commentary desk."""

import logging
from typing import Literal, Self

from pydantic import model_validator

from overlay.live.graphics import GRAPHICS
from overlay.live.outlook import Outlook
from overlay.live.refusals import Missing
from overlay.live.view import View
from overlay.web.access import TableNumber
from overlay.web.rendering import render
from overlay.words.catalogue import Language
from scoring.model import Model

# All of the desk is drawn from one view and sent together, so no odds stand beside newer scores.
DESK = dict.fromkeys(
    ("table", "standings", "remarks", "conditions", "log", "graph", "players"), False
)


class Audience(Model, extra="ignore"):
    """Clients that are sent the same thing. Those with no page are sent the JSON state."""

    table: TableNumber = 1
    page: Literal["overlay", "commentary"] | None = None
    language: Language = "en"
    only: str | None = None  # a graphic on its own address, where it is always on

    @model_validator(mode="after")
    def _graphic_exists(self) -> Self:
        if self.only is not None and self.only not in GRAPHICS:
            raise Missing("There is no graphic named {name}.", name=self.only[:40])
        return self

    @property
    def room(self) -> str:
        return f"{self.table} {self.page} {self.language} {self.only}"


def panels(audience: Audience, view: View, *, urgent: bool | None = None) -> dict[str, str]:
    """The urgent panels, the others, or all. A graphic that is off air is empty."""
    if audience.page == "commentary":
        folder, urgency, shown = "commentary", DESK, tuple(DESK)
    else:
        folder, urgency = "graphics", {name: graphic.urgent for name, graphic in GRAPHICS.items()}
        shown = (audience.only,) if audience.only else view.on_air.showing
    return {
        name: _rendered(f"{folder}/{name}.html", audience, view) if name in shown else ""
        for name, is_urgent in urgency.items()
        if urgent in (None, is_urgent)
    }


def _rendered(template: str, audience: Audience, view: View) -> str:
    """A panel that fails goes blank: it neither shows old figures nor holds back the others."""
    try:
        return render(template, audience.language, view=view, outlook=Outlook(view)).strip()
    except Exception:
        logging.getLogger(__name__).exception("%s could not be drawn", template)
        return ""
