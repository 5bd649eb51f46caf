"""Takes a backup after each game."""

from collections.abc import Callable
from pathlib import Path

from overlay.live.show import Show
from overlay.store.copies import take_copy
from scoring.refusal import Refusal


class Keeper:
    def __init__(self, show: Show, folder: Path, changed: Callable[[], None]) -> None:
        self._show, self._folder, self._changed = show, folder, changed
        self._games = len(show.season.books.results)
        self.trouble: Refusal | None = None

    def look(self) -> None:
        with self._show.lock:
            if self._show.rehearsing:
                return
            before, self._games = self._games, len(self._show.season.books.results)
        if self._games > before:
            try:
                take_copy(self._folder)
                self.trouble = None
            except Refusal as reason:
                self.trouble = reason
            self._changed()
