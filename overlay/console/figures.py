"""The forms into which scores and points are typed."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from overlay.console.form import Form, Incomplete, Texts
from overlay.files import cells
from scoring.events import Adjust, RoundName, Sync
from scoring.game import Game
from scoring.refusal import Refusal


def whole(text: str) -> int:
    if not (found := re.fullmatch(r"(?:([-−▲△ー])|\+)?(\d[\d,]{0,11})", cells.plain(text) or "0")):
        raise Refusal("{value} is not a whole number.", value=repr(text[:40]))
    return int(found[2].replace(",", "")) * (-1 if found[1] else 1)


def position(round: RoundName, texts: Sequence[str]) -> dict[str, Any]:
    """From four scores, the honba and the sticks."""
    if not all(text.strip() for text in texts[:4]):
        raise Incomplete("Enter all four scores.")
    *scores, honba, sticks = map(whole, texts)
    return {"round": round, "honba": honba, "sticks": sticks, "scores": scores}


class AdjustForm(Form):
    mode: Literal["adjust"]
    texts: Texts = ("",) * 9  # four scores, four points, and the reason

    def entered(self, game: Game) -> Adjust:
        scores = [whole(text) for text in self.texts[:4]]
        points = [cells.points(text.strip() or "0") / 10 for text in self.texts[4:8]]
        if not any(scores + points):
            raise Incomplete("Enter a change of score, or of league points.")
        if not (reason := "".join(self.texts[8:]).strip()):
            raise Incomplete("Give the reason.")
        return Adjust.parse(
            {"type": "adjust", "scores": scores, "points": points, "reason": reason}
        )


class SyncForm(Form):
    mode: Literal["sync"]
    round: RoundName
    texts: Texts

    def entered(self, game: Game) -> Sync:
        return Sync.parse({"type": "sync", **position(self.round, self.texts)})
