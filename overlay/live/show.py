"""The running show: the one place where the log is written and the state moves on."""

from collections.abc import Callable, Sequence
from threading import RLock
from time import time

from overlay.live import commands, organising
from overlay.live.graphics import OnAir
from overlay.live.questions import Answers
from overlay.live.refusals import Conflict, Missing
from overlay.live.renaming import renames
from overlay.live.season import Season
from overlay.live.timeline import Moment, Timeline
from overlay.live.view import View
from overlay.store.entries import Entry, GameEntry, SeasonEntry, Start
from overlay.store.log import Log, Logged, StoreFailure, new_id
from overlay.store.settings import Settings

EVERY_TABLE = 0
AS_NEW = OnAir()


class Show:
    """Readers take `season` or a view, both frozen. Listeners run under the lock, in order."""

    def __init__(self, log: Log) -> None:
        self.log = self._real_log = log
        self.lock = RLock()
        self.listeners: list[Callable[[int], None]] = []
        self.answers: Answers = {}
        self.store_is_well = True
        self.settings = Settings.parse(log.settings().get("show", {}))
        self._timeline = _read(log)
        self._views: dict[tuple[int, float], View] = {}

    @property
    def season(self) -> Season:
        return self._timeline.latest.season

    @property
    def rehearsing(self) -> bool:
        return self.log is not self._real_log

    def view(self, table: int, delay: float = 0) -> View:
        with self.lock:
            if (table, delay) not in self._views:
                now = time() - delay
                moment = self._timeline.as_it_was(now) if delay else self._timeline.latest
                on_air = moment.switches.get(table, AS_NEW)
                self._views[table, delay] = View(
                    moment.season, table, on_air, self.answers, self.settings, now
                )
            return self._views[table, delay]

    def aired(self, table: int) -> View:
        """What the overlays show, which may run behind the table."""
        return self.view(table, self.settings.delay)

    def views(self) -> list[View]:
        with self.lock:
            tables = self.season.at_table or (1,)
            return [
                self.view(table, delay) for delay in {0, self.settings.delay} for table in tables
            ]

    def next_change(self) -> float | None:
        """When a view will change with nothing entered. `changed` must be called then."""
        with self.lock:
            times = [
                at + delay
                for (_, delay), view in self._views.items()
                for at in (
                    view.programme.next_change,
                    delay and self._timeline.next_after(view.now),
                )
                if at
            ]
            return min(times, default=None)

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

    def commit(self, rows: Sequence[Logged]) -> None:
        """Check, then write, then show: a refused or unwritten entry changes nothing."""
        with self.lock:
            if renames(rows):
                self.open_season(self.log.season, rows)
                return
            season = commands.after(self.season, rows)
            held = list(organising.holds(self.season, season))
            season, rows = commands.after(season, held), [*rows, *held]
            self._append(rows)
            self._timeline.add(
                Moment(time(), rows, season, self._timeline.latest.switches), self.settings.delay
            )
            self.changed(rows[0].table)

    def open_season(self, number: int | None, rows: Sequence[Logged] = ()) -> None:
        """Read a season afresh, or begin a new one, with these rows added."""
        with self.lock:
            seasons = self.log.seasons()
            if number is not None and number not in seasons:
                raise Missing("There is no season {number}.", number=number)
            number = number or max(seasons, default=0) + 1
            timeline = Timeline(
                [*self.log.rows(number), *rows], self._timeline.latest.switches, time()
            )
            self._append(rows, number)
            self._timeline = timeline
            self.changed()

    def switch(self, table: int, on_air: OnAir, *, at_once: bool = False) -> View:
        with self.lock:
            switches = self._timeline.latest.switches | {table: on_air}
            self.log.set("on_air", {number: air.plain() for number, air in switches.items()})
            self._timeline.add(Moment(time(), (), self.season, switches), self.settings.delay)
            if at_once:
                self._timeline.switch_throughout(table, on_air)
            self.changed(table)
            return self.view(table)

    def configure(self, **changes: object) -> None:
        """Settings are the equipment's, so those made in a rehearsal outlast it."""
        with self.lock:
            settings = Settings.parse(self.settings.plain() | changes)
            self._real_log.set("show", settings.plain())
            self.settings = settings
            self.changed()

    def rehearse(self, on: bool) -> None:
        with self.lock:
            if on != self.rehearsing:
                log = self._real_log.throwaway_copy() if on else self._real_log
                if self.rehearsing:
                    self.log.close()
                self.log, self._timeline = log, _read(log)
                self.changed()

    def changed(self, table: int = EVERY_TABLE) -> None:
        with self.lock:
            self._views = {}
            for listener in self.listeners:
                listener(table)

    def _append(self, rows: Sequence[Logged], season: int | None = None) -> None:
        try:
            self.log.append(rows, season)
        except StoreFailure:
            self.store_is_well = False
            raise
        self.store_is_well = True

    def _is_new(
        self, table: int, id: str | None, revision: int | None, same: Callable[[Entry], bool]
    ) -> bool:
        """A repeat is known by its id first: its revision went stale when it was counted."""
        if id and (seen := self.log.find(table, id)):
            if not same(seen.entry):
                raise Conflict("The id {id} already belongs to another entry.", id=id)
            return False
        if revision is not None and revision != self.season.revisions.get(table, 0):
            raise Conflict("Something else was entered first. Check the game, then try again.")
        return True


def _read(log: Log) -> Timeline:
    kept = log.settings().get("on_air", {})
    return Timeline(
        log.rows(), {int(table): OnAir.parse(air) for table, air in kept.items()}, time()
    )
