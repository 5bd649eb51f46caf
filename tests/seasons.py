"""The BS10 season at two of its moments."""

from overlay.demo import demo_rows
from overlay.files.league import read_league
from overlay.files.results import read_results
from overlay.live import commands
from overlay.live.books import Books
from overlay.live.graphics import OnAir
from overlay.live.season import Season
from overlay.live.view import View
from overlay.store.entries import AddResults, SetLeague
from overlay.store.log import Logged
from tests.table import LEAGUE, RESULTS, at, riichi

# The last game of Block D. The position is made up.
BLOCK_D = {
    "players": ["佐々木寿人", "JOKER_D", "福島佑一", "森川ジョージ"],
    "start": at("S4", 26400, 27300, 24100, 22200),
    "events": [riichi(2)],
}


def before_block_d_ends(folder):
    """A results file that stops one game short of the end of Block D."""
    lines = RESULTS.read_text(encoding="utf-8").splitlines()
    last = max(n for n, line in enumerate(lines) if line.startswith("Dブロック"))
    (path := folder / "results.csv").write_text("\n".join(lines[: last - 3]), encoding="utf-8")
    return path


def block_d_view(folder):
    league = read_league(LEAGUE)
    games = read_results(before_block_d_ends(folder), Books(league)).games
    entries = SetLeague(type="league", league=league), AddResults(type="results", results=games)
    season = commands.after(Season(), map(Logged, entries))
    season = commands.after(season, commands.start(season, 1, commands.NewGame.parse(BLOCK_D), "x"))
    return View(season, 1, OnAir(), {})


def demo_view():
    return View(commands.after(Season(), demo_rows()), 1, OnAir(), {})
