"""What the operator feels, in Chromium."""

from tests.benchmarks.timing import report, start_to
from tests.browser.pages import Pages
from tests.programs import chromium
from tests.service import Service

NOW = "performance.timeOrigin + performance.now()"
PRESSED = f"addEventListener('keydown', () => {{ window.pressed = {NOW} }}, true)"


def changed(selector):
    return f"""new MutationObserver(() => {{ window.changed ??= {NOW} }}).observe(
        document.querySelector('{selector}'),
        {{ subtree: true, childList: true, characterData: true }})"""


def press(console, key, watcher):
    watcher.evaluate("window.changed = null")
    console.page.keyboard.press(key)
    console.page.wait_for_timeout(150)
    console.settle()
    return watcher.evaluate("window.changed") - console.page.evaluate("window.pressed")


def run(folder):
    with Service(folder / "screens", "demo") as demo, chromium() as browser:
        pages = Pages(browser)
        console, overlay = pages.console(demo), pages.open(demo, "overlay")
        console.page.evaluate(f"{PRESSED}; {changed('#entry')}")
        overlay.evaluate(changed("#scores"))
        typing, airing = [], []
        for _ in range(40):
            typing += [press(console, key, console.page) for key in "31m"]
            airing += [press(console, key, overlay) for key in ("Enter", "z")]
    report("Key to the redrawn console", typing)
    report("Key to the changed overlay", airing)
    report(
        "Start to first page, after a kill",
        [start_to("/overlay", folder / "screens", "demo") for _ in range(7)],
    )
