"""The serving process and the pages over 10,000 entries, with clients that come and go."""

from itertools import count

import psutil

from tests.browser.pages import Pages
from tests.programs import chromium
from tests.service import Service
from tests.table import random_game

MARKS = (1000, 5000, 10_000)


def heap(page):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    megabytes = session.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    return f"{megabytes:.1f} MB, {session.send('Memory.getDOMCounters')['nodes']} nodes"


def entries(service):
    for seed in count():
        service.begin(players=[f"P{(seed + n) % 8}" for n in range(4)])
        for event, _ in random_game(seed):
            yield service.enter(event)


def run(folder):
    with Service(folder) as service, chromium() as browser:
        pages, process = Pages(browser), psutil.Process(service.process.pid)
        service.do("graphics/standings")
        opened = {name: pages.open(service, name) for name in ("overlay", "commentary", "console")}
        readings = {name: [] for name in ("service", *opened)}
        for number, state in enumerate(entries(service), 1):
            if number % 10 == 0:
                service.bare_socket(page=("overlay", "commentary", None)[number % 3]).close()
            if number % 100 == 0:
                opened["console"].wait_for_timeout(1)  # lets Playwright drain what it has been told
            if number in MARKS:
                megabytes = process.memory_info().rss / 2**20
                readings["service"].append(f"{megabytes:.0f} MB at game {state['number']}")
                for name, page in opened.items():
                    readings[name].append(heap(page))
            if number == MARKS[-1]:
                break
    for name, own in readings.items():
        print(
            f"| Memory of the {name} after 1,000, 5,000 and 10,000 entries | | | {'; '.join(own)} |"
        )
