"""Reading a hand: by itself, from the command, from the console's key, and beside the scores."""

import json
from contextlib import ExitStack
from statistics import median
from threading import Event, Thread

from tests.benchmarks.push import Crowd
from tests.benchmarks.screens import NOW, PRESSED
from tests.benchmarks.timing import report, timed
from tests.browser.pages import Pages
from tests.hands import picture, png, video
from tests.obs.studio import Studio
from tests.programs import chromium
from tests.service import Service, tenbo
from vision import hands, pictures, reading

HAND = "234m406p78s99s - 6s - 7z* 77z"
BOX = (0.2, 0.7, 0.8, 0.86)
PROPOSED = f"""new MutationObserver(() => {{
    if (document.querySelector('.field-hand img')) window.changed ??= {NOW}
}}).observe(document.body, {{ subtree: true, childList: true }})"""


def key_to_proposal(console):
    console.press("Escape 2t")
    console.page.evaluate("window.changed = null")
    console.page.keyboard.press("x")
    console.page.wait_for_function("() => window.changed")
    return console.page.evaluate("window.changed - window.pressed")


def run(folder):
    frame = picture(HAND, size=(1920, 1080), at=(500, 800))
    for name, shown in (("a cropped hand", picture(HAND)), ("a whole 1080p frame", frame)):
        image = pictures.from_pillow(shown)
        times = [timed(lambda own=image: hands.named(reading.read_row(own))) for _ in range(31)]
        report(f"Reading {name}", times[1:])
    frame.save(still := folder / "frame.png")
    report("`tenbo recognise` on one frame", [timed(tenbo, "recognise", still) for _ in range(3)])

    with ExitStack() as stack:
        demo, studio = stack.enter_context(Service(folder / "data", "demo")), Studio(folder / "obs")
        stack.callback(studio.close)
        console = Pages(stack.enter_context(chromium())).console(demo)
        console.page.evaluate(f"{PRESSED}; {PROPOSED}")

        def time_the_key(name, source):
            demo.configure(regions=[{"seat": 1, "source": source, "box": BOX}])
            report(
                f"Key to the proposal, from {name}",
                [key_to_proposal(console) for _ in range(16)][1:],
            )

        time_the_key("a 1080p video", video(folder / "table.avi", frame))
        studio.start()
        own = {"sceneName": "Scene", "inputName": "Table", "inputSettings": {"file": str(still)}}
        studio.call("CreateInput", inputKind="image_source", **own)
        demo.configure(obs=studio.settings)
        time_the_key("a 1080p source in OBS", {"kind": "obs", "name": "Table"})
        demo.configure(regions=[])
        studio.kill()
        console.page.close()

        def keep_reading():
            draft = {"draft": json.dumps({"form": {"mode": "win", "seat": 1}})}
            while not done.is_set():
                demo.request(
                    "POST", "/console/camera", data=draft, files={"photo": still.read_bytes()}
                )

        crowd, done = Crowd(stack, demo, 10, page="overlay"), Event()
        alone = [crowd.enter() for _ in range(100)]
        (reader := Thread(target=keep_reading)).start()
        beside = [crowd.enter() for _ in range(100)]
        done.set()
        reader.join()
        report(
            "Entry to the last of 10 overlays, while reading",
            beside,
            f"{median(beside) / median(alone):.2f}× that with the camera idle",
        )
        every = png(picture("123456789m", "123456789p", "123456789s", "1234567z"))
        report(
            "Learning a set", [timed(demo.form, "camera/tiles", {"photo": every}) for _ in range(3)]
        )
