"""Seating the next game, or putting right the seats of one already entered."""

from typing import Any, Literal

from overlay.console.figures import position
from overlay.console.form import Form, Incomplete, Texts, Typed
from overlay.live.sheet import Sheet
from overlay.live.view import View
from overlay.store.entries import Reseat
from scoring.events import RoundName
from scoring.rules import DEFAULT_PRESET, preset_names


class Seating(Form):
    mode: Literal["seating"]
    stage: Typed = ""
    rules: Typed = DEFAULT_PRESET  # outside a league
    texts: Texts = ("",) * 10  # four names; then, to join a game, its scores, honba and sticks
    round: RoundName | None = None  # set to join a game in progress

    def record(self) -> dict[str, Any]:
        names = self.texts[:4]
        if self.stage and not all(name.strip() for name in names):
            raise Incomplete("Seat the players, starting with the first dealer.")
        record: dict[str, Any] = {"players": names, "stage": self.stage}
        if not self.stage:
            record["rules"] = self.rules
        if self.round:
            record["start"] = position(self.round, self.texts[4:])
        return record


class Reseating(Form):
    mode: Literal["reseating"]
    texts: Texts
    follow: bool = True

    def change(self) -> Reseat:
        return Reseat.parse({"op": "seat", "players": self.texts, "follow": self.follow})


def next_seating(view: View) -> Seating:
    """The stage and rules of the last game, where they still apply."""
    stages = [table.stage.name for table in view.season.books.open_stages]
    if view.sheet is None:
        return Seating(mode="seating", stage=next(iter(stages), ""))
    stage, rules = view.sheet.stage, view.sheet.setup.rules.name
    return Seating(
        mode="seating",
        stage=stage if stage in stages or not stage else next(iter(stages), ""),
        rules=rules if rules in preset_names() else DEFAULT_PRESET,
    )


def candidates(view: View, stage: str, own: Sheet | None = None) -> list[str]:
    """Who could be seated: the last game's four first, since a broadcast often keeps them."""
    table = view.season.books.standings.get(stage)
    each = table.stage.games_each if table else None
    free = [row.player for row in table.rows if not each or row.games < each] if table else []
    last = view.sheet.setup.players if view.sheet else ()
    first = [name for name in last if name in free or own or not stage]
    return [name for name in dict.fromkeys((*first, *free)) if name and name[0] != "#"]
