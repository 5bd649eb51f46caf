import re

import pytest
from playwright.sync_api import expect

from tests.seasons import BLOCK_D, before_block_d_ends
from tests.service import Service
from tests.table import LEAGUE, tsumo


@pytest.fixture
def block_d(tmp_path):
    files = "--league", LEAGUE, "--results", before_block_d_ends(tmp_path)
    with Service(tmp_path / "data", "serve", *files) as service:
        service.begin(**BLOCK_D)
        yield service


def test_the_desk_and_the_graphic_say_what_the_last_hand_needs(block_d, pages):
    desk, overlay = pages.open(block_d, "commentary"), pages.open(block_d, "overlay")
    needs = desk.locator("#need-2-cut-2")
    for words in ("Tsumo 800/1600", "700/1300 ties", "From JOKER_D 3,200", "From the others 3,900"):
        expect(needs).to_contain_text(words, use_inner_text=True)
    expect(desk.locator("#remarks")).to_contain_text(
        "福島佑一 needs 800/1600 by tsumo, 3,200 directly from JOKER_D, or 3,900 from the others."
    )
    pages.console(block_d).press("3 g1")
    expect(overlay.locator("#conditions b")).to_have_text(["800/1600", "3,200", "3,900"])


def test_odds_move_with_a_hand_and_only_counting_says_clinched(block_d, pages):
    desk = pages.open(block_d, "commentary")
    row = desk.locator("#standings tr", has_text="佐々木寿人").locator(".odds").first
    expect(row).to_have_text(re.compile(r"\d%"))
    block_d.enter(tsumo(3, limit="mangan"))
    expect(desk.locator("#remarks")).to_contain_text(
        "福島佑一's chance of reaching 準決勝 has fallen"
    )
    block_d.enter(tsumo(0, limit="mangan"))
    expect(row).to_have_text(">99%")
    block_d.do("book")
    expect(row).to_have_text("Clinched")


def test_conditions_leave_the_screen_in_the_push_that_changes_the_scores(block_d, pages):
    block_d.do("graphics/conditions")
    expect(pages.open(block_d, "overlay").locator("#conditions b").first).to_be_visible()
    pushes = block_d.listen("panels", page="overlay", language="ja")
    assert pushes.get(timeout=10)["conditions"]
    block_d.enter(tsumo(3, limit="mangan"))
    pushed = pushes.get(timeout=10)
    assert ("35,200" in pushed["scores"], pushed["conditions"]) == (True, "")
