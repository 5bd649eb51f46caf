"""From an entry to the last client, beside the bare server, taking turns."""

import http.client
import json
import sys
import time
from contextlib import ExitStack, closing
from statistics import median

from tests.benchmarks.timing import report, timed
from tests.service import OPERATOR, Service
from tests.table import ron

BARE = (sys.executable, "-m", "tests.benchmarks.bare_server")
PAUSE_S = 0.03


class Crowd:
    """Plain websockets, read in turn, so that the clients cost next to nothing themselves."""

    def __init__(self, stack, service, count, **auth):
        self.service, self.sent = service, 0
        self.sockets = [service.bare_socket(**auth) for _ in range(count)]
        for socket in self.sockets:
            stack.callback(socket.shutdown)

    def enter(self):
        """A win and its undo by turns, so that every entry changes the scores."""
        self.sent += 1
        route, body = "undo", {}
        if self.sent % 2:
            route, body = (
                "events",
                {"id": f"{id(self)}-{self.sent}", "event": ron(2, 0, value=3900)},
            )
        with closing(http.client.HTTPConnection("127.0.0.1", self.service.port)) as line:
            headers = {"Authorization": f"Bearer {OPERATOR}"}

            def send_and_receive():
                line.request("POST", f"/api/tables/1/{route}", json.dumps(body).encode(), headers)
                for socket in self.sockets:
                    while '"scores"' not in (message := socket.recv()):
                        if message == "2":
                            socket.send("3")

            took = timed(send_and_receive)
            assert line.getresponse().status == 200
        time.sleep(PAUSE_S)
        return took


def run(folder):
    for count, entries, page in ((10, 300, None), (10, 300, "overlay"), (200, 100, "overlay")):
        with ExitStack() as stack:
            tenbo = stack.enter_context(Service(folder / f"tenbo-{count}-{page}", "demo"))
            bare = stack.enter_context(Service(folder / f"bare-{count}-{page}", program=BARE))
            tenbo.do("graphics/standings")
            crowds = Crowd(stack, tenbo, count, page=page), Crowd(stack, bare, count)
            ours, theirs = zip(*([c.enter() for c in crowds] for _ in range(entries)), strict=True)
        ratio = f"{median(ours) / median(theirs):.2f}× the bare server's {median(theirs):.2f}"
        report(f"Entry to the last of {count} {'overlays' if page else 'API clients'}", ours, ratio)
