"""What large uploads cost the other visitors, and whether the server's memory comes back."""

import argparse
import base64
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import psutil

from benchmarks.classroom import SLUGS, Times, planned, room_times, warm
from benchmarks.harness import serving_a_room
from benchmarks.visitor import Connection

VISITORS, CHANGES, UPLOADERS, ALL_UPLOADS = 60, 10, 3, 30


def _upload(seed: int) -> bytes:
    """A request for the first picture of a table of 30 MB."""
    rng = np.random.default_rng(seed)
    rows = [",".join(f"{cell:.12f}" for cell in row) for row in rng.random((1000, 20))]
    table = "\n".join([",".join(f"arm {n}" for n in range(20)), *rows * 100])
    file = {"tag": "a", "name": "table.csv", "data": base64.b64encode(table.encode()).decode()}
    request = {"page": "data", "link": "show=file&file=a", "file": file, "preview": True}
    return json.dumps(request).encode()


def _p95(times: Times) -> float:
    """Of all the changes, in milliseconds."""
    return 1000 * float(np.percentile(np.concatenate(list(times.values())), 95))


def _megabytes(pid: int) -> float:
    """The resident memory of a server and its workers."""
    server = psutil.Process(pid)
    return sum(p.memory_info().rss for p in (server, *server.children(recursive=True))) / 1e6


def main() -> None:
    """Runs a room by itself and then beside uploads, and leaves the server idle."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--idle", type=float, default=5, metavar="MINUTES")
    idle = parser.parse_args().idle
    # The second room is on the same pages, with other walks, so that it finds nothing cached.
    numbers = [range(first, first + VISITORS) for first in (0, VISITORS * len(SLUGS))]
    usual, beside = ([planned(n, CHANGES) for n in room] for room in numbers)
    bodies, done = [_upload(seed) for seed in range(UPLOADERS)], threading.Event()

    def keep_uploading(body: bytes) -> int:
        sent = 0
        while not done.is_set() or sent < ALL_UPLOADS / UPLOADERS:
            with closing(Connection(address)) as connection:
                assert b"100,000 rows" in connection.post(body)
            sent += 1
        return sent

    with serving_a_room() as (address, process), ThreadPoolExecutor(UPLOADERS) as pool:
        warm(address)
        time.sleep(15)  # The server computes its opening scenes.
        before = _megabytes(process.pid)
        alone = _p95(room_times(address, usual))
        uploads = pool.map(keep_uploading, bodies)
        try:
            disturbed = _p95(room_times(address, beside))
        finally:
            done.set()
        print(f"{VISITORS} visitors' p95: {alone:.0f} ms, and {disturbed:.0f} ms beside uploads.")
        count = sum(uploads)
        after = _megabytes(process.pid)
        print(f"Memory: {before:.0f} MB at first, {after:.0f} after {count} uploads,")
        time.sleep(60 * idle)
        print(f"and {_megabytes(process.pid):.0f} after {idle:g} idle minutes.")


if __name__ == "__main__":
    main()
