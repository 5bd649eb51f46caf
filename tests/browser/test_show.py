"""The show as it is run: what comes on by itself, and the console's switches."""

import re

from playwright.sync_api import expect

from tests.browser.scenes import PINFU
from tests.table import at, draw, riichi, ron, tsumo

MOVING = "[data-moving-entering], [data-moving-arrival], [data-moving-count]"
NO_FRAMES = "window.requestAnimationFrame = () => {}"


def test_a_win_brings_up_its_card_and_takes_it_down(service, pages):
    service.begin()
    overlay = pages.open(service, "overlay")
    service.enter(riichi(1))
    expect(overlay.locator("#call-1")).to_have_attribute("data-moving-arrival", "")
    service.enter(tsumo(1, hand=PINFU))
    expect(overlay.locator("#win .shown .tile")).to_have_count(14)
    expect(overlay.locator("#win .yaku li").first).to_contain_text("Riichi")
    expect(overlay.locator("#plate-1 .score")).to_have_attribute(
        "data-moving-count", re.compile(",")
    )
    expect(overlay.locator("#win .card")).to_have_count(0, timeout=15_000)
    expect(overlay.locator("#plate-1 .score")).to_have_text("30,200")


def test_the_round_and_the_dealer_stay_while_the_wins_card_is_up(service, pages):
    service.begin()
    overlay = pages.open(service, "overlay")
    service.enter(riichi(1), ron(1, 0, value=8000))
    expect(overlay.locator("#win .won")).to_be_visible()
    expect(overlay.locator("h1, .deposits, .deals .name")).to_have_text(["East 1", "0", "A"])
    service.enter({"type": "dora", "indicator": "1m"})
    expect(overlay.locator("h1, .deals .name")).to_have_text(["East 2", "B"])
    service.enter(ron(2, 0, value=1000))
    service.do("graphics/win", {"on": False})
    expect(overlay.locator("h1, .deals .name")).to_have_text(["East 3", "C"])


def test_a_page_with_no_frames_still_reaches_the_final_figures(service, pages):
    service.begin()
    overlay = pages.open(service, "overlay")
    overlay.evaluate(NO_FRAMES)
    service.enter(ron(1, 0, value=8000))
    expect(overlay.locator("#plate-1 .score")).to_have_text("33,000")
    expect(overlay.locator("#plate-1 .score")).to_be_visible()


def test_a_new_page_and_an_undo_replay_nothing(service, pages):
    service.begin(events=[riichi(0)])
    service.enter(ron(1, 0, value=8000))
    overlay = pages.open(service, "overlay")
    assert (overlay.locator("#win .won").count(), overlay.locator(MOVING).count()) == (1, 0)
    service.do("undo")
    expect(overlay.locator("#plate-1 .score")).to_have_text("25,000")
    assert (overlay.locator("#win .won").count(), overlay.locator(MOVING).count()) == (0, 0)


def test_the_console_switches_graphics_and_one_key_clears_them(demo, pages):
    console, overlay = pages.console(demo), pages.open(demo, "overlay")
    console.press("Shift+T Shift+L")
    console.page.keyboard.type("<b>Live</b>")
    console.press("Enter")
    expect(overlay.locator("#standings .row")).to_have_count(9)
    expect(overlay.locator("#caption")).to_have_text("<b>Live</b>")
    expect(console.page.locator("[data-key='Shift+t']")).to_have_attribute("aria-pressed", "true")
    assert not console.overflows()
    console.press("Delete")
    expect(overlay.locator(".card")).to_have_count(0)


def test_rows_slide_when_they_change_places(demo, pages):
    demo.configure(automatic=[])
    demo.do("graphics/standings")
    overlay = pages.open(demo, "overlay")
    overlay.evaluate("window.slid = 0; Element.prototype.animate = () => slid++; 0")
    demo.enter(ron(3, 0, value=32000))
    overlay.wait_for_function("() => slid > 1")
    expect(overlay.locator("#standings .row").nth(1)).to_contain_text("石井一馬")


def test_long_standings_turn_their_own_pages(service, pages):
    stage = {"name": "League", "players": [f"P{n:02}" for n in range(16)]}
    service.organise(type="league", league={"name": "Long", "stage": [stage]})
    service.do("graphics/standings")
    overlay = pages.open(service, "overlay")
    expect(overlay.locator("#standings .row").first).to_contain_text("P00")
    expect(overlay.locator("#standings .row").first).to_contain_text("P08", timeout=15_000)


def test_the_result_waits_until_the_game_is_booked(service, pages):
    service.begin(start=at("S4", 40000, 30000, 20000, 10000))
    overlay = pages.open(service, "overlay")
    service.do("graphics/standings")
    service.enter(draw())
    service.do("graphics/result", {"on": True})
    expect(overlay.locator(".hand")).to_have_text("Game over")
    expect(overlay.locator(".place, .points, .placed")).to_have_count(0)
    service.do("book")
    expect(overlay.locator(".placed .top")).to_contain_text("+60.0")


def test_an_open_overlay_follows_the_leagues_language(demo, pages):
    overlay = pages.open(demo, "overlay")
    demo.form("edit/about", name="League", language="en")
    expect(overlay.locator("h1")).to_have_text("South 2")


def test_the_loader_file_waits_for_tenbo(service, browser, tmp_path):
    service.begin()
    (loader := tmp_path / "loader.html").write_bytes(service.get("/season/loader").content)
    service.kill()
    with browser.new_page() as page:
        page.goto(loader.as_uri())
        service.start()
        expect(page.locator(".score")).to_have_text(["25,000"] * 4)


def test_the_playing_room_sees_scores_and_no_tiles(service, pages):
    service.begin()
    room = pages.open(service, "room")
    service.enter({"type": "waits", "seat": 0, "tiles": "14m"}, riichi(0))
    expect(room.locator(".score").first).to_have_text("24,000")
    assert "1m" not in room.content()
