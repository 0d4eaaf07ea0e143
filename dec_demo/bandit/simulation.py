"""Runs a race and keeps what is worth plotting."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from dec_demo.bandit.limits import check_size
from dec_demo.bandit.loop import play
from dec_demo.bandit.parts import Block, Environment, Indices, Rival
from dec_demo.bandit.record import Measure, Recorder, checkpoints
from dec_demo.bandit.results import Outcomes
from dec_demo.bandit.returns import check_parts
from dec_demo.checks import GameError, whole

Progress = Callable[[float], object]

_TRACE_CELLS = 100_000  # frames × actions in a trace, unless that leaves fewer than 20 frames
_stop: ContextVar[tuple[float, list[int]] | None] = ContextVar("stop", default=None)
_watch: ContextVar[Callable[[Block], object]] = ContextVar("watch", default=id)


@contextmanager
def watching(watch: Callable[[Block], object]) -> Iterator[None]:
    """Within it, `watch` sees every block of rounds that a simulation plays."""
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)


@contextmanager
def stopping_after(rounds: float) -> Iterator[list[int]]:
    """Within it, a simulation ends at its last kept round up to `rounds`, for a first picture.

    If it keeps none so early, it ends at `rounds`. The rivals still plan for the whole horizon, so
    the result is the start of the full one. It lists the horizons that were cut short.
    """
    cut: list[int] = []
    token = _stop.set((rounds, cut))
    try:
        yield cut
    finally:
        _stop.reset(token)


def until_stopped(t: Indices) -> Indices:
    """Those of the kept rounds `t` that `stopping_after` lets a simulation reach."""
    most, cut = _stop.get() or (np.inf, [])
    if t[-1] <= most:
        return t
    cut.append(int(t[-1]))
    return t[t <= most] if t[0] <= most else np.array([int(most)])


def reported(blocks: Iterable[Block], total: int, progress: Progress | None) -> Iterator[Block]:
    """Passes `blocks` on, and reports after each what share of `total` rounds has been played."""
    done = 0
    for block in blocks:
        yield block
        done += len(block.t)
        if progress is not None:
            progress(done / total)


def simulate(
    environment: Environment,
    rivals: Sequence[Rival],
    rounds: int,
    runs: int,
    seed: int = 0,
    *,
    first_run: int = 0,
    frames: int = 1000,
    measures: Mapping[str, Measure] | None = None,
    progress: Progress | None = None,
) -> Outcomes:
    """Race rivals in an environment, all on the same draws.

    Args:
        environment: Deals the contexts and losses.
        rivals: The competitors, each with its own name.
        rounds, runs: The horizon T, and the number of independent runs.
        seed: Fixes every draw.
        first_run: The number of the first run, which is the watched one.
        frames: The most rounds to keep.
        measures: Each maps a block to a (rounds, runs) array, which is totalled like regret.
        progress: Called with the share done, ending on 1.

    Returns:
        Each rival's outcome, by name.
    """
    check_parts(environment, rivals)
    rounds, runs = check_size(len(rivals), rounds, runs, environment.k)
    if progress is not None and not callable(progress):
        raise GameError("progress", "progress must be a function of the share done.")
    names = [rival.name for rival in rivals]
    frames = min(whole("frames", frames, 1, 10_000), max(20, _TRACE_CELLS // environment.k))
    t = until_stopped(checkpoints(rounds, frames))
    recorders = {name: Recorder(name, t, environment.k, measures or {}) for name in names}
    rounds, watched = int(t[-1]), frozenset(t.tolist())
    blocks = play(environment, rivals, rounds, runs, seed, first_run=first_run, watched=watched)
    for block in reported(blocks, rounds * len(rivals), progress):
        recorders[block.rival.name].add(block)
        _watch.get()(block)
    return Outcomes({name: recorder.outcome() for name, recorder in recorders.items()})
