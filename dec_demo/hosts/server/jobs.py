"""A job that a worker runs, as the process that asked for it sees it."""

import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dec_demo.hosts.server.shared import shared
from dec_demo.hosts.server.workers import Outcome
from dec_demo.kit.work import Job


class PendingJob:
    """Submits `job`, as `workers.submit` does, and follows its progress."""

    _outcome: Outcome

    def __init__(self, key: bytes | None, job: Job, urgent: bool) -> None:
        self.progress, self.running, self._wanted = 0.0, True, True
        self._ticket = shared().submit(key, pickle.dumps(job), urgent)

    def then(self, finish: Callable[["PendingJob"], None]) -> None:
        """Calls `finish` with this job once it is done, unless it has been released by then."""

        def follow() -> None:
            with suppress(EOFError, OSError):  # The supervisor has gone.
                while self._wanted:
                    self.progress, self.running, outcome = shared().report(self._ticket)
                    if outcome:
                        self._outcome = outcome
                        self.release()
                        finish(self)

        threading.Thread(target=follow, daemon=True).start()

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
        if self._wanted:
            self._wanted = False
            with suppress(EOFError, OSError):
                shared().release(self._ticket)
