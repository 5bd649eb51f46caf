"""A season of 7,000 games, beside an empty one."""

import random
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.push import Crowd
from tests.benchmarks.stakes import command
from tests.benchmarks.timing import report, start_to, timed
from tests.service import Service

NAMES = [f"選手{number}" for number in range(40)]


def results(games):
    rng, lines = random.Random(games), ["stage,date,game,player,score"]
    for game in range(games):
        three = [rng.randint(50, 400) * 100 for _ in range(3)]
        for name, score in zip(rng.sample(NAMES, 4), (*three, 100_000 - sum(three)), strict=True):
            day = f"{2000 + game // 280}-{game // 28 % 10 + 1}-{game % 28 + 1}"
            lines.append(f"S{game // 700},{day},1,{name},{score}")
    return "\n".join(lines).encode()


def run(folder):
    for games in (700, 7000):
        (path := folder / f"{games}.csv").write_bytes(results(games))
        report(
            f"`tenbo standings` on {games:,} games",
            [timed(command, "standings", path) for _ in range(3)],
        )

    files, times = {"file": ("results.csv", path.read_bytes())}, []
    for number in range(3):
        with Service(folder / f"large-{number}") as large:
            times.append(timed(lambda: large.form("import", files, action="import")["next"]))
    report("Importing 7,000 games in the browser", times)

    report(
        "Start to the console, on 7,000 games",
        [start_to("/console", folder / "large-0") for _ in range(5)],
    )

    with ExitStack() as stack:
        large, empty = (
            stack.enter_context(Service(folder / name)) for name in ("large-0", "empty")
        )
        crowds = []
        for service in (large, empty):
            service.begin(players=NAMES[:4])
            service.do("graphics/standings")
            crowds.append(Crowd(stack, service, 10, page="overlay"))
        ours, theirs = zip(*([crowd.enter() for crowd in crowds] for _ in range(200)), strict=True)
        report(
            "Entry to the last of 10 overlays, on 7,000 games",
            ours,
            f"{median(ours) / median(theirs):.2f}× an empty season's",
        )
        for path in (
            "",
            "/statistics",
            "/export/results.csv",
            "/export/results.xlsx",
            "/export/backup.json",
            "/export/site.zip",
        ):
            report(
                f"`/season{path}`, on 7,000 games",
                [
                    timed(lambda p=path: large.get(f"/season{p}").raise_for_status())
                    for _ in range(2)
                ],
            )
