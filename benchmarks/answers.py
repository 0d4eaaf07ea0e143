"""The server's CPU time for one change on each quick page, and the most drags that it answers."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.classroom import SLUGS, planned, warm
from benchmarks.harness import ROOT, serving, serving_a_room
from benchmarks.visitor import Connection

QUICK = ("lesson", "game", "price", "order", "regret", "errors", "infinite", "graphs", "exercises")
VISITORS, CHANGES = 200, 20  # those of benchmarks/classroom.py
DRAGGING, DRAG_SECONDS = 24, 6


def _seconds(server: psutil.Process) -> float:
    """The CPU time that the server has used, without that of its workers' simulations."""
    seconds = sum(server.cpu_times()[:2])
    for child in server.children():
        with suppress(psutil.NoSuchProcess):  # An idle worker has ended.
            if "loky" not in " ".join(child.cmdline()):
                seconds += sum(child.cpu_times()[:2])
    return float(seconds)


def _drags_a_second(address: str, seed: int) -> float:
    """Answers a second, while visitors on four pages all drag f̂ without a pause."""
    end = time.monotonic() + DRAG_SECONDS

    def drag(visitor: int) -> int:
        slug = ("game", "price", "order", "errors")[visitor % 4]
        rng, answers = random.Random(f"{seed} {visitor}"), 0
        with closing(Connection(address)) as connection:
            while time.monotonic() < end:
                edit = {"set": {"f_hat": [rng.random(), 0.5, 0.9]}}
                connection.change({"page": slug, "edits": [edit], "draft": True})
                answers += 1
        return answers

    with ThreadPoolExecutor(DRAGGING) as pool:
        return sum(pool.map(drag, range(DRAGGING))) / DRAG_SECONDS


def main(arguments: list[str] | None = None) -> None:
    """Prints the mean time of a change on each page, for this checkout and any other."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another checkout")
    parser.add_argument("--classroom", action="store_true", help="with a process for each core")
    options = parser.parse_args(arguments)
    other, start = options.beside, serving_a_room if options.classroom else serving
    roots = [ROOT, *([other.resolve()] if other else [])]
    numbers = [n for n in range(VISITORS) if SLUGS[n % len(SLUGS)] in QUICK]
    with ProcessPoolExecutor() as pool:
        plans = dict(
            zip(numbers, pool.map(partial(planned, changes=CHANGES), numbers), strict=True)
        )
    with ExitStack() as running:
        servers = [
            running.enter_context(start(root=root, env={"PYTHONPATH": str(root)})) for root in roots
        ]
        for address, _ in servers:
            warm(address)
        while psutil.cpu_percent(2) > 15:  # The servers compute their opening scenes.
            time.sleep(1)
        print(f"| Page | ms |{' The other, ms | Ratio |' * bool(other)}")
        print("|---|" + "---:|" * (3 if other else 1))
        rows = {}
        for slug in QUICK:
            walks = [plan for n, plan in plans.items() if SLUGS[n % len(SLUGS)] == slug]
            before = [_seconds(psutil.Process(process.pid)) for _, process in servers]
            for plan in walks:  # in turns, so that both meet the same machine
                for address, _ in servers:
                    with closing(Connection(address)) as connection:
                        for request in plan:
                            connection.change(request)
            after = [_seconds(psutil.Process(process.pid)) for _, process in servers]
            pairs = zip(before, after, strict=True)
            rows[slug] = [1000 * (end - start) / (CHANGES * len(walks)) for start, end in pairs]
        rows["mean"] = [statistics.mean(column) for column in zip(*rows.values(), strict=True)]
        for name, (ours, *theirs) in rows.items():
            beside = "".join(f" {ms:.1f} | {ours / ms:.2f} |" for ms in theirs)
            print(f"| {name} | {ours:.1f} |{beside}")
        turns = [[_drags_a_second(address, seed) for address, _ in servers] for seed in range(3)]
        rates = ", beside ".join(f"{statistics.median(r):.0f}" for r in zip(*turns, strict=True))
        print(f"\nAnswers a second while {DRAGGING} visitors drag: {rates}.")


if __name__ == "__main__":
    main()
