"""What goes wrong with the machine in the middle of a show."""

import random
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count
from threading import Timer

import psutil
import pytest
import requests

from tests.programs import missing
from tests.service import Service, eventually, free_port, tenbo
from tests.table import at, draw, riichi, ron


def refusal(folder, port=None):
    run = tenbo("serve", "--data", folder, "--port", port or free_port(), "--no-browser")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    return run.stderr


def play_a_game(service):
    service.begin(start=at("S4", 40000, 30000, 20000, 10000), events=[draw()])
    service.do("book")


def test_200_kills_at_random_moments_lose_no_acknowledged_entry(tmp_path):
    def survive(seed):
        """An entry that a kill cut off is sent again, as the console sends it."""
        rng, acknowledged = random.Random(seed), []
        with Service(tmp_path / str(seed)) as service:
            service.configure(automatic=[])
            service.begin()
            graphics = service.do("graphics/standings")["graphics"]
            for _ in range(20):
                (killer := Timer(rng.uniform(0, 0.06), service.process.kill)).start()
                with suppress(requests.RequestException):
                    for number in count(len(acknowledged)):
                        event = {"type": "waits", "seat": number % 4, "tiles": ""}
                        service.do("events", {"id": f"n{number}", "event": event})
                        acknowledged.append(f"n{number}")
                killer.join()
                service.restart()
                kept = [entry["id"] for entry in service.entries()]
                assert kept in (acknowledged, [*acknowledged, f"n{len(acknowledged)}"])
                assert service.state()["graphics"] == graphics
        return len(acknowledged)

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(survive, range(10))) > 0


def test_a_full_disk_refuses_the_entry_and_shows_nothing_until_there_is_room(service):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        missing("This needs Linux, to limit the size of another process's files.")
    before, process = service.begin(), psutil.Process(service.process.pid)
    limits, states = process.rlimit(psutil.RLIMIT_FSIZE), service.listen()
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    entry = {"id": "first", "event": riichi(0)}
    answer = service.post("events", entry)
    assert (answer.status_code, "Is the disk full?" in answer.json()["error"]) == (507, True)
    assert (service.state(), "Cannot save" in service.console()) == (before, True)

    assert service.do("clear")["graphics"] == []

    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    service.do("graphics/scores")
    after = service.do("events", entry)
    assert [states.get(timeout=10)["revision"] for _ in range(4)] == [1, 1, 1, 2]
    service.restart()
    assert service.state() == after


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in refusal(tmp_path, busy.getsockname()[1])


def test_an_unwritable_data_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be written" in refusal(tmp_path / "file" / "data")


def test_a_second_copy_on_one_folder_is_refused(service):
    assert "already using" in refusal(service.folder)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data[:60] + (999).to_bytes(4) + data[64:], "newer"),
        (lambda data: b"scribble" * 1000, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + b"\xff" * 4096 + data[12288:], "damaged"),
        (lambda data: data.replace(b'"type":"book"', b'"type":"b00k"'), "damaged"),
    ],
    ids=["newer", "overwritten", "cut short", "a bad page", "a bad entry"],
)
def test_a_store_that_cannot_be_opened_is_left_as_it_is(service, spoil, said):
    play_a_game(service)
    service.kill()
    path = service.folder / "tenbo.sqlite3"
    with closing(sqlite3.connect(path)) as store:
        store.execute("PRAGMA wal_checkpoint")
    path.write_bytes(before := spoil(path.read_bytes()))
    assert said in refusal(service.folder)
    assert path.read_bytes() == before


def test_a_backup_follows_each_game_and_brings_back_a_damaged_store(service, tmp_path):
    def backups():
        return sorted(service.folder.glob("backups/*.sqlite3"))

    for number in (1, 2):
        play_a_game(service)
        eventually(lambda number=number: len(backups()) == number)
    before = service.get("/api/standings").json(), service.state()["game"]
    assert "already using" in tenbo("restore", backups()[-1], "--data", service.folder).stderr
    service.kill()
    (service.folder / "tenbo.sqlite3").write_bytes(b"scribble" * 1000)

    (empty := tmp_path / "empty.sqlite3").touch()
    assert "not a backup" in tenbo("restore", empty, "--data", service.folder).stderr
    assert "Restored" in tenbo("restore", backups()[-1], "--data", service.folder).stdout
    service.start()
    assert (service.get("/api/standings").json(), service.state()["game"]) == before
    assert next(service.folder.glob("replaced-*/tenbo.sqlite3")).read_bytes()[:8] == b"scribble"


def test_a_store_left_by_a_crash_restores_with_its_last_entries(service, tmp_path):
    service.begin()
    before = service.enter(riichi(0))
    service.kill()
    tenbo("restore", service.folder / "tenbo.sqlite3", "--data", tmp_path / "other")
    with Service(tmp_path / "other") as other:
        assert other.state() == before


def test_a_backup_that_fails_is_reported_and_the_game_is_still_booked(service):
    (service.folder / "backups").touch()
    play_a_game(service)
    eventually(lambda: "No backup could be written" in service.console())
    assert service.state()["status"] == "booked"


def test_a_stalled_client_holds_up_nobody(demo):
    """It stops reading until far more has been sent to it than its socket can hold."""
    with closing(demo.bare_socket(page="overlay")) as stalled:
        stalled.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        panels = demo.listen("panels", page="overlay")
        for _ in range(400):
            demo.enter(ron(0, 1, value=8000))
            demo.do("undo")
        demo.enter(ron(3, 2, value=1000))
        assert any(
            "20,400" in sent.get("scores", "")
            for sent in iter(partial(panels.get, timeout=20), None)
        )
        stalled.shutdown()


def test_an_entry_goes_on_air_while_the_odds_are_stuck_and_they_come_back(demo):
    def has_odds():
        return "odds" in demo.get("/api/tables/1/standings").json()["projected"]["rows"][0]

    eventually(has_odds)
    (worker,) = (own for own in demo.processes() if "spawn_main" in " ".join(own.cmdline()))
    worker.suspend()
    try:
        demo.enter(ron(3, 2, value=1000))
        assert ("20,400" in demo.get("/overlay").text, has_odds()) == (True, False)
    finally:
        worker.kill()
    eventually(has_odds)
