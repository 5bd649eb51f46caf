from pathlib import Path

import click

from overlay.cli.terminal import (
    FILE,
    answers_in_json,
    column_option,
    json_option,
    print_json,
    print_table,
    say,
)
from overlay.files.columns import Role
from overlay.files.league import read_league
from overlay.files.results import read_results
from overlay.live.books import Books
from overlay.live.graphics import OnAir
from overlay.live.outlook import Outlook
from overlay.live.questions import Odds
from overlay.live.season import Season
from overlay.live.view import View
from overlay.reports import standings_report


@click.command()
@click.argument("results", type=FILE)
@click.option("--league", type=FILE, help="The league file, for its stages, cut lines and odds.")
@column_option
@json_option
def standings(results: Path, league: Path | None, columns: dict[str, Role], as_json: bool) -> None:
    """Add up a CSV or xlsx file of results."""
    answers_in_json(as_json)
    given = read_league(league) if league else None
    read = read_results(results, books := Books(given), columns)
    for note in read.notes:
        click.echo(say().text(note), err=True)
    for entry in read.entries:
        books = books.entered(entry, "")
    stages = books.league.stages if books.league else ()
    odds, chances = Odds(books, ()), None
    if given:
        from scoring.odds.season import season_chances  # NumPy is slow to import

        chances = season_chances(*odds.arguments)
    if as_json:
        tables = (books.standings[stage.name] for stage in stages)
        print_json({"stages": [standings_report(table, chances) for table in tables]})
        return
    for stage in stages:
        _show(Outlook(View(Season(books), 1, OnAir(), {odds: chances}, stage=stage.name)))


def _show(outlook: Outlook) -> None:
    words, _, table = say(), say()._, outlook.view.booked
    lines = table.prizes if outlook.now and not table.complete else ()
    rows: list[list[str] | None] = []
    for position, row in enumerate(table.rows, 1):
        bound = _("Tied") if row.tied and table.cuts else f"→ {row.to}" if row.to else ""
        odds = [words.chance(outlook.chance(row, cut)) for cut in lines]
        rows.append(
            [str(row.rank), row.player, words.points(row.points), str(row.games), bound, *odds]
        )
        if any(cut.after == position for cut in table.cuts):
            rows.append(None)
    header = [_("Rank"), _("Player"), _("Points"), _("Games"), ""]
    header += [cut.to if table.cuts else words.place(1) for cut in lines]
    print_table(table.stage.name, header, rows, left={1, 4})
