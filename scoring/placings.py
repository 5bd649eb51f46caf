"""Places and league points: the result of a game, were it to end as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.game import NOTHING, Game
from scoring.model import SEATS, Four, added, by_seat
from scoring.rules import STICK, Rules


@dataclass(frozen=True, slots=True)
class Placings:
    places: Four[int]  # from 1; tied players share the higher place where the rules share ties
    scores: Four[int]  # with the leftover sticks handed out
    points: Four[int]  # in tenths, with penalties


def shared(amount: int, seats: Sequence[int]) -> Four[int]:
    """Divide a whole amount; what is left over goes one each in seat order."""
    each, odd = divmod(amount, len(seats))
    order = sorted(seats)
    return by_seat(lambda seat: each + (order.index(seat) < odd) if seat in seats else 0)


def places(scores: Four[int], rules: Rules) -> Four[int]:
    keys = scores if rules.ties == "share" else by_seat(lambda seat: 4 * scores[seat] - seat)
    return by_seat(lambda seat: 1 + sum(key > keys[seat] for key in keys))


def placings(game: Game) -> Placings:
    rules = game.rules
    placed = places(game.scores, rules)
    tops = [seat for seat in SEATS if placed[seat] == 1]

    each_stick = shared(STICK // 100, tops) if rules.leftover_sticks == "top" else NOTHING
    scores = by_seat(lambda seat: game.scores[seat] + 100 * each_stick[seat] * game.sticks)

    counted = scores
    if rules.round_scores:
        counted = by_seat(lambda seat: scores[seat] if seat in tops else _rounded(scores[seat]))
    points = by_seat(lambda seat: (counted[seat] - rules.return_at) // 100)
    points = added(points, shared((sum(scores) - sum(counted)) // 100, tops))

    prizes = _prizes(game)
    for place in set(placed):
        tied = [seat for seat in SEATS if placed[seat] == place]
        points = added(points, shared(sum(prizes[place - 1 :][: len(tied)]), tied))

    fines = by_seat(lambda seat: sum(p.points for p in game.penalties if p.seat == seat))
    return Placings(placed, scores, added(points, added(fines, game.bonuses)))


def _rounded(score: int) -> int:
    """To the nearest 1,000, with a half going away from zero."""
    return (abs(score) + 500) // 1000 * (1000 if score > 0 else -1000)


def _prizes(game: Game) -> Four[int]:
    """The uma of each place, with the oka added to the first."""
    rules = game.rules
    afloat = sum(score >= rules.return_at for score in game.scores)
    uma = rules.floating_uma[afloat - 1] if rules.floating_uma and 0 < afloat < 4 else rules.uma
    return added(uma, (4 * (rules.return_at - rules.start) // 100, 0, 0, 0))
