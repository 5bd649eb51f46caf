import time
from statistics import median, quantiles

from tests.service import Service


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def start_to(page, folder, *arguments):
    start = time.perf_counter()
    with Service(folder, *arguments) as service:
        service.get(page).raise_for_status()
        return (time.perf_counter() - start) * 1000


def report(name, times, beside=""):
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(f"| {name} | {median(times):.2f} | {p99:.2f} | {beside} |", flush=True)
