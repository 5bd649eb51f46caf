"""Everything that the log says, as one frozen value."""

from dataclasses import dataclass, field, replace

from overlay.live.books import Books
from overlay.live.filing import Filed, filed
from overlay.live.refusals import Conflict, Missing
from overlay.live.sheet import Sheet, written
from overlay.store.entries import SeasonEntry, SetLeague, Start
from overlay.store.log import Logged


@dataclass(frozen=True, eq=False)
class Season:
    books: Books = field(default_factory=Books)
    demo: bool = False
    at_table: dict[int, Sheet] = field(default_factory=dict)
    past: dict[int, Filed] = field(default_factory=dict)  # by game number
    revisions: dict[int, int] = field(default_factory=dict)  # how many entries each table has
    latest: dict[int, str] = field(default_factory=dict)  # the type of each table's last entry

    @property
    def next_game(self) -> int:
        return len(self.at_table) + len(self.past) + 1

    def sheet(self, game: int) -> Sheet:
        seated = (sheet for sheet in self.at_table.values() if sheet.number == game)
        if found := self.past[game].sheet if game in self.past else next(seated, None):
            return found
        raise Missing("There is no game {number}.", number=game)

    def current(self, table: int) -> Sheet:
        if table not in self.at_table:
            raise Conflict("No game has been started at this table.")
        return self.at_table[table]


def applied(season: Season, row: Logged) -> Season:
    """The season after one more entry. A preview is this, without the write."""
    entry, books = row.entry, season.books
    revisions = season.revisions | {row.table: season.revisions.get(row.table, 0) + 1}
    season = replace(season, revisions=revisions, latest=season.latest | {row.table: entry.type})
    if isinstance(entry, SeasonEntry):
        demo = entry.demo if isinstance(entry, SetLeague) else season.demo
        return replace(season, books=books.entered(entry, row.id), demo=demo)
    if isinstance(entry, Start):
        left = season.at_table.get(row.table)
        past = season.past | {left.number: filed(left)} if left else season.past
        sheet = Sheet(row.game, row.table, entry.setup, entry.stage, row.at, entry.guests)
        return replace(season, at_table=season.at_table | {row.table: sheet}, past=past)

    before = season.sheet(row.game)
    after = written(before, entry, row.id, row.at)
    if "booked" in (before.status, after.status):
        result = after.result if after.status == "booked" else None
        season = replace(season, books=books.with_game(row.game, result))
    if row.game not in season.past:
        return replace(season, at_table=season.at_table | {row.table: after})
    if after.status != before.status:
        raise Conflict("There is nothing to undo in this game.")
    return replace(season, past=season.past | {row.game: filed(after)})
