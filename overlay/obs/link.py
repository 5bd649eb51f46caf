"""The thread that owns the connection to OBS: it connects, keeps watch, and does what is asked."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread, Timer
from typing import Any, TypeVar

from overlay.obs import sources
from overlay.obs.client import Client, Lost
from overlay.store.settings import Obs
from overlay.surviving import survived
from scoring.refusal import Refusal

T = TypeVar("T")
HEARTBEAT_S = 1
FRESH_S = 2  # what cannot be sent within this is dropped: a late cue is worse than none
REVIVE_EVERY_S = 10


@dataclass
class _Asked:
    job: Callable[[Client], Any]
    answer: Future[Any] | None = None
    at: float = field(default_factory=time.monotonic)


class Link:
    def __init__(
        self,
        settings: Callable[[], Obs],
        is_blank: Callable[[int], bool],
        changed: Callable[[], None],
    ) -> None:
        self._settings, self._is_blank, self._changed = settings, is_blank, changed
        self._asked: SimpleQueue[_Asked] = SimpleQueue()
        self.connected = False
        self.trouble: Refusal | None = None
        Thread(target=self._run, daemon=True).start()

    def send(self, job: Callable[[Client], object], after: float = 0) -> None:
        """Without waiting. If it fails, the console says so."""
        if after:
            timer = Timer(after, self.send, (job,))
            timer.daemon = True
            timer.start()
        elif self.connected:
            self._asked.put(_Asked(job))

    def ask(self, job: Callable[[Client], T]) -> T:
        if not self.connected:
            raise self.trouble or Refusal("Connect to OBS first.")
        self._asked.put(_Asked(job, answer := Future[T]()))
        try:
            return answer.result(15)
        except TimeoutError:
            raise Refusal("OBS is not answering.") from None

    def _run(self) -> None:
        while True:
            trouble = None
            if (settings := self._settings()).enabled:
                with survived():
                    try:
                        self._stay_connected(settings)
                    except Refusal as reason:
                        trouble = reason
            self._become(connected=False, trouble=trouble)
            while not self._asked.empty():
                if answer := self._asked.get().answer:
                    answer.set_exception(trouble or Refusal("Connect to OBS first."))
            time.sleep(HEARTBEAT_S / 2)

    def _stay_connected(self, settings: Obs) -> None:
        with closing(Client(settings)) as obs:
            self._become(connected=True, trouble=None)
            revive_at = time.monotonic() + HEARTBEAT_S  # a live source reconnects within this
            while self._settings() == settings:
                try:
                    self._do(obs, self._asked.get(timeout=HEARTBEAT_S))
                except Empty:
                    self._do(obs, _Asked(lambda obs: obs.call("GetVersion"), Future()))
                if time.monotonic() > revive_at:
                    revive_at = time.monotonic() + REVIVE_EVERY_S
                    self._do(obs, _Asked(lambda obs: sources.revive(obs, self._is_blank), Future()))

    def _do(self, obs: Client, asked: _Asked) -> None:
        """Whoever waits gets the answer. Nobody waits for a cue, so the console is told of it."""
        if time.monotonic() > asked.at + FRESH_S and not asked.answer:
            return
        try:
            result, trouble = asked.job(obs), None
        except Refusal as reason:
            result, trouble = None, reason
        if asked.answer is None:
            self._become(connected=not isinstance(trouble, Lost), trouble=trouble)
        elif trouble:
            asked.answer.set_exception(trouble)
        else:
            asked.answer.set_result(result)
        if isinstance(trouble, Lost):
            raise trouble

    def _become(self, *, connected: bool, trouble: Refusal | None) -> None:
        if (connected, str(trouble)) != (self.connected, str(self.trouble)):
            self.connected, self.trouble = connected, trouble
            self._changed()
