"""What is on air: the switches, the automatic steps and rehearsals."""

from tests.service import eventually
from tests.table import at, draw, riichi, ron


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
