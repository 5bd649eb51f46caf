"""Everything that the log says, as one frozen value."""

from dataclasses import dataclass, field, replace

from overlay.live.books import Books
from overlay.live.sheet import Conflict, Sheet, written
from overlay.store.entries import AddResults, SetLeague, Start
from overlay.store.log import Logged
from scoring.refusal import Refusal


class Missing(Refusal):
    """No such game or graphic."""


@dataclass(frozen=True, eq=False)
class Season:
    books: Books = field(default_factory=Books)
    demo: bool = False
    at_table: dict[int, Sheet] = field(default_factory=dict)
    past: dict[int, Sheet] = field(default_factory=dict)  # by game number
    revisions: dict[int, int] = field(default_factory=dict)  # how many entries each table has

    @property
    def next_game(self) -> int:
        return len(self.at_table) + len(self.past) + 1

    def sheet(self, game: int) -> Sheet:
        seated = (sheet for sheet in self.at_table.values() if sheet.number == game)
        if found := self.past.get(game) or next(seated, None):
            return found
        raise Missing("There is no game {number}.", number=game)

    def current(self, table: int) -> Sheet:
        if table not in self.at_table:
            raise Conflict("No game has been started at this table.")
        return self.at_table[table]


def applied(season: Season, row: Logged) -> Season:
    """The season after one more entry. A preview is this, without the write."""
    entry, books = row.entry, season.books
    season = replace(
        season, revisions=season.revisions | {row.table: season.revisions.get(row.table, 0) + 1}
    )
    match entry:
        case SetLeague():
            return replace(season, books=replace(books, league=entry.league), demo=entry.demo)
        case AddResults():
            return replace(season, books=replace(books, imported=books.imported + entry.results))
        case Start():
            left = season.at_table.get(row.table)
            past = season.past | {left.number: left} if left else season.past
            sheet = Sheet(row.game, row.table, entry.setup, entry.stage, row.at)
            return replace(season, at_table=season.at_table | {row.table: sheet}, past=past)

    before = season.sheet(row.game)
    after = written(before, entry, row.id, row.at)
    if "booked" in (before.status, after.status):
        played = {game: result for game, result in books.played.items() if game != row.game}
        played |= {row.game: after.result} if after.status == "booked" else {}
        season = replace(season, books=replace(books, played=dict(sorted(played.items()))))
    if row.game not in season.past:
        return replace(season, at_table=season.at_table | {row.table: after})
    if after.status != before.status:
        raise Conflict("There is nothing to undo in this game.")
    return replace(season, past=season.past | {row.game: after})
