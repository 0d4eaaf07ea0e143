"""What a server's processes have in common: the room, the results and the workers.

With several processes, uvicorn's supervisor holds these, and the others call it through a
`multiprocessing` manager. A server of one process holds them itself.
"""

import itertools
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import wait
from functools import cache
from multiprocessing import parent_process
from multiprocessing.managers import BaseManager
from operator import itemgetter
from typing import Any

from cachetools import LRUCache

from dec_demo.hosts.server import workers
from dec_demo.hosts.server.memory import trim_regularly
from dec_demo.hosts.server.room import ROOM
from dec_demo.kit import work

_ADDRESS = "DEC_DEMO_SUPERVISOR"
_REPORT_SECONDS = 0.2


class Shared:
    """Any thread may call these methods. Their arguments and results must have a pickle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._results: LRUCache[bytes, tuple[bytes, int]] = LRUCache(
            work.CACHE_BYTES, itemgetter(1)
        )
        self._tickets = itertools.count()
        self._tasks: dict[int, workers.Task] = {}

    def room(self, request: dict[str, Any]) -> dict[str, Any]:
        """As `Room.handle`."""
        with self._lock:
            return ROOM.handle(request)

    def room_settings(self) -> tuple[bool, Callable[[object], bool]]:
        """Whether there is a classroom, and the test of the presenter's key. Neither changes."""
        return ROOM.exists, ROOM.is_presenter

    def result(self, key: bytes) -> bytes | None:
        """The pickle that some process has kept under `key`, or None."""
        with self._lock:
            return self._results.get(key, (None,))[0]

    def keep(self, key: bytes, packed: bytes) -> None:
        """Offers the pickle of a result, which must fit in the cache, to the other processes."""
        with self._lock:
            self._results[key] = packed, len(key) + len(packed)

    def start_workers(self) -> None:
        """As `workers.start_soon`."""
        workers.start_soon()

    def submit(self, key: bytes | None, job: bytes, urgent: bool) -> int:
        """As `workers.submit`. Returns a ticket, which must in the end go to `release`."""
        ticket = next(self._tickets)
        self._tasks[ticket] = workers.submit(key, job, ticket, urgent)
        return ticket

    def report(self, ticket: int) -> tuple[float, bool, workers.Outcome | None]:
        """Waits briefly for a job. Returns its progress, whether it is running, and any outcome."""
        if (task := self._tasks.get(ticket)) is None:
            return 0.0, False, None
        done = wait([task.outcome], _REPORT_SECONDS).done
        return task.progress, task.running, task.outcome.result() if done else None

    def release(self, ticket: int) -> None:
        """Gives up a ticket. A job stops when none of its tickets is left."""
        if task := self._tasks.pop(ticket, None):
            task.release(ticket)


class _Manager(BaseManager):
    """It listens on a private socket or pipe, and admits only this process's children."""


OWN = Shared()  # this process's
_Manager.register("shared", lambda: OWN)


def offer() -> None:
    """In the supervisor: serves its `Shared` to the processes that it starts from now on."""
    server = _Manager().get_server()
    os.environ[_ADDRESS] = str(server.address)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    trim_regularly()


@cache
def shared() -> Shared:
    """The supervisor's `Shared`, or with no supervisor this process's own."""
    if _ADDRESS not in os.environ:
        return OWN
    manager: Any = _Manager(os.environ[_ADDRESS])
    manager.connect()
    theirs: Shared = manager.shared()
    work.share(theirs)
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    return theirs


def _end_with_supervisor() -> None:
    """Stops this process if its supervisor is killed, since it would go on holding the port."""
    if supervisor := parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
