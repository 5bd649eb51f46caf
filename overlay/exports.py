"""Every file that a season can be written out as, by its name."""

from overlay.files.backup import backup
from overlay.files.tables import FORMATS, TABLES
from overlay.live.refusals import Missing
from overlay.live.show import Show
from overlay.site import site_files, zipped
from overlay.web.rendering import Renderer
from overlay.words.catalogue import Language
from overlay.words.words import words

NAMES = (
    *(f"{table}.{format}" for table in TABLES for format in FORMATS),
    "backup.json",
    "site.zip",
)


def exported(show: Show, render: Renderer, name: str, language: Language) -> bytes:
    if name not in NAMES:
        raise Missing(
            "{value} is not one of {choices}.", value=repr(name[:40]), choices=", ".join(NAMES)
        )
    if name == "backup.json":
        return backup(show)
    if name == "site.zip":
        return zipped(site_files(show, render, language))
    table, format = name.split(".")
    return FORMATS[format](TABLES[table](show.season.books, words(language)))
