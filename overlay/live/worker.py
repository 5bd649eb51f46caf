"""The process that works out conditions and odds, away from the path from key to screen."""

import logging
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection


def work(line: Connection) -> None:
    """It ends when the line closes, however its parent went."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    from scoring.odds.season import season_chances  # only this process loads NumPy
    from scoring.stakes.conditions import conditions

    with suppress(EOFError, OSError):
        while True:
            wants_odds, arguments = line.recv()
            try:
                answer = season_chances(*arguments) if wants_odds else conditions(*arguments)
            except Exception:
                logging.getLogger(__name__).exception("The analysis failed")
                answer = None
            line.send(answer)
