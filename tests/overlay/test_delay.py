"""An overlay that runs behind the table."""

import re
import time

from tests.service import eventually
from tests.table import riichi, ron


def aired(service):
    """The scores that an overlay opened now would show."""
    return [int(n) for n in re.findall(r'data-count="(-?\d+)"', service.get("/overlay").text)]


def test_a_delay_holds_back_the_overlay_alone_also_over_a_restart(service):
    service.begin()
    service.configure(delay=600)
    assert (aired(service), service.state()["game"]["scores"]) == ([], [25000] * 4)
    service.restart()
    assert aired(service) == []
    assert "25,000" in service.get("/commentary").text


def test_what_is_undone_within_the_delay_never_airs(service):
    service.begin()
    service.configure(delay=3)
    eventually(lambda: aired(service))
    panels = service.listen("panels", page="overlay")
    service.enter(ron(0, 1, value=48000))
    service.do("undo")
    service.enter(ron(0, 1, value=1500))
    seen = ""
    while "26,500" not in seen:
        seen += str(panels.get(timeout=20))
    assert "73,000" not in seen
    assert "48,000" not in seen


def test_an_undo_of_what_has_aired_and_clearing_do_not_wait(service):
    service.begin()
    service.enter(riichi(0))
    service.configure(delay=3)
    eventually(lambda: aired(service)[:1] == [24000])
    service.do("undo")
    assert aired(service) == [25000] * 4
    service.do("clear")
    assert aired(service) == []


def test_a_redo_and_a_correction_wait_no_longer_than_what_they_mend(service):
    service.begin()
    service.configure(delay=3)
    service.enter(ron(1, 0, value=32000))
    change = {"op": "replace", "id": service.entries()[0]["id"], "event": ron(1, 0, value=3900)}
    time.sleep(1)
    service.do("corrections", {"changes": [change]})
    assert eventually(lambda: [own for own in aired(service) if own != 25000]) == [21100, 28900]
    time.sleep(1.5)
    for step in ("undo", "undo", "redo", "redo"):
        service.do(step)
    assert aired(service)[0] == 21100


def test_a_switch_that_is_waiting_still_waits_after_a_restart(service):
    service.begin()
    service.configure(delay=600)
    service.do("graphics/caption", {"text": "Too early"})
    service.restart()
    assert "Too early" not in service.get("/overlay").text
    service.configure(delay=0)
    assert "Too early" in service.get("/overlay").text
