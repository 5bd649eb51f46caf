"""A broadcaster's own colours, styles and templates."""

from playwright.sync_api import expect

from tests.service import eventually


def test_a_theme_set_in_the_browser_reaches_the_open_overlay(service, pages):
    service.begin()
    overlay, page = pages.open(service, "overlay"), pages.open(service, "season/broadcast")
    page.get_by_label("Seat 1").fill("#112233")
    page.locator("form", has_text="Theme").get_by_role("button", name="Save").click()
    expect(overlay.locator("#plate-0")).to_have_css("border-left-color", "rgb(17, 34, 51)")


def test_a_broadcasters_files_override_and_their_errors_stay_off_air(service, pages):
    def write(name, text):
        (path := service.folder / "theme" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8-sig")

    service.begin()
    overlay = pages.open(service, "overlay")
    write("assets/graphics/scores.css", ".own { color: rgb(1, 2, 3) }")
    write("templates/graphics/scores.html", "<p class='own'>{{ view.players[0].score }}</p>")
    expect(overlay.locator(".own")).to_have_css("color", "rgb(1, 2, 3)")
    write("templates/graphics/scores.html", "<p>\n{{ view.mistake }}</p>")
    write("assets/graphics/scores.css", ".plate {\n color red }")
    expect(overlay.locator(".plate .score")).to_have_text(["25,000"] * 4)
    assert "mistake" not in overlay.content()
    eventually(lambda: "templates/graphics/scores.html: 2: " in service.console())
    eventually(lambda: "assets/graphics/scores.css: Line 2" in service.console())
