"""Visitors on loopback, each changing something every two seconds, beside a stock page."""

import argparse
import re
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.browser import stock_times
from benchmarks.harness import launch, serving_a_room
from benchmarks.moves import Json
from benchmarks.visitor import Connection, change, walk
from dec_demo.views import contents

PERIOD = 2.0
SLUGS = [
    slug
    for slug, entry in contents.ENTRIES.items()
    if slug != "reference" and entry.group != contents.TEACH  # the pages that a room plays with
]
LONG = "scenario=finite&rounds=5000&runs=200&n=32&seed={}"

Times = dict[str, list[float]]


def planned(number: int, changes: int) -> list[Json]:
    """The requests of visitor `number`, who keeps to one page."""
    return list(walk(SLUGS[number % len(SLUGS)], number, changes))


def _visit(address: str, number: int, plan: list[Json], times: Times) -> None:
    """One visitor. As in the browser, a change calls off the rest of the last."""
    slug = SLUGS[number % len(SLUGS)]
    arrival, pause = PERIOD * np.random.default_rng(number).random(2)
    time.sleep(3 * arrival)
    with closing(Connection(address)) as connection:
        connection.change({"page": slug})
        due = time.monotonic() + pause
        for request in plan:
            time.sleep(max(0, due - time.monotonic()))
            due = time.monotonic() + PERIOD
            times[slug].append(connection.change(request, partial(_before, due)))


def _before(moment: float) -> bool:
    """Whether the monotonic clock has yet to reach `moment`."""
    return time.monotonic() < moment


def warm(address: str) -> None:
    """Opens every page, several at once so as to reach every process, and lets them settle."""
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda slug: change(address, {"page": slug}), 2 * SLUGS))
    time.sleep(6)  # The workers start, and the server warms its openings.


def room_times(address: str, plans: list[list[Json]]) -> Times:
    """Runs a visitor for each plan at once. Returns seconds to first pictures, by page."""
    times: Times = defaultdict(list)
    with ThreadPoolExecutor(len(plans)) as pool:
        list(pool.map(lambda n: _visit(address, n, plans[n], times), range(len(plans))))
    return times


def _report(room: Times, stock: float) -> None:
    """Prints each page's times beside `stock`, the stock page's p95 in milliseconds."""
    print("| Page | First picture, p50 / p95 ms | p95 over stock's | Changes, all answered |")
    print("|---|---|---|---|")
    for slug in SLUGS:
        p50, p95 = 1000 * np.percentile(room[slug], [50, 95])
        print(f"| {slug} | {p50:.0f} / {p95:.0f} | {p95 / stock:.2f} | {len(room[slug])} |")


def _beside_long_jobs(address: str) -> None:
    """Prints the time of a short race alone, and beside three long ones."""

    def race(seed: int) -> float:
        started = time.perf_counter()
        change(address, {"page": "bandit", "link": f"seed={seed}"})
        return time.perf_counter() - started

    alone, wanted = race(101), [True]
    with ThreadPoolExecutor(3) as pool:
        for seed in range(3):
            pool.submit(
                change, address, {"page": "lab", "link": LONG.format(seed)}, lambda: wanted[0]
            )
        time.sleep(6)
        beside, wanted[0] = race(102), False
    print(f"\nA whole new race: {alone:.2f} s alone, {beside:.2f} s beside three long ones.")


def _megabytes(pid: int) -> str:
    """The resident memory of a server and of its workers, as two table cells."""
    server = psutil.Process(pid)
    workers = sum(child.memory_info().rss for child in server.children(recursive=True))
    return f"{server.memory_info().rss / 1e6:.0f} | {workers / 1e6:.0f}"


def _reseeded(request: Json, lap: int) -> Json:
    """`request` with another seed for each `lap`."""
    return request | {"link": re.sub(r"(?<=seed=)\d+", str(1000 + lap), request["link"])}


def _soak(address: str, pid: int, plans: list[list[Json]], minutes: int) -> None:
    """The same walks again and again, each time with new seeds, so that the cache keeps filling."""
    longer = [
        [_reseeded(plan[i % len(plan)], i // len(plan)) for i in range(int(60 * minutes / PERIOD))]
        for plan in plans
    ]
    print("\n| Minute | Server, MB | Workers, MB |\n|---|---|---|")
    with ThreadPoolExecutor(1) as pool:
        room = pool.submit(room_times, address, longer)
        for minute in range(minutes):
            time.sleep(60)
            print(f"| {minute + 1} | {_megabytes(pid)} |", flush=True)
    time.sleep(60)
    print(f"| a minute after | {_megabytes(pid)} |")
    print(f"\n{sum(map(len, room.result().values())):,} changes, all answered.")


def main(arguments: list[str] | None = None) -> None:
    """Runs the rooms that `arguments` ask for."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--visitors", type=int, nargs="+", default=[200], choices=range(1, 241), metavar="N")
    add("--changes", type=int, default=20, choices=range(1, 301), metavar="N")
    add("--soak", type=int, default=0, choices=range(61), metavar="MINUTES")
    add("--runs", type=int, default=1, choices=range(1, 10), metavar="N")
    options = parser.parse_args(arguments)
    with ProcessPoolExecutor() as pool:
        plans = list(
            pool.map(partial(planned, changes=options.changes), range(max(options.visitors)))
        )
    with sync_playwright() as playwright:
        stock = float(np.percentile(stock_times(launch(playwright)), 95))
    print(f"Stock page, for a lone visitor: p95 {stock:.0f} ms.")
    for run, visitors in enumerate(options.visitors * options.runs):
        # A server each, so that none finds another's results in the cache.
        with serving_a_room() as (address, process):
            warm(address)
            print(f"\n{visitors} visitors:\n")
            _report(room_times(address, plans[:visitors]), stock)
            if run == 0:
                _beside_long_jobs(address)
                if options.soak:
                    _soak(address, process.pid, plans[:visitors], options.soak)


if __name__ == "__main__":
    main()
