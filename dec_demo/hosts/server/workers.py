"""The worker processes that run simulations: at most one a core, each shared by its jobs.

One more worker reads requests with a large file. It ends when idle, to free its memory.
"""

import atexit
import itertools
import os
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from queue import SimpleQueue
from typing import Any

import psutil
from loky import cpu_count
from loky.backend import get_context

from dec_demo.hosts.server.scheduler import serve

Outcome = tuple[str, bytes]  # "result" or "error", and its pickle

KEPT_WORKERS = 2
# loky counts the cores that this process may use: in a container, fewer than the machine has.
CORES = min(cpu_count(), 8)
MOST_WORKERS = max(CORES, KEPT_WORKERS)
_IDLE_SECONDS, _READER_IDLE_SECONDS = 30.0, 120.0
_BELOW_VIEWS, _BELOW_SIMULATIONS = 12, 19  # as niceness
_MOST_TRIES = 3
_LEAN_BYTES = 100_000_000  # With every page imported, a worker holds about 80 MB.
_KILLED = "error", pickle.dumps(RuntimeError("The simulation's process was killed."))
# One heap for all of a worker's threads, so that a job reuses the memory of the last.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}

_lock = threading.RLock()
_numbers = itertools.count()
_tasks: dict[bytes, "Task"] = {}
_workers: list["_Worker"] = []
READERS: list["_Worker"] = []  # the worker for large files, while there is one


@dataclass(eq=False)
class Task:
    """A pickled job, the visitors who wait for it, and how far it has got."""

    key: bytes
    job: bytes
    urgent: bool
    pool: list["_Worker"]  # the workers that may run it
    number: int = field(default_factory=lambda: next(_numbers))
    outcome: Future[Outcome] = field(default_factory=Future)
    wanted_by: set[object] = field(default_factory=set)
    progress: float = 0.0
    running: bool = True
    tries: int = 0

    def release(self, visitor: object) -> None:
        with _lock:
            self.wanted_by.discard(visitor)
            if not self.wanted_by and self.forget():
                for worker in _workers + READERS:
                    if self.number in worker.tasks:
                        worker.outbox.put((self.number, None, False))

    def forget(self) -> bool:
        """Lets nobody else join it. False if that was so already."""
        with _lock:
            return _tasks.get(self.key) is self and _tasks.pop(self.key) is self


class _Worker:
    """A worker process, for the list `pool`, and the two threads that talk to it."""

    def __init__(self, pool: list["_Worker"]) -> None:
        self.pool = pool
        usual = KEPT_WORKERS, _IDLE_SECONDS
        self.kept, self.idle_seconds = usual if pool is _workers else (0, _READER_IDLE_SECONDS)
        # Not multiprocessing's: it would run the page script, which Streamlit makes __main__.
        context = get_context("loky")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=[theirs], env=_ENVIRONMENT, daemon=True)
        self.process.start()
        theirs.close()
        # Everyone's drags come before anyone's simulation, and that before anyone's large file.
        niceness = _BELOW_SIMULATIONS if pool is READERS else _BELOW_VIEWS
        if hasattr(os, "setpriority"):
            with suppress(OSError):  # It has died, or the server itself runs lower.
                os.setpriority(os.PRIO_PROCESS, self.process.pid, niceness)
        self.tasks: dict[int, Task] = {}
        self.outbox: SimpleQueue[tuple[int, bytes | None, bool] | None] = SimpleQueue()
        self.idle_since = time.monotonic()
        self.retiring: threading.Timer | None = None
        for loop in (self._send, self._receive):
            threading.Thread(target=loop, daemon=True).start()

    def _send(self) -> None:
        """A thread of its own, since a full pipe would hold up every view."""
        with suppress(OSError):
            while message := self.outbox.get():
                self.pipe.send(message)
                del message  # It may hold a visitor's file.

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._hear(*self.pipe.recv())
        with _lock:
            if self not in self.pool:
                return
            self.stop()  # It was killed, perhaps for want of memory.
            for task in self.tasks.values():
                if task.wanted_by and task.tries < _MOST_TRIES:
                    _assign(task)
                else:
                    task.forget()
                    task.outcome.set_result(_KILLED)

    def _hear(self, number: int, kind: str, value: Any) -> None:
        task = self.tasks[number]
        if kind == "progress":
            task.progress, task.running = value
            return
        with _lock:
            del self.tasks[number]
            task.forget()
            self.idle_since = time.monotonic()
            if not self.tasks and not self.retiring:
                self.retiring = later(self.idle_seconds, self._retire)
        task.outcome.set_result((kind, value))

    def _retire(self) -> None:
        """Gives back the memory of an idle worker that is spare, or that large jobs have grown."""
        with _lock, suppress(psutil.NoSuchProcess):
            self.retiring = None
            if self.tasks or self not in self.pool:
                return
            if (left := self.idle_since + self.idle_seconds - time.monotonic()) > 0:
                self.retiring = later(left, self._retire)
            elif len(self.pool) > self.kept:
                self.stop()
            elif psutil.Process(self.process.pid).memory_info().rss > _LEAN_BYTES:
                self.stop()
                _top_up()

    def stop(self) -> None:
        self.pool.remove(self)
        self.outbox.put(None)
        self.process.terminate()


def submit(key: bytes | None, job: bytes, visitor: object, urgent: bool) -> Task:
    """Runs the pickled `job(progress=…)` in a worker. Jobs with equal keys share one task.

    A job with no key is a large file's, and goes to the worker for those.
    """
    pool = READERS if key is None else _workers
    with _lock:
        key = key or b"%d" % next(_numbers)
        if key not in _tasks:
            _tasks[key] = Task(key, job, urgent, pool)
            _assign(_tasks[key])
        _tasks[key].wanted_by.add(visitor)
        return _tasks[key]


def _assign(task: Task) -> None:
    """To the least busy worker. A new one takes a while to start, so it is for the next job."""
    if task.pool is _workers:
        _top_up()
    elif not task.pool:
        task.pool.append(_Worker(task.pool))
    worker = min(task.pool, key=lambda worker: len(worker.tasks))
    worker.tasks[task.number] = task
    task.tries += 1
    worker.outbox.put((task.number, task.job, task.urgent))
    if (
        task.pool is _workers
        and len(_workers) < MOST_WORKERS
        and all(worker.tasks for worker in _workers)
    ):
        _workers.append(_Worker(_workers))


def _top_up() -> None:
    """Starts workers until there are `KEPT_WORKERS`."""
    with _lock:
        _workers.extend(_Worker(_workers) for _ in range(KEPT_WORKERS - len(_workers)))


def later(seconds: float, function: Callable[..., None], *args: Any) -> threading.Timer:
    """Calls `function(*args)` after `seconds`, on a thread that does not delay an exit."""
    timer = threading.Timer(seconds, function, args)
    timer.daemon = True
    timer.start()
    return timer


@cache
def start_soon() -> None:
    """Starts workers once the first screen is up, so that no simulation waits for them."""
    atexit.register(stop)
    atexit.register(later(3, _top_up).cancel)


def stop() -> None:
    """Ends every worker. Their jobs never finish."""
    with _lock:
        for worker in _workers + READERS:
            worker.stop()
        _tasks.clear()
