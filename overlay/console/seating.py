"""Seating the next game, or putting right the seats of one already entered."""

from typing import Annotated, Any, Literal

from overlay.console.figures import position
from overlay.console.form import Form, Incomplete, Texts, Typed, exactly
from overlay.live.sheet import Sheet
from overlay.live.view import View
from overlay.store.entries import Reseat
from scoring.events import RoundName
from scoring.rules import DEFAULT_PRESET, preset_names


class Seating(Form):
    """Its texts: four names; the scores, honba and sticks of a game to join; and four guests."""

    mode: Literal["seating"]
    stage: Typed = ""
    rules: Typed = DEFAULT_PRESET  # outside a league
    texts: Annotated[Texts, exactly(14)] = ("",) * 14
    round: RoundName | None = None  # set to join a game in progress

    def record(self) -> dict[str, Any]:
        names = self.texts[:4]
        if self.stage and not all(name.strip() for name in names):
            raise Incomplete("Seat the players, starting with the first dealer.")
        record: dict[str, Any] = {"players": names, "stage": self.stage}
        record["guests"] = {
            n: guest for n, guest in zip(names, self.texts[10:], strict=False) if guest
        }
        if not self.stage:
            record["rules"] = self.rules
        if self.round:
            record["start"] = position(self.round, self.texts[4:10])
        return record


class Reseating(Form):
    mode: Literal["reseating"]
    texts: Annotated[Texts, exactly(4)]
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
    books = view.season.books
    table = books.standings.get(stage)

    def is_free(name: str) -> bool:
        if table is None:
            return False
        row = table.row(books.entrant(name))
        return table.games_left(row) != 0 if row else not table.closed

    known = [player.name for player in books.people]
    if table and not (stage and books.league and books.league.teams):
        known = [row.player for row in table.rows] + known
    last = view.sheet.setup.players if view.sheet else ()
    listed = (*(name for name in last if own or is_free(name)), *filter(is_free, known))
    return [name for name in dict.fromkeys(listed) if name and name[0] != "#"]
