"""Games that have left the table, packed small until one is wanted."""

import pickle
import zlib
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from overlay.live.sheet import Sheet
from scoring.results import Result


@dataclass(frozen=True, slots=True)
class Filed:
    number: int
    table: int
    status: str
    started: datetime
    result: Result
    packed: bytes

    @property
    def sheet(self) -> Sheet:
        return _unpacked(self.packed)


def filed(sheet: Sheet) -> Filed:
    packed = zlib.compress(pickle.dumps(_closed(sheet)), 1)
    return Filed(sheet.number, sheet.table, sheet.status, sheet.started, sheet.result, packed)


def _closed(sheet: Sheet) -> Sheet:
    """Undo and redo cannot reopen it now, so that part of their way is let go."""
    earlier, later = (
        own if own and own.status == sheet.status else None for own in (sheet.earlier, sheet.later)
    )
    return replace(
        sheet,
        earlier=earlier and _closed(replace(earlier, later=None)),
        later=later and _closed(later),
    )


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Sheet:
    sheet: Sheet = pickle.loads(zlib.decompress(packed))
    return sheet
