"""What the analyst is asked. An answer is found by its question, so never outlives its scores."""

from dataclasses import dataclass, replace
from typing import Any

from overlay.live.books import Books
from scoring.chances import Live
from scoring.game import Game, Play
from scoring.stakes.goals import Stakes


@dataclass(frozen=True, slots=True)
class Needs:
    """The conditions at one table."""

    game: Game
    stakes: Stakes


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of the whole season."""

    books: Books
    live: tuple[Live, ...]

    @property
    def arguments(self) -> tuple[Any, ...]:
        """Those of `season_chances`, which are far smaller than the books."""
        tables = [table for name, table in self.books.standings.items() if name]
        return tables, self.books.rules, self.live, self.books.fixtures


Answers = dict[Needs | Odds, Any]  # None where the answer could not be found


def essence(game: Game) -> Game:
    """Without what changes no answer, so that dora and waits leave the odds on the screen."""
    play = Play(riichi=game.play.riichi, dead=game.play.dead)
    return replace(game, play=play, hands=(), last_dealer_kept=False)
