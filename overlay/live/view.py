"""One table at one moment, as the pages and the API read it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from overlay.live.graphics import OnAir
from overlay.live.season import Season
from overlay.live.sheet import Sheet
from overlay.reports import game_report
from scoring.game import Penalty
from scoring.model import SEATS
from scoring.standings import Row, Standings, if_it_ended_now, with_results
from scoring.waits import Wait, waits_of


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    name: str
    wind: int
    score: int
    place: int
    points: int
    riichi: bool
    dead: bool


@dataclass(frozen=True, eq=False)
class View:
    season: Season
    table: int
    on_air: OnAir
    game_number: int | None = None  # an earlier game, in place of the one at the table

    @cached_property
    def sheet(self) -> Sheet | None:
        if self.game_number:
            return self.season.sheet(self.game_number)
        return self.season.at_table.get(self.table)

    @property
    def revision(self) -> int:
        return self.season.revisions.get(self.table, 0)

    @property
    def shown(self) -> Sheet | None:
        """The game for the audience: an abandoned one leaves the screen."""
        return self.sheet if self.sheet and self.sheet.status != "abandoned" else None

    @cached_property
    def players(self) -> list[Player]:
        if self.sheet is None:
            return []
        game, placings = self.sheet.game, self.sheet.placings
        scores = placings.scores if game.finished else game.scores
        return [
            Player(
                seat,
                game.name(seat),
                game.wind(seat),
                scores[seat],
                placings.places[seat],
                placings.points[seat],
                seat in game.play.riichi,
                seat in game.play.dead,
            )
            for seat in SEATS
        ]

    def waits(self, seat: int) -> tuple[Wait, ...]:
        return waits_of(self.sheet.game, seat) if self.sheet else ()

    def seat_of(self, row: Row) -> int | None:
        return next((p.seat for p in self.players if self.shown and p.name == row.player), None)

    @cached_property
    def booked(self) -> Standings:
        sheet, books = self.sheet, self.season.books
        if sheet is None:
            return next(iter(books.open_stages or books.standings.values()))
        table = books.standings[sheet.stage]
        if sheet.stage or sheet.setup.carried is None:
            return table
        brought = zip(sheet.result.players, sheet.setup.carried, strict=True)
        table = replace(table, rows=tuple(Row(*pair) for pair in brought), games=0)
        return with_results(table, [sheet.result] if sheet.status == "booked" else [])

    @cached_property
    def live(self) -> list[Sheet]:
        """The games that "if it ended now" counts: this stage's, at every table."""
        if self.sheet and not self.sheet.stage and self.sheet.setup.carried:
            return [self.sheet] if self.sheet.status == "open" else []
        stage = self.booked.stage.name
        return [s for s in self.season.at_table.values() if s.status == "open" and s.stage == stage]

    @cached_property
    def projected(self) -> Standings:
        return if_it_ended_now(self.booked, [sheet.result for sheet in self.live])

    @property
    def standings(self) -> Standings:
        """Those that the operator has chosen for the graphics."""
        return self.projected if self.on_air.projected else self.booked

    @cached_property
    def penalties(self) -> list[tuple[str, Penalty]]:
        """Why this stage does not add up to zero."""
        sheets = (*self.season.past.values(), *self.season.at_table.values())
        return [
            (sheet.game.name(penalty.seat), penalty)
            for sheet in sheets
            if sheet.stage == self.booked.stage.name and sheet.status != "abandoned"
            for penalty in sheet.game.penalties
        ]

    @cached_property
    def game_in_stage(self) -> int:
        """Which game of its stage this is, from 1."""
        assert self.sheet
        books, own = self.season.books, self.sheet
        later = sum(r.stage == own.stage and n >= own.number for n, r in books.played.items())
        earlier_live = sum(sheet.number < own.number for sheet in self.live)
        return books.standings[own.stage].games - later + earlier_live + 1

    @cached_property
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"table": self.table, "revision": self.revision, "game": None}
        if sheet := self.sheet:
            state |= {
                "game": game_report(sheet.game),
                "number": sheet.number,
                "status": sheet.status,
                "stage": sheet.stage or None,
                "players": sheet.setup.players,
                "riichi": sorted(sheet.game.play.riichi),
            }
        return state | {"graphics": self.on_air.showing}
