import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

import click
from platformdirs import user_data_path

from overlay.cli.terminal import FILE, say
from overlay.demo import demo_rows
from overlay.files.league import read_league
from overlay.files.results import read_results
from overlay.live.show import Show
from overlay.store.entries import AddResults, SetLeague
from overlay.store.folder import opened
from overlay.store.keys import load_keys
from overlay.store.log import Logged
from scoring.refusal import Refusal

DEFAULT_PORT = 8136


def _serving_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the console."),
        click.option("--lan", is_flag=True, help="Let other devices on this network connect."),
        click.option(
            "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True
        ),
        click.option("--data", type=FILE, help="The folder that keeps everything entered."),
    ):
        command = option(command)
    return command


@click.command()
@_serving_options
@click.option("--league", type=FILE, help="A league file to start the season from.")
@click.option("--results", type=FILE, help="Results already played in that league.")
def serve(data: Path | None, league: Path | None, results: Path | None, **options: Any) -> None:
    """Run the console, the overlay and the commentary desk."""

    def load(show: Show) -> None:
        if results and not league:
            raise Refusal("Results need their league. Give its file with --league.")
        if league is None:
            return
        read = read_league(league)
        games = read_results(results, read).games if results else ()
        books = show.season.books
        if books.league is None:
            entries = (
                SetLeague(type="league", league=read),
                AddResults(type="results", results=games),
            )
            show.commit([Logged(entry) for entry in entries])
        elif books.league != read or (games and len(games) > len(books.results)):
            raise Refusal(
                "This data folder holds a different season, so choose another with --data."
            )

    _run(data or user_data_path("tenbo", appauthor=False) / "data", load, **options)


@click.command()
@_serving_options
def demo(data: Path | None, **options: Any) -> None:
    """Run on the BS10 season, with a made-up game in progress."""

    def load(show: Show) -> None:
        if not show.season.revisions:
            show.commit(demo_rows())
        elif not show.season.demo:
            raise Refusal(
                "This data folder holds a different season, so choose another with --data."
            )

    _run(data or user_data_path("tenbo", appauthor=False) / "demo", load, **options)


def _run(
    folder: Path, load: Callable[[Show], None], port: int, lan: bool, no_browser: bool
) -> None:
    # The web stack is slow to import, and the other commands do without it.
    from overlay.web.app import create_app
    from overlay.web.server import address, link, listen

    _ = say()._
    with opened(folder.absolute()) as log:
        show, keys = Show(log), load_keys(log)
        server = listen(create_app(show, keys), port, lan=lan)
        load(show)
        console = link("127.0.0.1", server.port, "console", keys.operator)
        host = address(lan=lan)
        click.echo(f"{_('Console')}: {link(host, server.port, 'console', keys.operator)}")
        click.echo(f"{_('Overlay')}: {link(host, server.port, 'overlay', keys.viewer)}")
        click.echo(f"{_('Commentary')}: {link(host, server.port, 'commentary', keys.viewer)}")
        click.echo(_("Data is kept in {folder}. Press Ctrl+C to stop.", folder=folder.absolute()))
        if not no_browser:
            Thread(target=webbrowser.open, args=(console,), daemon=True).start()
        server.serve_forever()
