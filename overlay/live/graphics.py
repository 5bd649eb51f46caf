"""The graphics, and which of them are on air. Switching one is no part of the game."""

from dataclasses import dataclass

from overlay.live.refusals import Missing
from scoring.model import Model, Name, Seat
from scoring.refusal import Text


@dataclass(frozen=True, slots=True)
class Graphic:
    """Its template is `templates/graphics/NAME.html`, and its style `assets/graphics/NAME.css`."""

    title: Text
    key: str  # in the console, with Shift
    full_screen: bool = False
    urgent: bool = False  # pushed before anything else is rendered


GRAPHICS = {
    "scores": Graphic(Text("Scores"), "s", urgent=True),
    "waits": Graphic(Text("Waits"), "w", urgent=True),
    "conditions": Graphic(Text("Conditions"), "c", urgent=True),
    "standings": Graphic(Text("Standings"), "t"),
    "standings_full": Graphic(Text("Full standings"), "f", full_screen=True),
}


class OnAir(Model):
    switched: tuple[str, ...] = ("scores", "waits")
    projected: bool = True  # the standings count the games in play
    seat: Seat | None = None  # whose conditions are shown
    goal: Name = ""

    @property
    def showing(self) -> tuple[str, ...]:
        """A full-screen graphic covers the others, which come back when it leaves."""
        return tuple(name for name in self.switched if GRAPHICS[name].full_screen) or self.switched

    def but(self, **changes: object) -> "OnAir":
        return self.model_copy(update=changes)

    def switch(self, name: str, on: bool | None) -> "OnAir":
        """`on` of None toggles."""
        if name not in GRAPHICS:
            raise Missing("There is no graphic named {name}.", name=name[:40])
        others = [other for other in self.switched if other != name]
        if not (name not in self.switched if on is None else on):
            return self.but(switched=tuple(others))
        if GRAPHICS[name].full_screen:
            others = [other for other in others if not GRAPHICS[other].full_screen]
        return self.but(switched=(*others, name))
