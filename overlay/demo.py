"""The demo: the real BS10 season, and a made-up semifinal game under way."""

from overlay.files.league import read_league
from overlay.files.results import read_results
from overlay.files.text import read_json
from overlay.live import commands
from overlay.live.books import Books
from overlay.live.season import Season
from overlay.resources import ASSETS
from overlay.store.entries import AddResults, SetLeague
from overlay.store.log import Logged, new_id


def demo_rows() -> list[Logged]:
    folder = ASSETS / "demo"
    league = read_league(folder / "league.toml")
    results = read_results(folder / "results.csv", Books(league)).games
    rows = [
        Logged(SetLeague(type="league", league=league, demo=True)),
        Logged(AddResults(type="results", results=results)),
    ]
    game = commands.NewGame.parse(read_json((folder / "sample-game.json").read_bytes()))
    return rows + commands.start(commands.after(Season(), rows), 1, game, new_id())
