"""A visitor without a browser: it makes the page's own requests.

A walk is planned first and sent later, with no parsing, so that the visitors take next to none of
the processor that they share with the server.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse

import numpy as np

from benchmarks.moves import Json, moves
from dec_demo.session.respond import FAULT, answer

TIMEOUT_SECONDS = 120


def walk(slug: str, seed: int, changes: int) -> Iterator[Json]:
    """The requests of a seeded walk over one page's controls."""
    rng = np.random.default_rng(seed)
    request: Json = {"page": slug}
    for _ in range(changes):
        screen = json.loads(answer({**request, "preview": True}))
        options = list(moves(screen, rng)) or [{}]
        edit = {"set": options[rng.integers(len(options))]}
        yield (request := {"page": screen["page"], "link": screen["link"], "edits": [edit]})


class Connection:
    """One visitor's connection to the server at `address`. As a browser's, it is kept open."""

    def __init__(self, address: str) -> None:
        self._http = HTTPConnection(address.removeprefix("http://"), timeout=TIMEOUT_SECONDS)

    def close(self) -> None:
        self._http.close()

    def change(self, request: Json, wanted: Callable[[], bool] = lambda: True) -> float:
        """Seconds until the request's first picture. It then waits for the rest, while `wanted`."""
        started = time.perf_counter()
        screen = self.post(json.dumps({**request, "preview": True}).encode())
        seconds = time.perf_counter() - started
        if b'"partial":true' in screen:
            self.post(json.dumps(request).encode(), wanted)
        return seconds

    def post(self, body: bytes, wanted: Callable[[], bool] = lambda: True) -> bytes:
        """The screen that answers `body`, or nothing if it ceases to be `wanted`."""
        try:
            response = self._send(body)
        except ConnectionError:  # The server has closed it, as idle.
            self.close()
            response = self._send(body)
        for line in response:
            if line.startswith(b'data: {"page"'):
                if json.dumps(FAULT).encode() in line:
                    raise RuntimeError(f"The server failed on {body[:500]!r}")
                response.read()
                return line
            if not wanted():
                self.close()
                return b""
        raise RuntimeError(f"No answer to {body[:500]!r}")

    def _send(self, body: bytes) -> HTTPResponse:
        self._http.request("POST", "/dec-answer", body, {"Content-Type": "application/json"})
        return self._http.getresponse()


def change(address: str, request: Json, wanted: Callable[[], bool] = lambda: True) -> float:
    """As `Connection.change`, for a visitor who makes no other request."""
    with closing(Connection(address)) as connection:
        return connection.change(request, wanted)
