"""The last few minutes of the season, for an overlay that runs behind the table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from overlay.live.archive import Archive
from overlay.live.commands import after
from overlay.live.season import Season, applied
from overlay.store.entries import Correct, Insert, Retract
from overlay.store.log import Logged
from scoring.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Moment:
    at: float
    rows: Sequence[Logged]  # what was entered then
    season: Season


class Timeline:
    """It reaches back as far as its delay, so another delay needs another timeline."""

    def __init__(self, archive: Archive, now: float, delay: float) -> None:
        self._delay, self._moments = delay, [Moment(0, (), Season(recall=archive.sheet))]
        for row in archive.rows():
            self.add(Moment(min(row.at.timestamp(), now), [row], applied(self.season, row)), now)

    @property
    def season(self) -> Season:
        return self._moments[-1].season

    def add(self, moment: Moment, now: float) -> None:
        self._moments.append(moment)
        while len(self._moments) > 1 and self._moments[1].at <= now - self._delay:
            del self._moments[0]

    def as_it_was(self, at: float) -> Season:
        """Less what is known to be wrong: no undo or correction waits longer than what it mends."""
        shown = self._index(at)
        undos, waiting = _netted(row for later in self._moments[shown + 1 :] for row in later.rows)
        season = after(self._moments[shown].season, undos)
        for row in filter(_mends, waiting):
            with suppress(Refusal):  # what it mends is still waiting too
                season = applied(season, row)
        return season

    def next_after(self, at: float) -> float | None:
        return next((moment.at for moment in self._moments[self._index(at) + 1 :]), None)

    def _index(self, at: float) -> int:
        latest_first = reversed(range(len(self._moments)))
        return next((n for n in latest_first if self._moments[n].at <= at), 0)


def _netted(rows: Iterable[Logged]) -> tuple[list[Logged], list[Logged]]:
    """The undos that reach back before these rows, and the rows that still stand."""
    undos, standing, undone = (defaultdict[int, list[Logged]](list) for _ in range(3))
    for row in rows:
        game = row.game
        if row.entry.type == "undo":
            undone[game].append(standing[game].pop() if standing[game] else row)
            undos[game] += [row] * (undone[game][-1] is row)
        elif row.entry.type != "redo" or not undone[game]:
            standing[game].append(row)
            undone[game].clear()
        elif (again := undone[game].pop()).entry.type == "undo":
            undos[game].pop()
        else:
            standing[game].append(again)
    return [row for own in undos.values() for row in own], [
        row for own in standing.values() for row in own
    ]


def _mends(row: Logged) -> bool:
    """What is added at a game's end is news, and waits for the video."""
    if isinstance(row.entry, Correct):
        return not any(isinstance(own, Insert) and own.before is None for own in row.entry.changes)
    return isinstance(row.entry, Retract)
