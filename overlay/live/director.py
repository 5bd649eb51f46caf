"""The thread for all that follows a change but must not hold up the scores, and for the clock."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread

from overlay.live.show import Show

# Python runs one thread at a time, so this waits until the sockets have sent what is urgent.
HEAD_START_S = 0.004


class Director:
    def __init__(self, show: Show) -> None:
        self._show, self._woken = show, Event()
        show.listeners.append(lambda table: self.wake())

    def start(self, *jobs: Callable[[], None]) -> None:
        self.wake()
        Thread(target=self._run, args=jobs, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _run(self, *jobs: Callable[[], None]) -> None:
        while True:
            due = self._show.next_change()
            if not self._woken.wait(None if due is None else due - time.time()):
                self._show.changed()
            time.sleep(HEAD_START_S)
            self._woken.clear()
            for job in jobs:
                try:
                    job()
                except Exception:
                    logging.getLogger(__name__).exception("%s failed", job.__qualname__)
