"""Standings: what is booked, and what they would be if the games in play ended now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import floor

from scoring.league import Stage
from scoring.model import Four, name_key
from scoring.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Result:
    """One game, as far as the standings care."""

    stage: str
    players: Four[str]
    points: Four[int]


@dataclass(frozen=True, slots=True)
class Row:
    player: str
    points: int = 0
    games: int = 0
    rank: int = 0
    to: str | None = None  # the stage that this rank leads to
    tied: bool = False  # level across a cut line, so that `to` cannot be said
    playing: bool = False
    movement: int = 0  # places gained on the booked standings


@dataclass(frozen=True, slots=True)
class Cut:
    """The line under the first `after` rows; the rows just above it go on to `to`."""

    after: int
    to: str


@dataclass(frozen=True, slots=True)
class Standings:
    stage: Stage
    rows: tuple[Row, ...]
    awaited: int  # places in this stage that are still to be won or ruled on
    closed: bool  # False where no players are listed or advance, so that anyone may play
    games: int = 0

    @property
    def cuts(self) -> tuple[Cut, ...]:
        afters = accumulate(advance.places for advance in self.stage.advance)
        return tuple(
            Cut(n, advance.to) for n, advance in zip(afters, self.stage.advance, strict=True)
        )

    @property
    def complete(self) -> bool:
        each = self.stage.games_each
        played = each is not None and all(row.games >= each for row in self.rows)
        return self.closed and not self.awaited and played

    @property
    def games_in_all(self) -> int | None:
        each = self.stage.games_each
        return each * (len(self.rows) + self.awaited) // 4 if each and self.closed else None

    def row(self, player: str) -> Row | None:
        key = name_key(player)
        return next((row for row in self.rows if name_key(row.player) == key), None)

    def entrant(self, player: str) -> str:
        """The stage's own spelling of a player who may play one more game in it."""
        row, stage = self.row(player), self.stage
        if row is None:
            if self.closed and not (player and self.awaited):
                raise Refusal(
                    "{name} does not play in {stage}.", name=player or "?", stage=stage.name
                )
            return player
        if stage.games_each and row.games >= stage.games_each:
            raise Refusal(
                "{name} has already played all {games} games of {stage}.",
                name=row.player,
                games=stage.games_each,
                stage=stage.name,
            )
        return row.player

    def margin(self, row: Row, cut: Cut) -> int | None:
        """The lead over the first player under the line, or the gap to the last one above it."""
        if cut.after >= len(self.rows):
            return None
        above = self.rows.index(row) < cut.after
        return row.points - self.rows[cut.after if above else cut.after - 1].points


def booked_standings(stages: Sequence[Stage], results: Iterable[Result]) -> dict[str, Standings]:
    """Every stage by name. A complete stage fills the later ones."""
    by_stage: dict[str, list[Result]] = {stage.name: [] for stage in stages}
    for result in results:
        by_stage[result.stage].append(result)
    season: dict[str, Standings] = {}
    for stage in stages:
        season[stage.name] = with_results(opening(stage, season.values()), by_stage[stage.name])
    return season


def opening(stage: Stage, earlier: Iterable[Standings]) -> Standings:
    """A stage before its first game: its listed players, and those who have come through."""
    rows = {name_key(player): Row(player) for player in stage.players}
    awaited = 0
    for feeder in earlier:
        places = sum(advance.places for advance in feeder.stage.advance if advance.to == stage.name)
        for row in feeder.rows if places and feeder.complete else ():
            # A tie on the line is settled by listing the player in the later stage.
            if row.to == stage.name or (row.tied and name_key(row.player) in rows):
                rows[name_key(row.player)] = Row(row.player, _carried(row.points, stage.carry))
                places -= 1
        awaited += max(places, 0)
    return _ranked(Standings(stage, (), awaited, bool(rows or awaited)), rows.values())


def with_results(table: Standings, results: Sequence[Result]) -> Standings:
    rows = {name_key(row.player): row for row in table.rows}
    for result in results:
        for player, points in zip(result.players, result.points, strict=True):
            row = rows.get(key := name_key(player)) or Row(player)
            rows[key] = Row(row.player, row.points + points, row.games + 1)
    awaited = max(table.awaited - (len(rows) - len(table.rows)), 0)
    return _ranked(replace(table, awaited=awaited, games=table.games + len(results)), rows.values())


def if_it_ended_now(booked: Standings, live: Sequence[Result]) -> Standings:
    """`games` stay as booked: a game in play is not yet played."""
    before = {row.player: row for row in booked.rows}

    def marked(row: Row) -> Row:
        old = before.get(row.player) or Row(row.player, rank=row.rank)
        moved = old.rank - row.rank if booked.games else 0
        return replace(row, games=old.games, playing=row.games > old.games, movement=moved)

    return replace(booked, rows=tuple(map(marked, with_results(booked, live).rows)))


def _carried(points: int, share: float) -> int:
    """An odd 0.05 goes towards plus."""
    return floor(points * Fraction(str(share)) + Fraction(1, 2))


def _destination(cuts: Sequence[Cut], position: int) -> str | None:
    return next((cut.to for cut in cuts if position < cut.after), None)


def _ranked(table: Standings, rows: Iterable[Row]) -> Standings:
    """Equal totals share a rank, and keep the order they came in."""
    ordered = sorted(rows, key=lambda row: -row.points)
    cuts = table.cuts
    level: dict[int, list[int]] = {}
    for position, row in enumerate(ordered):
        level.setdefault(row.points, []).append(position)

    def ranked(row: Row) -> Row:
        first, last = level[row.points][0], level[row.points][-1]
        tied = any(first < cut.after <= last for cut in cuts)
        to = None if tied else _destination(cuts, first)
        return Row(row.player, row.points, row.games, first + 1, to, tied)

    return replace(table, rows=tuple(map(ranked, ordered)))
