"""The thread for all that follows a change but must not hold up the scores, and for the clock."""

import time
from collections.abc import Callable
from threading import Event, Thread

from overlay.live.show import Show
from overlay.surviving import survived

# Python runs one thread at a time, so this waits until the sockets have sent what is urgent.
HEAD_START_S, PER_CLIENT_S = 0.004, 0.00012


class Director:
    def __init__(self, show: Show) -> None:
        self._show, self._woken, self._has_work = show, Event(), False
        show.listeners.append(lambda table: self.wake())
        show.on_new_view = self._woken.set  # which may be due to change sooner than the others

    def start(self, clients: Callable[[], int], *jobs: Callable[[], None]) -> None:
        self.wake()
        Thread(target=self._run, args=(clients, *jobs), daemon=True).start()

    def wake(self) -> None:
        self._has_work = True
        self._woken.set()

    def _run(self, clients: Callable[[], int], *jobs: Callable[[], None]) -> None:
        while True:
            with survived():
                self._wait()
            time.sleep(HEAD_START_S + PER_CLIENT_S * clients())
            self._woken.clear()
            has_work, self._has_work = self._has_work, False
            for job in jobs if has_work else ():
                with survived():
                    job()

    def _wait(self) -> None:
        due = None
        try:
            due = self._show.next_change()
        finally:
            self._woken.wait(None if due is None else due - time.time())
        if due is not None and due <= time.time():
            self._show.changed()
