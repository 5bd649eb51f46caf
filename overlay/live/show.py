"""The running show: the one place where the log is written and the state moves on."""

from collections.abc import Callable, Sequence
from threading import RLock

from overlay.live import commands, organising
from overlay.live.graphics import OnAir
from overlay.live.questions import Answers
from overlay.live.refusals import Conflict, Missing
from overlay.live.renaming import renames
from overlay.live.season import Season
from overlay.live.view import View
from overlay.store.entries import Entry, GameEntry, SeasonEntry, Start
from overlay.store.log import Log, Logged, StoreFailure, new_id


class Show:
    """Readers take `season` or a `view`, both frozen. Listeners run under the lock, in order."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.lock = RLock()
        self.listeners: list[Callable[[int], None]] = []
        self.season = commands.folded(log.rows())
        self.store_is_well = True
        self.answers: Answers = {}
        self._on_air = {
            int(table): OnAir.parse(kept)
            for table, kept in log.settings().get("on_air", {}).items()
        }
        self._views: dict[int, View] = {}

    def view(self, table: int) -> View:
        with self.lock:
            if table not in self._views:
                self._views[table] = View(
                    self.season, table, self._on_air.get(table, OnAir()), self.answers
                )
            return self._views[table]

    def views(self) -> list[View]:
        with self.lock:
            return [self.view(table) for table in self.season.at_table or (1,)]

    def start(
        self, table: int, game: commands.NewGame, id: str | None = None, revision: int | None = None
    ) -> View:
        with self.lock:
            if self._is_new(table, id, revision, lambda seen: isinstance(seen, Start)):
                self.commit(commands.start(self.season, table, game, id or new_id()))
            return self.view(table)

    def write(
        self,
        table: int,
        entry: GameEntry,
        id: str | None = None,
        revision: int | None = None,
        game: int | None = None,
    ) -> View:
        """Add to the game at the table, or to its earlier `game`."""
        with self.lock:
            if self._is_new(table, id, revision, lambda seen: seen == entry):
                sheet = self.season.sheet(game) if game else self.season.current(table)
                if sheet.table != table:
                    raise Conflict("That game was played at table {table}.", table=sheet.table)
                self.commit(commands.write(self.season, sheet, entry, id or new_id()))
            return self.view(table)

    def commit(self, rows: Sequence[Logged]) -> None:
        """Check, then write, then show: a refused or unwritten entry changes nothing."""
        with self.lock:
            if renames(rows):
                season = commands.folded([*self.log.rows(), *rows])
            else:
                season = commands.after(self.season, rows)
                held = list(organising.holds(self.season, season))
                season, rows = commands.after(season, held), [*rows, *held]
            self._keep(rows, season)
            self._changed(rows[0].table)

    def organise(self, *entries: SeasonEntry, id: str | None = None) -> None:
        """Entries about the whole season, each checked against what those before it leave."""
        with self.lock:
            if entries and self._is_new(0, id, None, lambda seen: seen.type == entries[0].type):
                season, rows = self.season, list[Logged]()
                for entry in entries:
                    season = commands.after(season, rows[-1:])
                    rows.append(Logged(organising.checked(season, entry), id=id or new_id()))
                    id = None
                self.commit(rows)

    def open_season(self, number: int | None, rows: Sequence[Logged] = ()) -> None:
        """An earlier season by its number, or a new one that begins with these rows."""
        with self.lock:
            seasons = self.log.seasons()
            if number is not None and number not in seasons:
                raise Missing("There is no season {number}.", number=number)
            number = number or max(seasons, default=0) + 1
            self._keep(rows, commands.folded([*self.log.rows(number), *rows]), number)
            self._changed(0)

    def _keep(self, rows: Sequence[Logged], season: Season, number: int | None = None) -> None:
        try:
            self.log.append(rows, number)
        except StoreFailure:
            self.store_is_well = False
            raise
        self.season, self.store_is_well = season, True

    def switch(self, table: int, change: Callable[[OnAir], OnAir]) -> View:
        with self.lock:
            on_air = self._on_air | {table: change(self.view(table).on_air)}
            self.log.set("on_air", {number: air.plain() for number, air in on_air.items()})
            self._on_air = on_air
            self._changed(table)
            return self.view(table)

    def _is_new(
        self, table: int, id: str | None, revision: int | None, same: Callable[[Entry], bool]
    ) -> bool:
        """A repeat is known by its id first: its revision went stale when it was counted."""
        if id and (seen := self.log.find(table, id)):
            if not same(seen.entry):
                raise Conflict("The id {id} already belongs to another entry.", id=id)
            return False
        if revision is not None and revision != self.view(table).revision:
            raise Conflict("Something else was entered first. Check the game, then try again.")
        return True

    def _changed(self, table: int) -> None:
        self._views = {}
        for listener in self.listeners:
            listener(table)
