"""Whose request is computed next.

Views are computed one at a time, since threads that interleave small NumPy calls spend most of
their time passing the GIL around. A view that needs a simulation gives up its turn, and starts
again once a worker has the result.
"""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from queue import PriorityQueue
from typing import Any

from threadpoolctl import threadpool_limits

from dec_demo.hosts.server.jobs import PendingJob
from dec_demo.hosts.server.shared import shared
from dec_demo.kit import work

_order = itertools.count()
_queue: PriorityQueue[tuple[bool, int, "PendingView"]] = PriorityQueue()


@dataclass(eq=False)
class PendingView:
    """One request's view, from when it is queued until its screen is ready."""

    compute: Callable[[], str]
    draft: bool  # an update during a drag, which waits for everyone's releases
    result: Future[str] = field(default_factory=Future)
    _in_queue: bool = False
    _job: PendingJob | None = None
    _finished: dict[bytes, PendingJob] = field(default_factory=dict)

    @property
    def progress(self) -> float | None:
        """The share of its simulation that is done, if it has one."""
        return job.progress if (job := self._job) else None

    @property
    def queued(self) -> bool:
        """Whether its view or its simulation waits for other visitors'."""
        return self._in_queue or bool((job := self._job) and not job.running)

    def abandon(self) -> None:
        """The visitor has left: stop whatever only they wanted."""
        self.result.cancel()
        self._let_go()

    def _let_go(self) -> None:
        """Releases its job, and forgets its request, which may hold a visitor's file."""
        job, self._job, self._finished, self.compute = self._job, None, {}, str
        if job:
            job.release()

    def enqueue(self) -> None:
        self._in_queue = True
        _queue.put((self.draft, next(_order), self))

    def run(self) -> None:
        self._in_queue = False
        with suppress(work.Deferred, InvalidStateError), work.executing(self._execute):
            if not self.result.cancelled():
                try:
                    self.result.set_result(self.compute())
                except Exception as error:
                    self.result.set_exception(error)
        if self.result.done():
            self._let_go()

    def _execute(self, key: bytes, job: work.Job) -> Any:
        if key in self._finished:
            return self._finished[key].result()

        def resume(done: PendingJob) -> None:
            self._finished[key] = done
            self.enqueue()

        self._job = pending = PendingJob(key, job, urgent=work.is_previewing())
        pending.start(resume)
        raise work.Deferred


def start(compute: Callable[[], str], draft: bool = False) -> PendingView:
    """Queues `compute`, which may be called more than once."""
    _start_thread()
    turn = PendingView(compute, draft)
    turn.enqueue()
    return turn


def start_large(job: work.Job, killed: str) -> PendingView:
    """Has the worker for large files run `job`. The result is `killed` if that process is."""
    turn = PendingView(lambda: killed, draft=False)

    def finish(done: PendingJob) -> None:
        with suppress(InvalidStateError):  # The visitor has left.
            turn.result.set_result(killed if done.failed else done.result())
        turn._let_go()

    turn._job = PendingJob(None, job, urgent=True)
    turn._job.start(finish)
    return turn


@cache
def _start_thread() -> None:
    """Starts this process's one thread for views, and soon the workers."""

    def serve() -> None:
        # The other cores are the workers'. On small matrices, NumPy's threads would only spin.
        threadpool_limits(1)
        while True:
            _queue.get()[-1].run()

    threading.Thread(target=serve, daemon=True, name="views").start()
    shared().start_workers()
