"""The serving process and the pages over 10,000 entries, with clients that come and go."""

from itertools import count

import psutil

from tests.benchmarks.timing import report, start_to
from tests.browser.pages import Pages
from tests.programs import chromium
from tests.service import Service
from tests.table import random_game, ron

MARKS = (1000, 2500, 5000, 7500, 10_000)
KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.line = this; }
}"""


def resident(service):
    return f"{psutil.Process(service.process.pid).memory_info().rss / 2**20:.1f} MB"


def heap(page):
    page.wait_for_selector("body.connected", state="attached")
    page.wait_for_timeout(2000)  # until it has drawn all that it was sent
    session = page.context.new_cdp_session(page)
    for _ in range(2):  # the second frees the nodes that the first let go of
        session.send("HeapProfiler.collectGarbage")
    megabytes = session.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    return f"{megabytes:.1f} MB, {session.send('Memory.getDOMCounters')['nodes']:,}"


def come_and_go(service, entries, pages=()):
    if entries % 10 == 0:
        service.bare_socket(page=("overlay", "commentary", None)[entries % 3]).close()
    for page in pages if entries % 100 == 50 else ():
        page.evaluate("line.close()")


def games(service, pages):
    """As each begins, its number and the entries so far."""
    entries = 0
    for seed in count():
        yield service.begin(players=[f"P{(seed + n) % 8}" for n in range(4)])["number"], entries
        for event, _ in random_game(seed):
            service.enter(event)
            come_and_go(service, entries := entries + 1, pages)


def in_one_game(folder):
    """A win and its undo by turns, which leave the service no result to keep."""
    with Service(folder, "demo") as demo:
        for entries in range(1, MARKS[-1] + 1):
            demo.enter(ron(2, 0, value=3900)) if entries % 2 else demo.do("undo")
            come_and_go(demo, entries)
            if entries in MARKS:
                yield resident(demo)


def run(folder):
    with Service(folder / "season") as service, chromium() as browser:
        service.do("graphics/standings")
        names = "overlay", "console", "commentary"
        pages = [Pages(browser).open(service, name) for name in names]
        for page in pages:
            page.add_init_script(KEEP_THE_SOCKET)
            page.reload()
        played, readings = games(service, pages), []
        for mark in MARKS:
            number = next(number for number, entries in played if entries >= mark)
            readings.append([f"{mark:,}", str(number - 1), resident(service), *map(heap, pages)])
    times = [start_to("/overlay", folder / "season") for _ in range(5)]
    report(f"Start to the overlay, after {MARKS[-1]:,} entries", times)
    for name, *own in zip(("Entries", "Games", "service", *names), *readings, strict=True):
        print(f"| {name} | {' | '.join(own)} |")
    print(f"| service, in one game | {' | '.join(in_one_game(folder / 'game'))} |")
