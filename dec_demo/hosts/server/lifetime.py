"""Stopping a server at once, even while visitors wait for simulations."""

import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from types import FrameType

from dec_demo.hosts.server import workers
from dec_demo.hosts.server.memory import free_large_blocks_at_once, trim_regularly
from dec_demo.hosts.server.shared import shared

stopping = threading.Event()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """The app's life: hears a signal to stop, and at the end stops the workers."""
    # The server waits for open answers before it ends this block, so they must hear of it first.
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            _listen(number)
    free_large_blocks_at_once()
    trim_regularly()
    shared()  # From here on, a process ends with its supervisor.
    yield
    workers.stop()


def _listen(number: int) -> None:
    """Makes the signal `number` set `stopping` before the server's own handler runs."""
    servers = signal.getsignal(number)

    def stop(number: int, frame: FrameType | None) -> None:
        stopping.set()
        if callable(servers):
            servers(number, frame)

    if callable(servers):
        signal.signal(number, stop)
