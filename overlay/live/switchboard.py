"""Which graphics each table has switched on: now, and for a delay, a while ago."""

from typing import Any

from overlay.live.graphics import OnAir

AS_NEW = OnAir()


class Switchboard:
    def __init__(self, kept: list[Any]) -> None:
        """From what `plain` gave."""
        self._switchings = [(at, table, OnAir.parse(air)) for at, table, air in kept]

    def plain(self) -> list[Any]:
        return [(at, table, air.plain()) for at, table, air in self._switchings]

    def as_it_was(self, table: int, at: float) -> OnAir:
        earlier = (
            air for when, own, air in reversed(self._switchings) if own == table and when <= at
        )
        return next(earlier, AS_NEW)

    def next_after(self, at: float) -> float | None:
        return min((when for when, *_ in self._switchings if when > at), default=None)

    def switch(self, table: int, air: OnAir, at: float, delay: float) -> None:
        """One made at time 0 has always been so, which no delay can hold back."""
        aired = (0, table, self.as_it_was(table, at - delay))
        kept = [own for own in self._switchings if own[1] != table or (at and own[0] > at - delay)]
        self._switchings = [aired, *kept, (at, table, air)]
