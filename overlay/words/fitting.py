"""How wide a name is, so that a style can shrink it to fit without measuring anything."""

import unicodedata
from functools import lru_cache

ONE_LINE_EMS = 15


@lru_cache(maxsize=4096)
def ems(name: str) -> float:
    """A long name is given two lines, broken at a space where it has one."""
    whole = max(width(name), 1)
    if whole <= ONE_LINE_EMS:
        return round(whole, 1)
    breaks = (at for at, letter in enumerate(name) if letter == " ")
    longer = (max(width(name[:at]), width(name[at + 1 :])) for at in breaks)
    return round(max(min(longer, default=whole / 2 + 2), ONE_LINE_EMS), 1)


def width(text: str) -> float:
    def of(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WFA" or letter in "WM@%mw":
            return 1
        return 0.78 if letter.isupper() else 0.62

    return sum(map(of, text))
