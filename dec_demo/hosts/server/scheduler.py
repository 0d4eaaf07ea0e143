"""Inside a worker process: which of its jobs runs now.

Each job has a thread, and all but one are paused where they last reported progress. The job that
has run least goes first, so a short job gets ahead of long ones without anyone guessing its length.
"""

import math
import pickle
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from dec_demo.hosts.server.memory import trim_regularly

MOST_BEGUN = 3  # Paused jobs keep their memory. Urgent ones may begin as many again.
_TICK_SECONDS = 0.05
_FIRST_SLICE_SECONDS, _SLICE_GROWTH = 0.2, 4


class Abandoned(BaseException):
    """Nobody wants this job's result. It is no Exception, so that no view reports it as a fault."""


@dataclass(eq=False)
class _Job:
    """A job in this worker, and how long it has run."""

    number: int
    work: Callable[..., Any]
    urgent: bool  # its visitor has no picture yet
    seconds: float = 0.0
    share: float = 0.0
    begun: bool = False
    dropped: bool = False
    told: tuple[float, bool] | None = None
    may_run: threading.Event = field(default_factory=threading.Event)

    def rank(self) -> tuple[int, bool, int]:
        """Slices used, then arrival: like jobs finish one by one, and not all at the end."""
        used = self.seconds * _SLICE_GROWTH / _FIRST_SLICE_SECONDS
        slices = int(math.log(max(used, 1), _SLICE_GROWTH))
        return slices + (not self.urgent), not self.urgent, self.number

    def report(self, share: float) -> None:
        self.share = share
        self.may_run.wait()
        if self.dropped:
            raise Abandoned


class _Scheduler:
    """Takes jobs from the pipe, lets one run at a time, and sends back their results."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.RLock()
        self._jobs: dict[int, _Job] = {}
        self._chosen: _Job | None = None
        self._since = 0.0

    def listen(self) -> None:
        while True:
            if self._pipe.poll(_TICK_SECONDS if self._jobs else None):
                self._take(*self._pipe.recv())
            self._choose()

    def _take(self, number: int, packed: bytes | None, urgent: bool) -> None:
        if packed is None:
            return self._drop(number)
        try:
            # On this thread, since it imports modules, and two threads that do so can deadlock.
            job = _Job(number, pickle.loads(packed), urgent)
        except Exception as error:
            return self._finish(number, "error", pickle.dumps(error))
        with self._lock:
            self._jobs[number] = job

    def _drop(self, number: int) -> None:
        with self._lock:
            if job := self._jobs.get(number):
                job.dropped = True
                if not job.begun:
                    self._finish(number, "error", pickle.dumps(Abandoned()))

    def _choose(self) -> None:
        with self._lock:
            now, jobs = time.monotonic(), self._jobs.values()
            if self._chosen:
                self._chosen.seconds += now - self._since
            begun = sum(job.begun for job in jobs)
            able = (job for job in jobs if job.begun or begun < MOST_BEGUN * (1 + job.urgent))
            self._chosen, self._since = min(able, key=_Job.rank, default=None), now
            for job in jobs:
                runs = job is self._chosen or job.dropped
                job.may_run.set() if runs else job.may_run.clear()
                if runs and not job.begun:
                    job.begun = True
                    threading.Thread(target=self._run, args=[job], daemon=True).start()
                if job.told != (job.share, runs):
                    job.told = job.share, runs
                    self._pipe.send((job.number, "progress", job.told))

    def _run(self, job: _Job) -> None:
        try:
            outcome = "result", pickle.dumps(job.work(progress=job.report))
        except (Exception, Abandoned) as error:
            outcome = "error", _packed(error)
        with suppress(OSError):  # The server has gone.
            self._finish(job.number, *outcome)

    def _finish(self, number: int, kind: str, packed: bytes) -> None:
        with self._lock:
            self._jobs.pop(number, None)
            self._pipe.send((number, kind, packed))
            self._choose()


def _packed(error: BaseException) -> bytes:
    """The pickle of `error` or, if it has none, of its text."""
    try:
        return pickle.dumps(error)
    except Exception:
        return pickle.dumps(RuntimeError(repr(error)))


def serve(pipe: Connection) -> None:
    """A worker's life. It ends with the pipe, so even a killed server leaves none behind.

    In come (number, pickled job, urgent), with None for the job to drop it. Out go
    (number, "progress", (share, running)), and then (number, "result" or "error", its pickle).
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    trim_regularly()
    import dec_demo.bandit  # noqa: F401

    with suppress(EOFError, OSError):
        _Scheduler(pipe).listen()
