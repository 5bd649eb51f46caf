"""Jinja2, once for each language, so that rendering needs no request."""

from functools import cache, partial
from importlib.metadata import version
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from overlay.live import graphs
from overlay.live.excerpt import excerpt
from overlay.live.graphics import GRAPHICS
from overlay.resources import ASSETS, TEMPLATES
from overlay.words.catalogue import Language
from overlay.words.fitting import ems, width
from overlay.words.log import describe, tiles_of
from overlay.words.remarks import remarks
from overlay.words.rules import choice, rule_book
from overlay.words.stakes import StakeWords
from overlay.words.statistics import figures
from overlay.words.words import words
from scoring.stages import is_through, rounds
from scoring.tiles import dora_of


@cache
def assets_url() -> str:
    """OBS keeps its disk cache, so the address changes whenever a script or style does."""
    sources = sorted(path for path in ASSETS.glob("*/*") if path.suffix in (".css", ".js"))
    return f"/assets/{version('tenbo')}-{crc32(b''.join(path.read_bytes() for path in sources)):x}"


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    say = words(language)
    environment.globals |= {
        "_": say._,
        "say": say,
        "assets": assets_url(),
        "describe": partial(describe, say),
        "remarks": partial(remarks, say),
        "stake_words": partial(StakeWords, say),
        "score_graph": graphs.score_graph,
        "points_graph": graphs.points_graph,
        "figures": partial(figures, say),
        "choice": partial(choice, say),
        "rule_book": partial(rule_book, say),
        "rounds": rounds,
        "is_through": is_through,
        "tiles_of": tiles_of,
        "dora_of": dora_of,
        "ems": ems,
        "width": width,
        "excerpt": excerpt,
        "GRAPHICS": GRAPHICS,
    }
    return environment


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)
