from pathlib import Path

import click

from overlay.cli.terminal import FILE, answers_in_json, json_option, print_json, print_table, say
from overlay.files.league import read_league
from overlay.files.results import read_results
from overlay.reports import standings_report
from scoring.standings import Result, Standings, booked_standings


@click.command()
@click.argument("results", type=FILE)
@click.option("--league", type=FILE, help="The league file, for its stages and cut lines.")
@json_option
def standings(results: Path, league: Path | None, as_json: bool) -> None:
    """Add up a CSV or xlsx file of results."""
    answers_in_json(as_json)
    read = read_results(results, read_league(league) if league else None)
    for note in read.notes:
        click.echo(say().text(note), err=True)
    games = (Result(game.stage, game.players, game.points) for game in read.games)
    tables = booked_standings(read.stages, games).values()
    if as_json:
        print_json({"stages": [standings_report(table) for table in tables]})
    else:
        for table in tables:
            _show(table)


def _show(table: Standings) -> None:
    words, _ = say(), say()._
    rows: list[list[str] | None] = []
    for position, row in enumerate(table.rows, 1):
        bound = _("Tied") if row.tied else f"→ {row.to}" if row.to else ""
        rows.append([str(row.rank), row.player, words.points(row.points), str(row.games), bound])
        if any(cut.after == position for cut in table.cuts):
            rows.append(None)
    header = [_("Rank"), _("Player"), _("Points"), _("Games"), ""]
    print_table(table.stage.name, header, rows, left={1, 4})
