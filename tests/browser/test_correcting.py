from playwright.sync_api import expect

from tests.table import at, draw, ron


def correct(console, line):
    console.log.filter(has_text=line).get_by_role("button").click()
    console.settle()


def test_east_2_is_corrected_from_south_3(service, pages):
    wins = [ron(1, 2, value=1000), ron(0, 2, value=3900), *[draw()] * 3, ron(3, 0, value=2000)]
    service.begin(events=wins)
    console, overlay = pages.console(service), pages.open(service, "overlay")
    expect(overlay.locator("h1")).to_have_text("South 3")
    correct(console, "East 2")
    console.press("52")
    expect(console.preview).to_contain_text("A 26,000 → 27,300")
    expect(overlay.locator(".score").first).to_have_text("26,000")
    console.press("Enter")
    expect(overlay.locator(".score")).to_have_text(["27,300", "26,000", "18,800", "27,900"])
    expect(console.log.filter(has_text="East 2")).to_contain_text("Corrected at")
    console.press("z")
    expect(overlay.locator(".score").first).to_have_text("26,000")
    console.press("Control+y")
    expect(overlay.locator(".score").first).to_have_text("27,300")


def test_a_later_entry_is_named_and_mended_in_the_same_correction(service, pages):
    before = service.begin(events=[draw(1)])
    console = pages.console(service)
    console.press("ArrowUp Shift+I 3r")
    expect(console.preview).to_contain_text("East 1 Draw, tenpai: B: C is in riichi")
    console.press("Shift+Enter Enter")
    after = service.state()
    assert after["game"]["scores"] == [23500, 26500, 25500, 23500]
    assert after["revision"] == before["revision"] + 1


def test_an_earlier_booked_game_is_corrected_while_another_is_in_play(service, pages):
    service.begin(start=at("S4"), events=[ron(1, 2, value=8000)])
    playing = service.begin()["game"]
    console = pages.console(service)
    console.press("xg1 ArrowUp Shift+E 42 h")
    expect(console.preview).to_contain_text("would be left unfinished")
    console.press("Shift+Enter d Enter Escape")
    assert service.get("/api/games/1").json()["game"]["scores"] == [25000, 7000, 25000, 43000]
    expect(console.page.locator("h1")).to_have_text("East 1")
    assert service.state()["game"] == playing


def test_the_seating_is_fixed_by_keyboard(service, pages):
    service.begin(events=[ron(1, 2, limit="mangan")])
    pages.console(service).press("xs 2134 Enter")
    state = service.state()
    assert (state["players"][0], state["game"]["scores"][0]) == ("B", 37000)
