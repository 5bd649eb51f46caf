"""The running show: the one place where the log is written and the state moves on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from threading import RLock
from time import time

from overlay.live import commands, organising
from overlay.live.archive import Archive
from overlay.live.graphics import OnAir
from overlay.live.questions import Answers
from overlay.live.refusals import Conflict, Missing
from overlay.live.renaming import is_renaming
from overlay.live.repeats import same_but_for_spelling, same_game
from overlay.live.season import Season
from overlay.live.switchboard import Switchboard
from overlay.live.timeline import Moment, Timeline
from overlay.live.view import View
from overlay.store.entries import GameEntry, SeasonEntry
from overlay.store.log import Log, Logged, StoreFailure, new_id
from overlay.store.settings import Settings

EVERY_TABLE = 0


class Show:
    """Readers take `season` or a view, both frozen. Listeners run under the lock, in order."""

    def __init__(self, log: Log) -> None:
        self._real_log = log
        self.lock = RLock()
        self.listeners: list[Callable[[int], None]] = []
        self.on_new_view: Callable[[], None] = lambda: None
        self.answers: Answers = {}
        self.store_is_well = True
        self.settings = Settings.parse(log.settings().get("show", {}))
        self._read(log)
        self._views: dict[tuple[int, float], View] = {}

    @property
    def season(self) -> Season:
        return self._timeline.season

    @property
    def rehearsing(self) -> bool:
        return self.log is not self._real_log

    def view(self, table: int, delay: float = 0) -> View:
        with self.lock:
            if (table, delay) not in self._views:
                now = time() - delay
                season = self._timeline.as_it_was(now) if delay else self.season
                on_air = self._switchboard.as_it_was(table, now if delay else inf)
                self._views[table, delay] = View(
                    season, table, on_air, self.answers, self.settings, now, self.rehearsing
                )
                self.on_new_view()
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
                    delay and self._switchboard.next_after(view.now),
                )
                if at
            ]
            return min(times, default=None)

    def start(
        self, table: int, game: commands.NewGame, id: str | None = None, revision: int | None = None
    ) -> View:
        def same(seen: Logged) -> bool:
            return same_game(seen, self.log.of_game(seen.game), game)

        with self.lock:
            if self._is_new(table, id, revision, same):
                self.commit(commands.start(self.season, table, game, id or new_id()))
                air = self._switchboard.as_it_was(table, inf)
                if (fresh := air.switch("conditions", False).switch("player", False)) != air:
                    self.switch(table, fresh)  # they were chosen for whoever sat there before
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
            if self._is_new(table, id, revision, lambda seen: seen.entry == entry):
                sheet = self.season.sheet(game) if game else self.season.current(table)
                if sheet.table != table:
                    raise Conflict("That game was played at table {table}.", table=sheet.table)
                self.commit(commands.write(self.season, sheet, entry, id or new_id()))
            return self.view(table)

    def organise(self, *entries: SeasonEntry, id: str | None = None) -> None:
        """Entries about the whole season, each checked against what those before it leave."""
        with self.lock:
            if entries and self._is_new(
                0, id, None, lambda seen: same_but_for_spelling(seen.entry, entries[0])
            ):
                season, rows = self.season, list[Logged]()
                for entry in entries:
                    season = commands.after(season, rows[-1:])
                    rows.append(Logged(organising.checked(season, entry), id=id or new_id()))
                    id = None
                self.commit(rows)

    def commit(self, rows: Sequence[Logged]) -> None:
        """Check, then write, then show: a refused or unwritten entry changes nothing."""
        with self.lock:
            if any(map(is_renaming, rows)):
                self.open_season(self.log.season, rows)
                return
            season = commands.after(self.season, rows)
            held = list(organising.holds(self.season, season))
            season, rows = commands.after(season, held), [*rows, *held]
            with self._watched():
                self.log.append(rows)
            self._timeline.add(Moment(now := time(), rows, season), now)
            self.changed(rows[0].table)

    def open_season(self, number: int | None, rows: Sequence[Logged] = ()) -> None:
        """Read a season afresh, or begin a new one, with these rows added."""
        with self.lock:
            seasons = self.log.seasons()
            if number is not None and number not in seasons:
                raise Missing("There is no season {number}.", number=number)
            archive = Archive(self.log, number or max(seasons, default=0) + 1, rows)
            timeline = Timeline(archive, time(), self.settings.delay)
            organising.check_whole(timeline.season)
            with self._watched():
                archive.write()
            self._timeline = timeline
            self.changed()

    def switch(self, table: int, on_air: OnAir, *, at_once: bool = False) -> View:
        """It takes effect even if the disk fails: a graphic must always be able to come off."""
        with self.lock:
            self._switchboard.switch(table, on_air, 0 if at_once else time(), self.settings.delay)
            with suppress(StoreFailure), self._watched():
                self.log.set("on_air", self._switchboard.plain())
            self.changed(table)
            return self.view(table)

    def configure(self, /, **changes: object) -> None:
        """Settings are the equipment's, so those made in a rehearsal outlast it."""
        with self.lock:
            settings = Settings.parse(self.settings.plain() | changes)
            timeline = self._timeline
            if settings.delay != self.settings.delay:
                timeline = self._timeline_of(self.log, settings.delay)
            self._real_log.set("show", settings.plain())
            self.settings, self._timeline = settings, timeline
            self.changed()

    def rehearse(self, on: bool) -> None:
        with self.lock:
            if on != self.rehearsing:
                self._read(self._real_log.throwaway_copy() if on else self._real_log)
                self.changed()

    def changed(self, table: int = EVERY_TABLE) -> None:
        with self.lock:
            self._views = {}
            for listener in self.listeners:
                listener(table)

    def _read(self, log: Log) -> None:
        self.log, self._timeline = log, self._timeline_of(log, self.settings.delay)
        self._switchboard = Switchboard(log.settings().get("on_air", []))

    def _timeline_of(self, log: Log, delay: float) -> Timeline:
        return Timeline(Archive(log, log.season), time(), delay)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except StoreFailure:
            self.store_is_well = False
            raise
        self.store_is_well = True

    def _is_new(
        self, table: int, id: str | None, revision: int | None, same: Callable[[Logged], bool]
    ) -> bool:
        """A repeat is known by its id first: its revision went stale when it was counted."""
        if id and (seen := self.log.find(table, id)):
            if not same(seen):
                raise Conflict("The id {id} already belongs to another entry.", id=id)
            return False
        if revision is not None and revision != self.season.revisions.get(table, 0):
            raise Conflict("Something else was entered first. Check the game, then try again.")
        return True
