"""What can be played for, and whether an ending reaches it."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scoring.game import NOTHING
from scoring.model import Four
from scoring.placings import Placings
from scoring.standings import Cut, Row, Standings

Verdict = Literal["made", "tied", "missed"]


class Standing(NamedTuple):
    """A place or a rank. The two differ where there is a tie."""

    best: int
    worst: int


@dataclass(frozen=True, slots=True)
class Goal:
    """To finish `within` so many places: of this game, or of the standings."""

    kind: Literal["place", "cut", "title"]
    within: int
    to: str = ""

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.within}"

    def verdict(self, standing: Standing) -> Verdict:
        if standing.worst <= self.within:
            return "made"
        return "tied" if standing.best <= self.within else "missed"


@dataclass(frozen=True, slots=True)
class Stakes:
    """The standings around one table. Everyone away from it is a fixed target."""

    entrants: Four[str] = ("1", "2", "3", "4")
    brought: Four[int] = NOTHING
    targets: tuple[tuple[int, str], ...] = ()  # points and name, rising
    goals: tuple[Goal, ...] = ()
    final: bool = False  # nobody has a game to play after this one

    def goals_of(self, place: int) -> tuple[Goal, ...]:
        better = (Goal("place", place - 1),) if place > 2 else ()
        return *self.goals, Goal("place", 1), *better

    def standing(self, goal: Goal, seat: int, ending: Placings) -> Standing:
        if goal.kind == "place":
            place = ending.places[seat]
            return Standing(place, place + ending.places.count(place) - 1)
        totals = dict(zip(self.entrants, self.brought, strict=True))
        for entrant, points in zip(self.entrants, ending.points, strict=True):
            totals[entrant] += points
        own = totals.pop(self.entrants[seat])
        ahead = len(self.targets) - bisect_left(self.targets, (own + 1, ""))
        not_behind = len(self.targets) - bisect_left(self.targets, (own, ""))
        for total in totals.values():
            ahead += total > own
            not_behind += total >= own
        return Standing(ahead + 1, not_behind + 1)


def stakes_in(booked: Standings, projected: Standings, entrants: Four[str]) -> Stakes:
    """Those at other tables count as they would if their games ended now."""
    a, b, c, d = (booked.row(name) or Row(name) for name in entrants)
    seated = a.player, b.player, c.player, d.player
    away = [row for row in projected.rows if row.player not in seated]
    kind: Literal["cut", "title"] = "cut" if booked.cuts else "title"
    lines = booked.prizes or (Cut(1, ""),) * any(row.points for row in booked.rows)
    return Stakes(
        seated,
        (a.points, b.points, c.points, d.points),
        tuple(sorted((row.points, row.player) for row in away)),
        tuple(Goal(kind, cut.after, cut.to) for cut in lines if cut.after < len(projected.rows)),
        final=not projected.awaited
        and all(projected.games_left(row) == 0 for row in projected.rows)
        and not any(row.playing for row in away),
    )


def certainties(booked: Standings) -> dict[str, tuple[int, int]]:
    """The best and worst rank that each row can still finish in, whatever is scored.

    A dealer can repeat for ever, so only those who have played all their games have a bound.
    """
    count = len(booked.rows) + booked.awaited
    done = [row for row in booked.rows if booked.closed and booked.games_left(row) == 0]
    playing = [row.points for row in booked.rows if row not in done]
    bounds = {row.player: (1, count) for row in booked.rows}
    for row in done:
        # Points only change hands, so if their average is below this total, one of them stays below.
        one_stays = not booked.awaited and sum(playing) < row.points * len(playing)
        passing = len(playing) + booked.awaited - one_stays
        best = 1 + sum(other.points > row.points for other in done)
        bounds[row.player] = best, sum(other.points >= row.points for other in done) + passing
    return bounds
