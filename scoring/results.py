"""A finished game, as far as a league cares."""

from dataclasses import dataclass

from scoring.game import Game, Penalty
from scoring.model import Four, by_seat
from scoring.placings import Placings


@dataclass(frozen=True, slots=True)
class Result:
    stage: str
    players: Four[str]
    points: Four[int]  # with the penalties
    places: Four[int]
    scores: Four[int] | None = None
    penalties: tuple[Penalty, ...] = ()
    date: str = ""  # empty where it is not known
    number: str = ""  # within the day
    teams: Four[str] | None = None
    guests: Four[str] = ("", "", "", "")  # who filled a guest slot
    game: Game | None = None  # where its hands were logged

    @property
    def entrants(self) -> Four[str]:
        """Whose rows of the standings it counts for."""
        return self.teams or self.players

    @property
    def fines(self) -> list["Fine"]:
        return [
            Fine(self.stage, self.players[p.seat], self.entrants[p.seat], p.points, p.reason)
            for p in self.penalties
        ]


@dataclass(frozen=True, slots=True)
class Fine:
    """League points given or taken in a stage, with the reason."""

    stage: str
    player: str
    entrant: str
    points: int
    reason: str


def result_of(stage: str, game: Game, final: Placings) -> Result:
    players = by_seat(game.name)
    return Result(
        stage, players, final.points, final.places, final.scores, game.penalties, game=game
    )


def places_by_points(points: Four[int], penalties: tuple[Penalty, ...] = ()) -> Four[int]:
    """Where the scores are not known. Equal points are a shared place."""
    earned = by_seat(lambda s: points[s] - sum(p.points for p in penalties if p.seat == s))
    return by_seat(lambda seat: 1 + sum(other > earned[seat] for other in earned))
