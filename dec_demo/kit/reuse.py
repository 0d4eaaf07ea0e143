"""Parts of a screen that most changes leave as they are."""

import pickle
import threading
from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, TypeVar

from cachetools import LRUCache

from dec_demo.kit.nodes import Part

P = ParamSpec("P")
Built = Part | Sequence[Part | None] | None
T = TypeVar("T", bound=Built)

_MOST_PARTS = 1000  # each is at most a few hundred kB, and most are a few


def _listed(built: Built) -> Sequence[Part | None]:
    """What a builder returned, as a list of parts."""
    return [built] if built is None or isinstance(built, Part) else built


_parts: LRUCache[tuple[object, bytes], Built] = LRUCache(_MOST_PARTS, lambda b: len(_listed(b)))
_lock = threading.Lock()


def kept(built: T) -> T:
    """Mark parts that later screens will hold too, so that each is encoded only once."""
    for part in _listed(built):
        if part is not None and part.written is None:
            part.written = {}
    return built


def reused(build: Callable[P, T]) -> Callable[P, T]:
    """Decorates a builder of a part, or of a list. Equal arguments are built and encoded once.

    `build` must depend on its arguments alone, and they must have a small pickle. Parts are shared
    between visitors, so none may hold anything of a visitor's file.
    """

    @wraps(build)
    def reuse(*args: P.args, **kwargs: P.kwargs) -> T:
        key = build, pickle.dumps((args, kwargs))
        with _lock:
            if key in _parts:
                return _parts[key]  # type: ignore[return-value]
        built = kept(build(*args, **kwargs))
        with _lock:
            _parts[key] = built
        return built

    return reuse
