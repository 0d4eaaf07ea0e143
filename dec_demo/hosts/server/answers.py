"""From a request's JSON to its screen, in the server or in the worker for large files."""

import json
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache

from dec_demo.course import library
from dec_demo.kit import work
from dec_demo.session.respond import Recent, answer

NO_REQUEST = "That is not a request."
# A room follows the same links and presses the same presets. Each process keeps its own scenes.
_recent: Recent = LRUCache(16_000_000, lambda known: len(known[1]))


def parsed(body: bytearray) -> dict[str, Any] | None:
    """The JSON object in `body`, or None if there is none."""
    try:
        asked = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return asked if isinstance(asked, dict) else None


def screen(asked: dict[str, Any], is_presenter: Callable[[object], bool], **options: Any) -> str:
    """As `answer`, with its `options`. Only the presenter's has the notes of a given talk."""
    options.setdefault("recent", _recent)
    with library.with_notes(is_presenter(asked.get("key"))):
        return answer(asked, **options)


def refusal(why: str) -> str:
    """What is sent in place of a screen, where it is too late for an HTTP status."""
    return json.dumps({"refused": why})


def unparsed(
    answerer: Callable[..., str], body: bytearray, progress: Callable[[float], None]
) -> str:
    """A worker's job: `answerer`'s screen for `body`, with its slow work done in this process."""
    asked = parsed(body)
    body.clear()
    with work.executing(lambda _, job: job(progress=progress)):
        # Several of these run at a time, and the recent scenes have no lock.
        return refusal(NO_REQUEST) if asked is None else answerer(asked, recent=None)
