"""Slow work: cached within a fixed budget, and run by the host's executor.

Results are shared between visitors, so treat them as read-only.
"""

import math
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from hashlib import sha256
from typing import Any, ParamSpec, Protocol, TypeVar

from cachetools import LRUCache

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[..., Any]  # takes `progress`, a function of the share that is done
Executor = Callable[[bytes, Job], Any]  # runs a job; jobs with equal keys have equal results

CACHE_BYTES = 48_000_000
FIRST_ROUNDS = 60  # of a simulation, drawn while the rest are computed
_SMALLEST_ENTRY = 10_000  # bounds the number of entries too

_cache: LRUCache[bytes, tuple[Any, int]] = LRUCache(CACHE_BYTES, lambda entry: entry[1])
_cache_lock = threading.Lock()
_executor: ContextVar[Executor] = ContextVar("executor", default=lambda _, job: job(progress=None))
_preview: ContextVar[list[bytes] | None] = ContextVar("preview", default=None)
_elsewhere: "Results | None" = None


class Results(Protocol):
    """Pickled results that several processes share."""

    def result(self, key: bytes) -> bytes | None: ...

    def keep(self, key: bytes, packed: bytes) -> None: ...


def share(results: Results) -> None:
    """From now on, the results of offloaded jobs are also looked for, and kept, in `results`."""
    global _elsewhere
    _elsewhere = results


class Deferred(BaseException):
    """An executor may raise it, and have the view run again once the job is done.

    It is no Exception, so that nothing on the way out reports it as a fault.
    """


@contextmanager
def executing(executor: Executor) -> Iterator[None]:
    """Within it, `offloaded` uses `executor`. Outside it, jobs run in the caller's thread."""
    token = _executor.set(executor)
    try:
        yield
    finally:
        _executor.reset(token)


def cached(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(...)`, computed here unless it is in the cache."""
    key = pickle.dumps((function, args, kwargs))
    result: T = (_lookup(key) or _store(key, function(*args, **kwargs)))[0]
    return result


def offloaded(function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """`function(..., progress=report)` by the host's executor, unless it is in the cache."""
    key, job = pickle.dumps((function, args, kwargs)), partial(function, *args, **kwargs)
    result: T = (_find(key) or _store(key, _executor.get()(key, job), _elsewhere))[0]
    return result


def streamed(function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """As `offloaded`, for a simulation whose first rounds the view can draw by themselves."""
    cut_short, key = _preview.get(), pickle.dumps((function, args, kwargs))
    if cut_short is None or _find(key):
        return offloaded(function, *args, **kwargs)
    result: T
    result, cut = offloaded(_first_rounds, function, *args, **kwargs)
    cut_short.append(key) if cut else _store(key, result, _elsewhere)
    return result


def private(function: Callable[..., T], *args: Any) -> T:
    """As `streamed`, for a visitor's own data: neither it nor the result is kept."""
    cut_short = _preview.get()
    job = partial(_first_rounds, function, *args, whole=cut_short is None)
    result: T
    result, cut = _executor.get()(key := sha256(pickle.dumps(job)).digest(), job)
    if cut_short is not None and cut:
        cut_short.append(key)
    return result


def eventually(compute: Callable[[], T]) -> T | None:
    """`compute()`, or None in a first picture if it would have to wait for an offloaded job."""
    if (cut_short := _preview.get()) is None:
        return compute()

    def put_off(key: bytes, job: Job) -> None:
        cut_short.append(key)
        raise Deferred

    with suppress(Deferred), executing(put_off):
        return compute()
    return None


@contextmanager
def previewing() -> Iterator[list[bytes]]:
    """Within it, `streamed`, `private` and `eventually` may cut work short, which it lists."""
    cut_short: list[bytes] = []
    token = _preview.set(cut_short)
    try:
        yield cut_short
    finally:
        _preview.reset(token)


def is_previewing() -> bool:
    """Whether the visitor still waits for a first picture of this scene."""
    return _preview.get() is not None


def _first_rounds(
    function: Callable[..., T], /, *args: Any, whole: bool = False, **kwargs: Any
) -> tuple[T, bool]:
    """The result, and whether it was cut short."""
    from dec_demo.simulation.run import stopping_after

    with stopping_after(math.inf if whole else FIRST_ROUNDS) as cut:
        return function(*args, **kwargs), bool(cut)


def forget() -> None:
    """Empty the cache."""
    with _cache_lock:
        _cache.clear()


def _lookup(key: bytes) -> tuple[Any, int] | None:
    """The cached result for `key` and its size in bytes, or None."""
    with _cache_lock:
        return _cache.get(key)


def _find(key: bytes) -> tuple[Any, int] | None:
    """As `_lookup`, with the results of other processes too."""
    if (entry := _lookup(key)) or _elsewhere is None:
        return entry
    packed = _elsewhere.result(key)
    return _unpack(key, packed) if packed else None


def _store(key: bytes, result: Any, also: Results | None = None) -> tuple[Any, int]:
    """Caches a copy of `result` if it fits, and returns the copy and its size."""
    # A copy, since a slice in the original could keep a far larger array alive.
    entry = _unpack(key, packed := pickle.dumps(result, pickle.HIGHEST_PROTOCOL))
    if also is not None and entry[1] <= CACHE_BYTES:
        also.keep(key, packed)
    return entry


def _unpack(key: bytes, packed: bytes) -> tuple[Any, int]:
    """Unpickles a result and caches it if it fits. Returns it and its size."""
    entry = pickle.loads(packed), max(len(packed) + len(key), _SMALLEST_ENTRY)
    if entry[1] <= _cache.maxsize:
        with _cache_lock:
            _cache[key] = entry
    return entry
