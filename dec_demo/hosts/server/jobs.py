"""A job that a worker runs, as the process that asked for it sees it."""

import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dec_demo.hosts.server.shared import OWN, shared
from dec_demo.hosts.server.workers import Outcome
from dec_demo.kit.work import Job


class PendingJob:
    """A job to submit, with the arguments of `workers.submit`, and its progress."""

    _outcome: Outcome

    def __init__(self, key: bytes | None, job: Job, urgent: bool) -> None:
        self.progress, self.running, self._wanted = 0.0, True, True
        self._key, self._packed, self._urgent = key, pickle.dumps(job), urgent
        self._ticket: int | None = None
        # Copying a large file through the supervisor would delay every process's results.
        self._holder = OWN if key is None else shared()

    def start(self, finish: Callable[["PendingJob"], None]) -> None:
        """Submits the job, and calls `finish` once it is done, unless it was released before."""
        # The supervisor holds a thread's last call, and so a visitor's file, until the thread ends.
        threading.Thread(target=self._follow, args=[finish], daemon=True).start()

    def _follow(self, finish: Callable[["PendingJob"], None]) -> None:
        outcome = None
        try:
            self._ticket = ticket = self._holder.submit(self._key, self._packed, self._urgent)
            del self._packed
            while self._wanted and not outcome:
                self.progress, self.running, outcome = self._holder.report(ticket)
        except Exception as error:  # No worker could start, or the supervisor has gone.
            outcome = "error", pickle.dumps(RuntimeError(repr(error)))
        wanted = self._wanted
        self.release()
        if outcome and wanted:
            self._outcome = outcome
            finish(self)

    @property
    def failed(self) -> bool:
        """Whether the finished job raised an error, or its process was killed."""
        return self._outcome[0] == "error"

    def result(self) -> Any:
        """The finished job's result. If it failed, its error is raised."""
        if self.failed:
            raise pickle.loads(self._outcome[1])
        return pickle.loads(self._outcome[1])

    def release(self) -> None:
        """Stops the job, unless someone else waits for it too."""
        self._wanted = False
        if (ticket := self._ticket) is not None:
            with suppress(EOFError, OSError):
                self._holder.release(ticket)
            self._ticket = None
