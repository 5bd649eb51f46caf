"""The graphics, and which of them are switched on. Switching one is no part of the game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import StringConstraints

from overlay.live.refusals import Missing
from scoring.model import Model, Name, Seat
from scoring.refusal import Text

# A slot holds one graphic at a time, and takes the room of those that it covers.
Slot = Literal["plates", "waits", "band", "side", "logos", "card", "screen"]
COVERS: dict[Slot, tuple[Slot, ...]] = {
    "card": ("waits", "band", "side"),
    "screen": ("plates", "waits", "band", "side", "logos", "card"),
}


@dataclass(frozen=True, slots=True)
class Graphic:
    """Its template is `templates/graphics/NAME.html`, and its style `assets/graphics/NAME.css`."""

    title: Text
    key: str  # in the console, with Shift
    slot: Slot
    needs: str  # the property of a `Programme` without which it has nothing to show


GRAPHICS = {
    "scores": Graphic(Text("Scores"), "s", "plates", "game"),
    "waits": Graphic(Text("Waits"), "w", "waits", "waiting"),
    "conditions": Graphic(Text("Conditions"), "c", "band", "in_play"),
    "standings": Graphic(Text("Standings"), "t", "side", "standings"),
    "win": Graphic(Text("Win"), "a", "card", "win"),
    "draw": Graphic(Text("Draw or penalty"), "n", "card", "draw"),
    "player": Graphic(Text("Player"), "m", "card", "game"),
    "caption": Graphic(Text("Caption"), "l", "band", "caption"),
    "logos": Graphic(Text("Logo"), "o", "logos", "logos"),
    "lineup": Graphic(Text("Line-up"), "u", "screen", "game"),
    "result": Graphic(Text("Result"), "r", "screen", "result"),
    "standings_full": Graphic(Text("Full standings"), "f", "screen", "standings"),
    "graph": Graphic(Text("Score graph"), "g", "screen", "checked"),
    "graph_points": Graphic(Text("Points graph"), "h", "screen", "standings_here"),
    "bracket": Graphic(Text("Bracket"), "b", "screen", "league"),
}

Line = Annotated[Name, StringConstraints(max_length=80)]


class OnAir(Model):
    switched: tuple[str, ...] = ("scores", "waits", "logos")
    projected: bool = True  # the standings count the games in play
    seat: Seat | None = None  # whose conditions are shown
    goal: Name = ""
    player: Seat = 0  # whose card
    text: Line = ""  # of the caption
    label: Line = ""
    since: float = 0  # when the standings came on, for turning their pages
    dismissed: float = 0  # nothing entered before this comes on by itself
    cleared: tuple[str, ...] = ()  # these come back with the scores

    def clear(self, now: float) -> "OnAir":
        standing = (name for name in ("waits", "logos") if name in self.switched + self.cleared)
        return self.but(switched=(), dismissed=now, cleared=tuple(standing))

    def but(self, **changes: object) -> "OnAir":
        return self.model_copy(update=changes)

    def switch(self, name: str, on: bool) -> "OnAir":
        slot = graphic(name).slot
        if name == "scores" and on and self.cleared:
            both = dict.fromkeys(self.switched + self.cleared)
            return self.but(switched=tuple(both), cleared=()).switch(name, on)
        others = (
            other
            for other in self.switched
            if other != name and not (on and GRAPHICS[other].slot == slot)
        )
        return self.but(switched=(*others, *[name] * on))


def graphic(name: str) -> Graphic:
    if name not in GRAPHICS:
        raise Missing("There is no graphic named {name}.", name=name[:40])
    return GRAPHICS[name]
