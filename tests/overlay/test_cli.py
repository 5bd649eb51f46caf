import csv
import json
import os
import socket
import sqlite3
import subprocess

import pytest

from tests.service import ENGLISH, TENBO, free_port
from tests.table import DATA, LEAGUE, PLAYERS, RESULTS, at, riichi, ron


def tenbo(*arguments):
    command = [*TENBO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | ENGLISH)


def test_score_answers_every_record_and_fails_if_any_is_refused(tmp_path):
    records = [{"players": PLAYERS, "events": [e]} for e in (riichi(9), ron(1, 2, value=3900))]
    (path := tmp_path / "games.jsonl").write_text("\n".join(map(json.dumps, records)))
    run = tenbo("score", path, "--json")
    refused, scored = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, list(refused), scored["scores"][1]) == (1, ["error"], 28900)
    assert "28,900" in tenbo("score", path).stdout


def test_standings_give_the_published_bs10_totals_and_who_advanced():
    run = tenbo("standings", RESULTS, "--league", LEAGUE, "--json")
    stages = {stage["name"]: stage["rows"] for stage in json.loads(run.stdout)["stages"]}
    totals = {(name, row["player"]): row["points"] for name in stages for row in stages[name]}
    published = list(csv.DictReader((DATA / "bs10-totals.csv").read_text("utf-8").splitlines()))
    assert len(published) == 44
    assert [totals[row["stage"], row["player"]] for row in published] == [
        float(row["points"]) for row in published
    ]
    assert (len(stages["敗者復活戦"]), len(stages["準決勝"])) == (4, 9)
    assert totals["準決勝", "飯田雅貴"] == 0.0


def test_the_terminal_prints_the_three_links(demo):
    for page in ("console", "overlay", "commentary"):
        assert f"{demo.url}/{page}?key=" in demo.printed


def refusal(folder, port=None):
    run = tenbo("serve", "--data", folder, "--port", port or free_port(), "--no-browser")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    return run.stderr


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in refusal(tmp_path, busy.getsockname()[1])


def test_an_unwritable_data_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be written" in refusal(tmp_path / "file" / "data")


def test_a_second_copy_on_one_folder_is_refused(service, tmp_path):
    assert "already using" in refusal(tmp_path / "data")


@pytest.mark.parametrize("damage", ["newer", "not a database"])
def test_a_store_that_cannot_be_opened_is_left_as_it_is(tmp_path, damage):
    path = tmp_path / "tenbo.sqlite3"
    if damage == "newer":
        sqlite3.connect(path).execute("PRAGMA user_version = 999").connection.close()
    else:
        path.write_bytes(b"scribble" * 1000)
    before = path.read_bytes()
    assert damage in refusal(tmp_path)
    assert path.read_bytes() == before


def test_conditions_and_forecast_answer_a_record(tmp_path):
    start = at("S4", 26400, 27300, 23100, 22200, sticks=1)
    (path := tmp_path / "game.json").write_text(json.dumps({"players": PLAYERS, "start": start}))
    seat = json.loads(tenbo("conditions", path, "--json").stdout)["seats"][2]
    assert seat == {"tsumo": 2700, "ron": [3600, 2600, None, 3600], "draw": []}
    forecast = json.loads(tenbo("forecast", path, "--json").stdout)
    assert sum(forecast["places"][0]) == pytest.approx(1)
    assert sum(forecast["points"]) == pytest.approx(0, abs=0.01)
    assert "700/1300" in tenbo("conditions", path).stdout
    assert "%" in tenbo("forecast", path).stdout


def test_standings_with_a_league_give_odds_by_the_next_stage():
    stages = json.loads(tenbo("standings", RESULTS, "--league", LEAGUE, "--json").stdout)["stages"]
    assert stages[0]["rows"][2]["odds"] == {"準決勝": 0, "敗者復活戦": 1}
    assert sum(row["odds"]["決勝"] for row in stages[5]["rows"]) == pytest.approx(4)
    assert "%" in tenbo("standings", RESULTS, "--league", LEAGUE).stdout
