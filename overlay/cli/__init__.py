"""The `tenbo` command."""

import click

from overlay.cli.files import export, import_results, restore
from overlay.cli.obs import obs
from overlay.cli.recognise import recognise
from overlay.cli.score import score
from overlay.cli.serve import demo, serve
from overlay.cli.stakes import conditions, forecast
from overlay.cli.standings import standings
from overlay.cli.terminal import Commands


@click.group(
    cls=Commands,
    commands=[
        serve,
        demo,
        score,
        conditions,
        forecast,
        standings,
        recognise,
        import_results,
        export,
        restore,
        obs,
    ],
)
@click.version_option(package_name="tenbo")
def tenbo() -> None:
    """Broadcast overlay and live stats for riichi mahjong."""
