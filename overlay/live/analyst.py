"""Keeps the show's answers up to date, always for its newest state."""

import multiprocessing
from collections.abc import Callable, Iterable
from threading import Event, Thread
from typing import Any

from overlay.live.questions import Answers, Needs, Odds
from overlay.live.view import View
from overlay.live.worker import work

KEPT = 48  # so that an undo finds its answers waiting


class Analyst:
    def __init__(
        self, answers: Answers, views: Callable[[], Iterable[View]], answered: Callable[[], None]
    ) -> None:
        self._answers, self._views, self._answered = answers, views, answered
        self._asked = Event()
        self._line: Any = None
        Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._asked.set()

    def _run(self) -> None:
        while self._asked.wait():
            self._asked.clear()
            while not self._asked.is_set() and (question := self._next()):
                self._answers[question] = self._ask(question)
                self._answered()

    def _next(self) -> Needs | Odds | None:
        asked = [(view.needs, view.odds, view.odds_before) for view in self._views()]
        wanted = [question for kind in zip(*asked, strict=True) for question in kind if question]
        for old in [question for question in self._answers if question not in wanted][:-KEPT]:
            del self._answers[old]
        return next((question for question in wanted if question not in self._answers), None)

    def _ask(self, question: Needs | Odds) -> Any:
        """A worker that has died is replaced, and asked once more."""
        arguments = (
            question.arguments if isinstance(question, Odds) else (question.game, question.stakes)
        )
        for _ in range(2):
            try:
                self._line = self._line or _spawned()
                self._line.send((isinstance(question, Odds), arguments))
                return self._line.recv()
            except (EOFError, OSError):
                self._line = None
        return None


def _spawned() -> Any:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=work, args=(theirs,), daemon=True).start()
    theirs.close()
    return ours
