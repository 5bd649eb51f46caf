import pytest

from overlay.files.league import read_league
from overlay.files.results import read_results
from scoring.refusal import Refusal
from tests.table import LEAGUE, RESULTS


def edited(source, folder, old, new):
    text = source.read_text(encoding="utf-8")
    (path := folder / source.name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("games_each = 4", "games_eech = 4", "Line 31: games_eech: There is no such key"),
        ('places = 4, to = "決勝"', 'places = 4, to = "決"', "Line 37: .* No later stage"),
        ("carry = 0.5", "carry = 5", "Line 42: carry: 5 is more than 1"),
        ('rules = "mleague"', 'rules = "mleague', "line 2"),
    ],
)
def test_a_broken_league_file_is_refused_with_its_line(tmp_path, old, new, message):
    with pytest.raises(Refusal, match=message):
        read_league(edited(LEAGUE, tmp_path, old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-22.0", "abc", "Line 4: 'abc' is not a number"),
        ("-22.0", "-21.0", r"Line 2: This game adds up to \+1.0"),
        ("菅原千瑛", "菅原", "Line 4: 菅原 does not play in Aブロック"),
        (
            "Aブロック,2025-01-15,1,JOKER_A,0.8\n",
            "",
            "Line 2: A game has 4 players, but this has 3",
        ),
    ],
)
def test_a_broken_results_file_is_refused_with_its_line(tmp_path, old, new, message):
    with pytest.raises(Refusal, match=message):
        read_results(edited(RESULTS, tmp_path, old, new), read_league(LEAGUE))


def test_a_league_may_name_a_rule_file_that_extends_a_preset(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "club"\neast_only = true\n')
    rules = read_league(edited(LEAGUE, tmp_path, '"mleague"', '"house.toml"')).rules
    assert (rules.name, rules.east_only, rules.bust) == ("house", True, True)
