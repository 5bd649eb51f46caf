import csv
import json

import pytest

from tests.service import tenbo
from tests.table import DATA, LEAGUE, PLAYERS, RESULTS, at, riichi, ron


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
