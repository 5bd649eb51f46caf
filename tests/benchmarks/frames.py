"""What the overlay costs the machine that draws it, in Chromium at 1920×1080."""

import time
from itertools import pairwise

from tests.benchmarks.timing import report
from tests.browser.pages import Pages
from tests.browser.scenes import PINFU, only
from tests.programs import chromium
from tests.service import Service
from tests.table import riichi, tsumo

IDLE_S = 20
RECORD = """() => {
  const frames = (window.frames_ = []);
  const tick = (at) => frames.push(at) && frames === window.frames_ && requestAnimationFrame(tick);
  requestAnimationFrame(tick);
}"""


def gaps(overlay, name, act):
    """Each motion is shown once before it is timed, as in any show but its first minute."""
    found = []
    for _ in range(4):
        overlay.evaluate(RECORD)
        undo = act()
        time.sleep(1.2)
        frames = overlay.evaluate("(() => { const all = frames_; frames_ = null; return all })()")
        found.append([later - earlier for earlier, later in pairwise(frames)])
        undo()
        time.sleep(0.5)
    timed = [gap for own in found[1:] for gap in own]
    report(f"A frame while {name}", timed, f"{1000 * len(timed) / sum(timed):.1f} frames a second")


def run(folder):
    with Service(folder, "demo") as demo, chromium() as browser:
        overlay = Pages(browser).open(demo, "overlay")

        def entered(event):
            demo.enter(event)
            return lambda: demo.do("undo")

        def switched(name):
            demo.do(f"graphics/{name}")
            return lambda: demo.do(f"graphics/{name}")

        gaps(overlay, "riichi is called", lambda: entered(riichi(2)))
        gaps(overlay, "a win comes on", lambda: entered(tsumo(2, hand=PINFU)))
        gaps(overlay, "the full standings come on", lambda: switched("standings_full"))
        demo.configure(automatic=[])
        only(demo, "scores", "standings", "conditions")
        gaps(overlay, "scores count and rows slide", lambda: entered(tsumo(3, limit="baiman")))

        def busy():
            processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
            return sum(process["cpuTime"] for process in processes["processInfo"])

        time.sleep(8)
        before = busy()
        time.sleep(IDLE_S)
        print(
            f"| An idle overlay | | | {(busy() - before) / IDLE_S:.2%} of a core, all of Chromium |"
        )
