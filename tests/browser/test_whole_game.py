from playwright.sync_api import expect

# The keys of each hand, the hand that follows, and the scores after it.
GAME = [
    ("2r 23 39 Enter", "East 2", (25000, 28900, 21100, 25000)),
    ("1r d 2 Enter", "East 2", (25500, 30400, 19600, 23500)),
    ("2t 20 Enter", "East 2", (23400, 37700, 17500, 21400)),
    ("3t m Enter", "East 3", (21200, 33500, 26100, 19200)),
    ("4r 14 g f240 Enter", "East 4", (23800, 33500, 26100, 16600)),
    ("x c2 Enter", "East 4", (23800, 33500, 26100, 16600)),
    ("d Enter", "South 1", (23800, 33500, 26100, 16600)),
    ("41 12000 Enter", "South 2", (11500, 33500, 26100, 28900)),
    ("1t 13 Enter", "South 3", (16700, 30900, 24800, 27600)),
    ("42 10 Enter", "South 4", (16700, 29900, 24800, 28600)),
    ("3r d Enter", "Game over", (15700, 29900, 26800, 27600)),
]


def test_a_whole_game_by_keyboard_is_followed_booked_and_kept(service, pages):
    console = pages.console(service)
    overlay, desk = pages.open(service, "overlay"), pages.open(service, "commentary")
    for wind, name in zip(
        ("East", "South", "West", "North"), ("Aki", "Ben", "Chie", "Dan"), strict=True
    ):
        console.page.get_by_label(wind).fill(name)
    console.press("Enter")

    for keys, hand, scores in GAME:
        console.press(keys)
        service.do("graphics/win", {"on": False})  # its card keeps the last round on air
        for page in (overlay.locator("#scores"), desk.locator("#table")):
            expect(page.locator("h1")).to_contain_text(hand)
            expect(page.locator(".score")).to_have_text([f"{score:,}" for score in scores])
        assert not console.overflows()

    console.press("b 2341 Enter")
    service.restart()
    console.press("1r")
    expect(overlay.locator(".plate .name")).to_have_text(["Ben", "Chie", "Dan", "Aki"])
    expect(overlay.locator(".plate .score").first).to_have_text("24,000")
    expect(desk.locator("#standings")).to_contain_text("Ben −20.0 Chombo")
    booked = service.get("/api/standings").json()["stages"][0]["rows"]
    totals = {row["player"]: row["points"] for row in booked}
    assert totals == {"Ben": 29.9, "Dan": 7.6, "Chie": -13.2, "Aki": -44.3}


def test_the_demo_plays_out_into_the_semifinal_standings(demo, pages):
    console, desk = pages.console(demo, locale="ja"), pages.open(demo, "commentary", locale="ja")
    expect(pages.open(demo, "overlay").locator("#scores .made-up")).to_have_text("デモ：架空の対局")
    console.press("d Enter d Enter 41 h")
    expect(console.preview).to_contain_text("石井一馬 6位→2位 （決勝圏内へ）")
    console.press("Escape d Enter b")
    row = desk.locator("#standings tr", has_text="飯田雅貴")
    expect(row).to_contain_text("＋52.5")
    expect(row).to_contain_text("1/8")
    console.press("1256 Enter")
    expect(console.page.locator("#header")).to_contain_text("準決勝 第8戦")
