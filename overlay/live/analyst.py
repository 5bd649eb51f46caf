"""Keeps the show's answers up to date, always for its newest state."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from overlay.live.questions import Answers, Needs, Odds
from overlay.live.view import View
from overlay.surviving import survived
from overlay.worker import Worker
from scoring.refusal import Refusal

KEPT = 48  # so that an undo finds its answers waiting


class Analyst:
    def __init__(
        self, answers: Answers, views: Callable[[], Iterable[View]], answered: Callable[[], None]
    ) -> None:
        self._answers, self._views, self._answered = answers, views, answered
        self._asked = Event()
        self._worker = Worker(patience_s=120)
        Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._asked.set()

    def _run(self) -> None:
        while self._asked.wait():
            self._asked.clear()
            with survived():
                while not self._asked.is_set() and (question := self._next()):
                    self._answers[question] = self._ask(question)
                    self._answered()

    def _next(self) -> Needs | Odds | None:
        asked = [(view.needs, view.odds, view.odds_before) for view in self._views()]
        wanted = [question for kind in zip(*asked, strict=True) for question in kind if question]
        self._forget(wanted)
        return next((question for question in wanted if question not in self._answers), None)

    def _forget(self, wanted: list[Needs | Odds]) -> None:
        """Books that have been replaced never come back, and their odds would keep them alive."""
        books = {question.books for question in wanted if isinstance(question, Odds)}
        spare = [question for question in self._answers if question not in wanted]
        for age, old in enumerate(reversed(spare)):
            if age >= KEPT or (isinstance(old, Odds) and old.books not in books):
                del self._answers[old]

    def _ask(self, question: Needs | Odds) -> Any:
        """Twice, in case the worker dies in the middle."""
        for _ in range(2):
            with suppress(Refusal):
                if isinstance(question, Odds):
                    return self._worker.call(
                        "scoring.odds.season:season_chances", *question.arguments
                    )
                return self._worker.call(
                    "scoring.stakes.conditions:conditions", question.game, question.stakes
                )
        return None
