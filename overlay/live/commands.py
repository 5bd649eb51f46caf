"""From a request to the rows that carry it out, with the checks that only new entries face."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from functools import reduce

from pydantic import Field

from overlay.live.eligibility import free_to_play, stage_for
from overlay.live.refusals import Conflict
from overlay.live.season import Season, applied
from overlay.live.sheet import Sheet
from overlay.store.entries import Correct, Enter, GameEntry, Guests, Reseat, Start, Step
from overlay.store.log import Logged
from scoring.model import Name
from scoring.record import Record, Setup, replay


class NewGame(Record):
    """Without a stage, the game counts in the first one that fits; with an empty one, in none."""

    stage: Name | None = None
    guests: Guests = Field(default_factory=dict)

    def entry(self) -> Start:
        setup = Setup.model_construct(**{name: getattr(self, name) for name in Setup.model_fields})
        return Start(type="start", setup=setup, stage=self.stage or "", guests=self.guests)


def after(season: Season, rows: Iterable[Logged]) -> Season:
    return reduce(applied, rows, season)


def start(season: Season, table: int, game: NewGame, id: str) -> list[Logged]:
    rows = []
    if (previous := season.at_table.get(table)) and previous.status == "open":
        if previous.in_play:
            raise Conflict("A game is in play at this table. Finish or abandon it first.")
        rows.append(Logged(Step(type="book"), table, previous.number))
        season = after(season, rows)

    stage = stage_for(season.books, game.players) if game.stage is None else game.stage
    if stage:
        stage = season.books.stage(stage).stage.name
        if "rules" not in game.model_fields_set:
            game = game.model_copy(update={"rules": season.books.rules})
    players = free_to_play(season, stage, game.players)
    game = game.model_copy(update={"players": players, "stage": stage})
    replay(game)

    first = Logged(game.entry(), table, season.next_game, id)
    entries = (Enter(type="event", event=event) for event in game.events)
    return [*rows, first, *(Logged(entry, table, first.game, at=first.at) for entry in entries)]


def write(season: Season, sheet: Sheet, entry: GameEntry, id: str) -> list[Logged]:
    for change in entry.changes if isinstance(entry, Correct) else ():
        if isinstance(change, Reseat):
            free_to_play(season, sheet.stage, change.players, sheet)
    if entry.type == "undo" and sheet.status == "abandoned":
        free_to_play(season, sheet.stage, sheet.setup.players, replace(sheet, status="open"))
    row = Logged(entry, sheet.table, sheet.number, id)
    # The start's own time marks the events that came with it, and Windows's clock is coarse.
    return [replace(row, at=row.at + timedelta.resolution) if row.at == sheet.started else row]
