"""The delay, rehearsals, the automatic steps and the playing room's key."""

import re
import time

import pytest
import socketio

from tests.service import ROOM, eventually
from tests.table import at, draw, riichi, ron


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


def test_a_rehearsal_leaves_the_real_show_untouched(demo):
    before = demo.state(), demo.get("/api/standings").json()
    states = demo.listen()
    demo.request("POST", "/api/rehearsal", json={"on": True})
    assert "Rehearsal" in demo.console()
    assert "Rehearsal" in demo.get("/commentary").text
    demo.enter(ron(0, 1, value=32000))
    demo.do("clear")
    demo.form("edit/about", name="Renamed", language="en")
    assert demo.state() != before[0]
    demo.request("POST", "/api/rehearsal", json={"on": False})
    assert "Rehearsal" not in demo.console()
    eventually(lambda: states.get(timeout=10) != before[0])
    eventually(lambda: states.get(timeout=10) == before[0])
    demo.restart()
    assert (demo.state(), demo.get("/api/standings").json()) == before


def test_each_automatic_step_can_be_switched_off(service):
    service.begin(start=at("S3"))
    assert "win" in service.enter(ron(2, 1, value=1500))["graphics"]
    assert "draw" in service.enter(draw())["graphics"]
    service.configure(automatic=["result"])
    assert service.enter(riichi(0), ron(0, 1, value=2000))["graphics"] == ["scores"]
    assert service.do("book")["graphics"] == ["result"]


def test_a_players_graphics_end_with_their_game_and_waits_come_back_with_the_scores(service):
    service.begin()
    service.do("graphics/conditions", {"seat": 1, "goal": "place-1"})
    service.do("abandon")
    assert service.begin()["graphics"] == ["scores"]
    service.enter({"type": "waits", "seat": 0, "tiles": "1m"})
    service.do("clear")
    assert set(service.do("graphics/scores")["graphics"]) == {"scores", "waits"}


def test_the_graphics_outlast_a_crash_and_do_not_change_the_revision(demo):
    revision = demo.state()["revision"]
    state = demo.do("graphics/standings")
    demo.restart()
    assert (demo.state(), state["revision"]) == (state, revision)
    assert "standings" not in demo.do("graphics/standings")["graphics"]


def test_the_playing_rooms_key_opens_its_page_and_nothing_else(service):
    service.begin()
    statuses = {
        path: service.get(path, key=ROOM).status_code
        for path in ("/room", "/overlay", "/commentary", "/api/tables/1", "/api/games/1")
    }
    assert [path for path, status in statuses.items() if status != 403] == ["/room"]
    for page in (None, "overlay", "commentary"):
        with pytest.raises(socketio.exceptions.ConnectionError):
            service.listen(key=ROOM, page=page)
    assert list(service.listen("panels", key=ROOM, page="room").get(timeout=10)) == ["scores"]
