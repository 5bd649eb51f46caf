"""A results file: one row for each player of each game."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from overlay.files import cells
from overlay.files.grids import Grid, grids
from overlay.files.text import naming, on_line, read_bytes
from overlay.live.books import bare_result
from overlay.store.entries import GameResult
from scoring.league import League, Stage
from scoring.model import name_key
from scoring.refusal import Refusal
from scoring.rules import STICK, Rules, preset
from scoring.stages import opening
from scoring.standings import Standings, with_results

# The earlier name wins where a file has two: some call the score `point` and the points `pt`.
HEADERS = {
    "stage": ("stage", "ステージ", "block", "ブロック"),
    "date": ("date", "日付", "対局日"),
    "game": ("game", "試合", "match_no", "match", "回戦"),
    "player": ("player", "選手", "選手名", "name", "名前", "氏名"),
    "points": ("points", "pt", "pts", "ポイント", "point"),
    "penalty": ("penalty", "ペナルティ"),
}


@dataclass(frozen=True, slots=True)
class Results:
    stages: tuple[Stage, ...]
    games: tuple[GameResult, ...]
    notes: tuple[Refusal, ...]  # what was accepted but deserves a look


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    game: tuple[str, str, str]  # stage, date, number
    player: str
    points: int
    penalty: int


def read_results(path: Path, league: League | None) -> Results:
    with naming(path):
        games: dict[tuple[str, str, str], list[_Row]] = {}
        for row in _rows(read_bytes(path)):
            games.setdefault((name_key(row.game[0]), *row.game[1:]), []).append(row)
        return _results([four for rows in games.values() for four in _fours(rows)], league)


def _rows(data: bytes) -> Iterator[_Row]:
    for grid in grids(data):
        for index, (_, header) in enumerate(grid[:50]):
            names = [cells.plain(cell).replace("_", "") for cell in header]
            columns = {
                role: names.index(found[0])
                for role, known in HEADERS.items()
                if (found := [n for n in (k.replace("_", "") for k in known) if n in names])
            }
            if "player" in columns and "points" in columns:
                return _read(grid[index + 1 :], header, columns)
    raise on_line(1, Refusal("No header row names a player column and a points column."))


def _read(grid: Grid, header: list[str], columns: dict[str, int]) -> Iterator[_Row]:
    for line, row in grid:
        if row == header:
            continue
        cell = {role: row[at] if at < len(row) else "" for role, at in columns.items()}
        try:
            if any(row[len(header) :]):
                raise Refusal("This row has more cells than the header.")
            if not cell["player"]:
                raise Refusal("The player is missing.")
            game = (
                cell.get("stage", ""),
                cells.day(cell.get("date", "")),
                cells.game_number(cell.get("game", "")),
            )
            penalty = -abs(cells.points(cell.get("penalty") or "0"))
            yield _Row(line, game, cell["player"], cells.points(cell["points"]), penalty)
        except Refusal as reason:
            raise on_line(line, reason) from None


def _fours(rows: list[_Row]) -> list[list[_Row]]:
    """Rows that share a stage, date and number are taken four at a time: tables may share them."""
    fours = [rows[at : at + 4] for at in range(0, len(rows), 4)]
    if len(rows) % 4:
        raise on_line(
            rows[0].line, Refusal("A game has 4 players, but this has {count}.", count=len(rows))
        )
    return fours


def _results(games: list[list[_Row]], league: League | None) -> Results:
    named = {name_key(rows[0].game[0]): rows[0].game[0] for rows in reversed(games)}
    in_order = dict.fromkeys(named[name_key(rows[0].game[0])] for rows in games)
    stages = league.stages if league else tuple(Stage.model_construct(name=n) for n in in_order)
    rules = league.rules if league else preset()

    by_stage: dict[str, list[list[_Row]]] = {name_key(stage.name): [] for stage in stages}
    for rows in games:
        name = rows[0].game[0] or (stages[0].name if len(stages) == 1 else "")
        if name_key(name) not in by_stage:
            raise on_line(
                rows[0].line, Refusal("The league has no stage named {name}.", name=repr(name))
            )
        by_stage[name_key(name)].append(rows)

    results, notes = [], []
    season: list[Standings] = []
    for stage in stages:
        table = opening(stage, season)
        played = []
        for rows in by_stage[name_key(stage.name)]:
            try:
                played.append(game := _game(rows, stage))
                if unexplained := _unexplained(rows, rules):
                    notes.append(on_line(rows[0].line, unexplained))
            except Refusal as reason:
                raise on_line(rows[0].line, reason) from None
            if league:
                for row in rows:
                    try:
                        table.entrant(row.player)
                    except Refusal as reason:
                        raise on_line(row.line, reason) from None
                table = with_results(table, [bare_result(game, rules)])
        season.append(table)
        results += played
    return Results(stages, tuple(results), tuple(notes))


def _game(rows: list[_Row], stage: Stage) -> GameResult:
    _, date, number = rows[0].game
    players, points = [row.player for row in rows], [row.points / 10 for row in rows]
    fields = {"stage": stage.name, "date": date, "game": number}
    return GameResult.parse(fields | {"players": players, "points": points})


def _unexplained(rows: list[_Row], rules: Rules) -> Refusal | None:
    """Points add up to zero, less what the rules let leave the table."""
    total = sum(row.points - row.penalty for row in rows)
    if total == 0 or (
        rules.leftover_sticks == "forfeit" and total < 0 and total % (STICK // 100) == 0
    ):
        return None
    if total < 0 and rules.chombo_points and total % rules.chombo_points == 0:
        return Refusal(
            "This game adds up to {sum:+.1f}, which is taken as a penalty.", sum=total / 10
        )
    raise Refusal(
        "This game adds up to {sum:+.1f}, not zero. "
        "If that is a penalty, give it in a penalty column.",
        sum=total / 10,
    )
