from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from overlay.live.sheet import Sheet, written
from overlay.store.entries import Enter, Step
from scoring.record import Setup
from tests.table import PLAYERS, RULE_BOOKS, parsed, random_game

NOW = datetime(2025, 1, 1)


@given(st.integers(), st.sampled_from(RULE_BOOKS))
def test_undo_restores_every_earlier_state_and_redo_every_later_one(seed, rules):
    sheet = Sheet(1, 1, Setup.parse({"players": PLAYERS, "rules": rules}), "", NOW)
    states = [sheet.game]
    for number, (event, game) in enumerate(random_game(seed, rules)):
        sheet = written(sheet, Enter(type="event", event=parsed(event)), str(number), NOW)
        states.append(game)
    for step, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            sheet = written(sheet, Step(type=step), step, NOW)
            assert sheet.game == state
