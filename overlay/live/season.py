"""Everything that the log says, as one frozen value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from overlay.live.books import Books
from overlay.live.refusals import Conflict, Missing
from overlay.live.sheet import Sheet, written
from overlay.store.entries import SeasonEntry, SetLeague, Start
from overlay.store.log import Logged
from scoring.results import Result


@dataclass(frozen=True, slots=True)
class Filed:
    """A game that has left its table. Its hands stay in the log, so that memory stays flat."""

    number: int
    table: int
    status: str
    started: datetime
    result: Result
    entries: int
    amended: Sheet | None = None  # by a later correction, which a preview has in no log


def _filed(sheet: Sheet, amended: Sheet | None = None) -> Filed:
    about = sheet.number, sheet.table, sheet.status, sheet.started
    return Filed(*about, sheet.result, sheet.entries, amended)


@dataclass(frozen=True, eq=False)
class Season:
    books: Books = field(default_factory=Books)
    demo: bool = False
    at_table: dict[int, Sheet] = field(default_factory=dict)
    past: dict[int, Filed] = field(default_factory=dict)  # by game number
    revisions: dict[int, int] = field(default_factory=dict)  # how many entries each table has
    latest: dict[int, str] = field(default_factory=dict)  # the type of each table's last entry
    recall: Callable[[int, int], Sheet] | None = None  # a past game, by its number and entries

    @property
    def next_game(self) -> int:
        return len(self.at_table) + len(self.past) + 1

    @property
    def games(self) -> dict[int, Sheet | Filed]:
        return {**self.past, **{sheet.number: sheet for sheet in self.at_table.values()}}

    def sheet(self, game: int) -> Sheet:
        if (past := self.past.get(game)) and self.recall:
            return past.amended or self.recall(game, past.entries)
        for sheet in self.at_table.values():
            if sheet.number == game:
                return sheet
        raise Missing("There is no game {number}.", number=game)

    def current(self, table: int) -> Sheet:
        if table not in self.at_table:
            raise Conflict("No game has been started at this table.")
        return self.at_table[table]


def applied(season: Season, row: Logged) -> Season:
    """The season after one more entry. A preview is this, without the write."""
    entry, books, demo = row.entry, season.books, season.demo
    at_table, past = season.at_table, season.past
    if isinstance(entry, SeasonEntry):
        books = books.entered(entry, row.id)
        demo = entry.demo if isinstance(entry, SetLeague) else demo
    elif isinstance(entry, Start):
        if left := at_table.get(row.table):
            past = past | {left.number: _filed(left)}
        sheet = Sheet(row.game, row.table, entry.setup, entry.stage, row.at, entry.guests)
        at_table = at_table | {row.table: sheet}
    else:
        before = season.sheet(row.game)
        sheet = written(before, entry, row.id, row.at)
        if "booked" in (before.status, sheet.status):
            books = books.with_game(row.game, sheet.result if sheet.status == "booked" else None)
        if row.game not in past:
            at_table = at_table | {row.table: sheet}
        elif sheet.status == before.status:
            past = past | {row.game: _filed(sheet, amended=sheet)}
        else:
            raise Conflict("There is nothing to undo in this game.")
    revisions = season.revisions | {row.table: season.revisions.get(row.table, 0) + 1}
    latest = season.latest | {row.table: entry.type}
    return Season(books, demo, at_table, past, revisions, latest, season.recall)
