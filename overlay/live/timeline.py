"""The last few minutes of the show, for an overlay that runs behind the table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from overlay.live.commands import after
from overlay.live.graphics import OnAir
from overlay.live.renaming import respelt
from overlay.live.season import Season, applied
from overlay.store.log import Logged
from overlay.store.settings import MOST_DELAY_S

Switches = dict[int, OnAir]  # by table
SPARE = 200


@dataclass(frozen=True, slots=True)
class Moment:
    at: float
    rows: Sequence[Logged]  # what was entered then
    season: Season
    switches: Switches


class Timeline:
    def __init__(self, log: Iterable[Logged], switches: Switches, now: float) -> None:
        rows = respelt(log)
        old = next(
            (n for n, row in enumerate(rows) if row.at.timestamp() > now - MOST_DELAY_S), len(rows)
        )
        old = max(old, len(rows) - 10 * SPARE)
        self._moments = [Moment(0, (), after(Season(), rows[:old]), switches)]
        for row in rows[old:]:
            self._moments.append(
                Moment(row.at.timestamp(), [row], applied(self.latest.season, row), switches)
            )

    @property
    def latest(self) -> Moment:
        return self._moments[-1]

    def add(self, moment: Moment, delay: float) -> None:
        """Beyond the delay in force, a few are kept for when it is lengthened."""
        self._moments.append(moment)
        while self._moments[1].at < moment.at - (delay if self._moments[SPARE:] else MOST_DELAY_S):
            del self._moments[0]

    def switch_throughout(self, table: int, on_air: OnAir) -> None:
        """As if it had always been so, which no delay can hold back."""
        self._moments = [
            Moment(m.at, m.rows, m.season, m.switches | {table: on_air}) for m in self._moments
        ]

    def as_it_was(self, at: float) -> Moment:
        """Less what has been undone since: an undo cancels a waiting entry, or airs at once."""
        shown = self._index(at)
        moment, waiting = self._moments[shown], Counter[int]()
        season = moment.season
        for row in (row for later in self._moments[shown + 1 :] for row in later.rows):
            if row.entry.type != "undo":
                waiting[row.game] += 1
            elif waiting[row.game]:
                waiting[row.game] -= 1
            else:
                season = applied(season, row)
        return Moment(moment.at, (), season, moment.switches)

    def next_after(self, at: float) -> float | None:
        return next((moment.at for moment in self._moments[self._index(at) + 1 :]), None)

    def _index(self, at: float) -> int:
        return next(
            (n for n in reversed(range(len(self._moments))) if self._moments[n].at <= at), 0
        )
