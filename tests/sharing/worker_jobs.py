"""Jobs for the executor's tests. A worker imports a job's module, so this one imports little."""

import os
import time


def stamp(progress):
    time.sleep(0.2)
    return time.time_ns()


def wait_for(path, progress):
    """Reports until `path` exists, having left its process's id beside it."""
    path.with_suffix(".pid").write_text(str(os.getpid()))
    while not path.exists():
        progress(0.5)
        time.sleep(0.01)
    return os.getpid()


def fail(progress):
    raise ValueError("as it should")


def die(progress):
    os._exit(1)


def process_id(progress):
    return os.getpid()
