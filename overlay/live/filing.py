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
    """Undo cannot reopen it now, so that part of the way back is let go."""
    earlier = sheet.earlier
    return replace(
        sheet, earlier=_closed(earlier) if earlier and earlier.status != "open" else None
    )


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Sheet:
    sheet: Sheet = pickle.loads(zlib.decompress(packed))
    return sheet
