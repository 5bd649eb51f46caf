"""Players' statistics. `docs/leagues.md` defines each one. A figure with no data is None."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from scoring.game import Game
from scoring.model import SEATS, name_key
from scoring.results import Fine, Result


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(slots=True)
class Tally:
    player: str
    points: int = 0
    placed: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    best_score: int | None = None
    # The rest comes only from games whose hands were logged.
    hands: int = 0
    wins: list[int] = field(default_factory=list)  # the value of each
    deal_ins: list[int] = field(default_factory=list)
    riichi: int = 0
    calls: int = 0
    hands_with_calls_logged: int = 0

    @property
    def games(self) -> int:
        return sum(self.placed)

    @property
    def figures(self) -> dict[str, float | None]:
        first, second, third, _ = self.placed
        return {
            "average_place": _share(sum(n * p for p, n in enumerate(self.placed, 1)), self.games),
            "top_rate": _share(first, self.games),
            "top_two_rate": _share(first + second, self.games),
            "avoid_last_rate": _share(first + second + third, self.games),
            "best_score": self.best_score,
            "hands": self.hands or None,
            "win_rate": _share(len(self.wins), self.hands),
            "deal_in_rate": _share(len(self.deal_ins), self.hands),
            "riichi_rate": _share(self.riichi, self.hands),
            "call_rate": _share(self.calls, self.hands_with_calls_logged),
            "average_win": _share(sum(self.wins), len(self.wins)),
            "average_deal_in": _share(sum(self.deal_ins), len(self.deal_ins)),
        }


@dataclass(slots=True)
class Meeting:
    """One player's games with another at the table."""

    games: int = 0
    above: int = 0
    below: int = 0
    lead: int = 0  # in points


def tallies(results: Iterable[Result], fines: Iterable[Fine] = ()) -> dict[str, Tally]:
    """By `name_key`, with the most points first."""
    found: dict[str, Tally] = {}
    for result in results:
        for seat, player in enumerate(result.players):
            tally = found.get(key := name_key(player)) or found.setdefault(key, Tally(player))
            tally.points += result.points[seat]
            tally.placed[result.places[seat] - 1] += 1
            if result.scores and (
                tally.best_score is None or result.scores[seat] > tally.best_score
            ):
                tally.best_score = result.scores[seat]
            if result.game:
                _count_hands(tally, result.game, seat)
    for fine in fines:
        if name_key(fine.player) in found:
            found[name_key(fine.player)].points += fine.points
    return dict(sorted(found.items(), key=lambda item: -item[1].points))


def _count_hands(tally: Tally, game: Game, seat: int) -> None:
    hands = [hand for hand in game.hands if hand.type != "chombo"]
    tally.hands += len(hands)
    tally.hands_with_calls_logged += len(hands) * any(hand.play.calls for hand in hands)
    for hand in hands:
        tally.wins += [won.value.total for won in hand.wins if won.seat == seat]
        if hand.discarder == seat:
            tally.deal_ins.append(sum(won.value.total for won in hand.wins))
        tally.riichi += seat in hand.play.riichi
        tally.calls += hand.play.has_called(seat)


def head_to_head(results: Iterable[Result]) -> dict[str, dict[str, Meeting]]:
    """By the `name_key` of the player, and then of the opponent."""
    found: dict[str, dict[str, Meeting]] = defaultdict(lambda: defaultdict(Meeting))
    for result in results:
        keys, places = list(map(name_key, result.players)), result.places
        for own, other in ((own, other) for own in SEATS for other in SEATS if own != other):
            meeting = found[keys[own]][keys[other]]
            meeting.games += 1
            meeting.above += places[own] < places[other]
            meeting.below += places[own] > places[other]
            meeting.lead += result.points[own] - result.points[other]
    return {key: dict(meetings) for key, meetings in found.items()}
