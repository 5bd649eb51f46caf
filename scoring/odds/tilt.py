"""In the last round players act on the score, which makes some endings likelier than others."""

from functools import cache, lru_cache

import numpy as np

from scoring.odds.deck import Deck
from scoring.odds.lanes import Floats, Ints, unpacked
from scoring.odds.model import HandModel
from scoring.odds.orders import ORDERS, order_of, orders
from scoring.rules import Rules

# Whether the dealer keeps the deal, and the winner's place before and after; 0 for a draw.
CASES = (2, 5, 5)


@cache
def features() -> dict[str, Floats]:
    kept, before, after = np.indices(CASES).reshape(len(CASES), -1)
    found = {
        "a win": before > 0,
        "a win that gains a place": after < before,
        "a win that ends the game in last place": (kept == 0) & (after == 4),
    }
    return {name: np.asarray(values, np.float64) for name, values in found.items()}


def cases(rules: Rules, deck: Deck, outcomes: Ints, before: Ints, after: Ints) -> Ints:
    """Which of the `CASES` each outcome is, given the packed scores around it."""
    place, winner = _places(rules), deck.winner[outcomes] * ORDERS
    old, new = (place[winner + order_of(unpacked(scores))] for scores in (before, after))
    return np.asarray((deck.kept[outcomes] * 5 + old) * 5 + new)


@lru_cache(maxsize=16)
def acceptance(model: HandModel) -> Floats:
    """A drawn ending stands with this chance, and is otherwise drawn again."""
    weight = np.exp(sum(model.last_round[name] * values for name, values in features().items()))
    return np.asarray(weight / weight.max())


@lru_cache(maxsize=16)
def _places(rules: Rules) -> Ints:
    """With a fifth seat, in place 0, for the winner of a draw."""
    return np.pad(orders(rules).places, ((0, 1), (0, 0))).ravel()
