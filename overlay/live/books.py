"""The league and its booked results. It outlives each hand, so its standings are folded once."""

from dataclasses import dataclass, field
from functools import cached_property

from overlay.store.entries import GameResult
from scoring.league import League, Stage
from scoring.model import Four
from scoring.refusal import Refusal
from scoring.standings import Result, Standings, booked_standings

# Games outside any league count towards one running total.
NO_STAGE = Stage.model_construct(name="")


@dataclass(frozen=True, eq=False)
class Books:
    league: League | None = None
    imported: tuple[GameResult, ...] = ()
    played: dict[int, Result] = field(default_factory=dict)  # by game number

    @cached_property
    def standings(self) -> dict[str, Standings]:
        imported = [Result(game.stage, game.players, game.points) for game in self.imported]
        stages = (*(self.league.stages if self.league else ()), NO_STAGE)
        return booked_standings(stages, [*imported, *self.played.values()])

    @property
    def open_stages(self) -> list[Standings]:
        """The stages in which a game can be played now."""
        return [
            table
            for name, table in self.standings.items()
            if name and not table.complete and (len(table.rows) >= 4 or not table.awaited)
        ]

    def stage_for(self, players: Four[str]) -> str:
        """The first stage in which these four have a game to play, or none."""
        for table in self.open_stages:
            try:
                for player in players:
                    table.entrant(player)
            except Refusal:
                continue
            return table.stage.name
        return NO_STAGE.name
