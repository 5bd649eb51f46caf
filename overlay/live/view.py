"""One table at one moment, as the pages and the API read it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from weakref import proxy

from overlay.live.graphics import OnAir
from overlay.live.programme import Programme
from overlay.live.questions import Answers, Needs, Odds, essence
from overlay.live.season import Season
from overlay.live.sheet import Sheet
from overlay.reports import game_report
from overlay.store.settings import Settings
from scoring.chances import Live
from scoring.game import Game
from scoring.model import SEATS, Four
from scoring.results import Fine, Result
from scoring.stakes.goals import stakes_in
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
    answers: Answers  # the analyst's, which it adds to
    settings: Settings = field(default_factory=Settings)
    now: float = 0  # the moment that it shows
    rehearsing: bool = False
    game_number: int | None = None  # an earlier game, in place of the one at the table
    stage: str | None = None  # another stage, in place of the game's

    @cached_property
    def sheet(self) -> Sheet | None:
        if self.game_number:
            return self.season.sheet(self.game_number)
        return self.season.at_table.get(self.table)

    @property
    def revision(self) -> int:
        return self.season.revisions.get(self.table, 0)

    @property
    def last_entry(self) -> str | None:
        """The type of this table's latest entry."""
        return self.season.latest.get(self.table)

    @cached_property
    def programme(self) -> Programme:
        """It refers back weakly: in a cycle, old seasons would wait for a full collection."""
        return Programme(proxy(self))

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

    @cached_property
    def entrants(self) -> Four[str]:
        """Each seat's row of the standings."""
        assert self.sheet
        return self.season.books.credited(self.sheet.result).entrants

    def seat_of(self, row: Row) -> int | None:
        return (
            self.entrants.index(row.player) if self.shown and row.player in self.entrants else None
        )

    @cached_property
    def booked(self) -> Standings:
        sheet, books = self.sheet, self.season.books
        if self.stage is not None:
            return books.standings[self.stage]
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
    def live_results(self) -> list[Result]:
        return [self.season.books.credited(sheet.result) for sheet in self.live]

    @cached_property
    def projected(self) -> Standings:
        return if_it_ended_now(self.booked, self.live_results)

    @property
    def standings(self) -> Standings:
        """Those that the operator has chosen for the graphics."""
        return self.projected if self.on_air.projected else self.booked

    @property
    def shows_odds(self) -> bool:
        """The odds count the games in play, so never go beside totals that leave those out."""
        undecided = bool(self.booked.stage.games_each) and not self.booked.complete
        return undecided and (self.on_air.projected or not self.live)

    @cached_property
    def fines(self) -> list[Fine]:
        """Why this stage does not add up to zero."""
        booked = [f for f in self.season.books.all_fines if f.stage == self.booked.stage.name]
        return booked + [fine for result in self.live_results for fine in result.fines]

    @cached_property
    def game_in_stage(self) -> int:
        """Which game of its stage this is, from 1."""
        assert self.sheet
        books, own = self.season.books, self.sheet
        if own.number in books.booked:
            return [key for key, r in books.booked.items() if r.stage == own.stage].index(
                own.number
            ) + 1
        return books.standings[own.stage].games + sum(s.number < own.number for s in self.live) + 1

    @cached_property
    def needs(self) -> Needs | None:
        if not (self.sheet and self.sheet.in_play):
            return None
        return Needs(
            essence(self.sheet.game), stakes_in(self.booked, self.projected, self.entrants)
        )

    @cached_property
    def odds(self) -> Odds:
        return self._odds_with({})

    @cached_property
    def odds_before(self) -> Odds | None:
        """With this table as its last hand began."""
        before = self.sheet.before_last_hand if self.sheet and self.sheet.in_play else None
        return self._odds_with({self.table: before}) if before else None

    def _odds_with(self, games: dict[int, Game]) -> Odds:
        books = self.season.books
        live = (
            Live(n, s.stage, books.credited(s.result).entrants, essence(games.get(n, s.game)))
            for n, s in sorted(self.season.at_table.items())
            if s.status == "open"
        )
        return Odds(books, tuple(live))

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
        return state | {"graphics": self.programme.showing}
