"""What is on screen at one moment: what is switched on, and what the show brings up by itself.

It is worked out from the log and the clock, so it is right after a reconnect, an undo or a delay.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

from overlay.live.graphics import COVERS, GRAPHICS
from overlay.live.season import Filed
from overlay.live.sheet import Line, Sheet
from scoring.game import Game
from scoring.standings import Row

if TYPE_CHECKING:
    from overlay.live.view import View

WIN_S, DRAW_S, RESULT_S, STANDINGS_S, PAGE_S = 10, 7, 12, 16, 8
COUNT_IS_FRESH_S = 60
ROWS = {"standings": 10, "standings_full": 24}


@dataclass(frozen=True, eq=False)
class Programme:
    view: "View"

    @cached_property
    def showing(self) -> tuple[str, ...]:
        air = self.view.on_air
        if self.automatic:
            air = air.switch(self.automatic, True)
        ready = [name for name in air.switched if self.is_ready(name)]
        covered = {slot for name in ready for slot in COVERS.get(GRAPHICS[name].slot, ())}
        return tuple(name for name in ready if GRAPHICS[name].slot not in covered)

    def is_ready(self, name: str) -> bool:
        return bool(getattr(self, GRAPHICS[name].needs))

    @cached_property
    def automatic(self) -> str | None:
        return next((name for name, _, until in self._running if until > self.view.now), None)

    @cached_property
    def _running(self) -> list[tuple[str, float, float]]:
        """The automatic graphics that the latest entry brings up, each with its start and end."""
        sheet, air, steps = self.game, self.view.on_air, self.view.settings.automatic
        by_hand = any(GRAPHICS[name].slot == "screen" for name in air.switched)
        if (
            not sheet
            or by_hand
            or "scores" not in air.switched
            or self.view.last_entry in ("undo", "redo")
        ):
            return []
        if sheet.booked:
            start = sheet.booked.timestamp()
            wanted = [("result", RESULT_S)] * ("result" in steps)
            wanted += [("standings_full", STANDINGS_S)] * (
                "standings" in steps and bool(sheet.stage)
            )
        else:
            # The next hand's dora may go in while the card is up. Anything else takes it down.
            line = next((line for line in reversed(sheet.lines) if line.event.type != "dora"), None)
            start = line.at.timestamp() if line and line.at else 0
            wanted = [("win", WIN_S)] * ("win" in steps and line is self.win)
            wanted += [("draw", DRAW_S)] * ("draw" in steps and line is self.draw)
        running = []
        for name, seconds in wanted if start > air.dismissed else ():
            running.append((name, start, start := start + seconds))
        return running

    @property
    def next_change(self) -> float | None:
        """When the picture changes with nothing entered."""
        now, ends = self.view.now, [until for *_, until in self._running]
        ends += [at + COUNT_IS_FRESH_S for at in self._counted.values()]
        if len(self.view.booked.rows) + 4 * len(self.view.live) > ROWS["standings"]:
            ends.append(now + PAGE_S - self._standings_age % PAGE_S)
        return min((end for end in ends if end > now), default=None)

    def page(self, name: str) -> tuple[list[tuple[int, Row]], int, int]:
        """The rows with their positions, then the number of the page and of the pages."""
        rows = list(enumerate(self.view.standings.rows, 1))
        pages = ceil(len(rows) / ROWS[name])
        size, number = ceil(len(rows) / pages), int(self._standings_age // PAGE_S) % pages
        return rows[number * size :][:size], number + 1, pages

    @property
    def _standings_age(self) -> float:
        started = (
            start for name, start, _ in self._running if name == self.automatic == "standings_full"
        )
        return max(self.view.now - next(started, self.view.on_air.since), 0)

    def left(self, seat: int) -> int | None:
        """The count of tiles left, while it is fresh."""
        entered = self.game.game.play.waits[seat] if self.game else None
        fresh = self._counted.get(seat, 0) + COUNT_IS_FRESH_S > self.view.now
        return entered.left if entered and fresh else None

    @cached_property
    def _counted(self) -> dict[int, float]:
        if not (self.game and self.waiting):
            return {}
        times = (
            (line.event, line.corrected or line.at or self.game.started) for line in self.game.lines
        )
        return {event.seat: at.timestamp() for event, at in times if event.type == "waits"}

    @property
    def game(self) -> Sheet | None:
        return self.view.shown

    @property
    def hand(self) -> Game:
        """Whose round, dora and winds are shown. They explain a win, so they stay with its card."""
        assert self.game
        just_won = self.win if self.automatic == "win" else None
        return just_won.before if just_won and just_won is self.game.lines[-1] else self.game.game

    @property
    def in_play(self) -> bool:
        return bool(self.game and self.game.in_play)

    @property
    def checked(self) -> bool:
        """No result is told until the operator has checked it against the table, and booked it."""
        return bool(self.game and (self.game.in_play or self.game.status == "booked"))

    @property
    def waiting(self) -> bool:
        return bool(self.game and any(self.game.game.play.waits))

    @property
    def standings(self) -> bool:
        unchecked = self.view.on_air.projected and any(
            sheet.game.finished for sheet in self.view.live
        )
        return not unchecked and bool(
            self.view.booked.rows or (self.view.live and self.view.on_air.projected)
        )

    @property
    def standings_here(self) -> bool:
        return bool(self.game) and self.standings

    @cached_property
    def win(self) -> Line | None:
        return (
            next((line for line in reversed(self.game.lines) if line.wins), None)
            if self.game
            else None
        )

    @cached_property
    def draw(self) -> Line | None:
        ruled = ("dead_hand", "deposit", "adjust")
        lines = reversed(self.game.lines) if self.game else ()
        return next((n for n in lines if n.event.type in ruled or (n.outcome and not n.wins)), None)

    @property
    def result(self) -> Sheet | Filed | None:
        """The last game booked at this table, unless a later one is waiting to be."""
        if self.game and not self.game.in_play:
            return self.game if self.checked else None
        past = reversed(self.view.season.past.values())
        return next((s for s in past if s.table == self.view.table and s.status == "booked"), None)

    @property
    def caption(self) -> bool:
        return bool(self.view.on_air.text)

    @property
    def league(self) -> bool:
        return self.view.season.books.league is not None

    @property
    def logos(self) -> list[str]:
        league = self.view.season.books.league
        return [id for id in (league.logo, league.sponsor) if id] if league else []
