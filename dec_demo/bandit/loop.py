"""The one simulation loop: predict, choose P, draw, observe, update.

Rules, oracles and environments are handed copies, and what they return is copied at once, so
none of them can change the record that the ledger is settled from.
"""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dec_demo.bandit.draws import Draws
from dec_demo.bandit.limits import MAX_SEED, check_size
from dec_demo.bandit.parts import (
    Block,
    Deal,
    Environment,
    Feedback,
    Indices,
    OutcomeEnvironment,
    Rival,
    Turn,
    allocate,
    running_sums,
)
from dec_demo.bandit.returns import checked_deal, finite, shaped
from dec_demo.checks import Array, GameError, numbers, whole

_BLOCK = 2**16  # numbers in one (rounds, runs, K) array


class DealtBlock(NamedTuple):
    """A block of rounds as every rival meets it."""

    t: Indices
    deal: Deal
    shown: Array  # (rounds, runs, K): what each action would show the oracle
    action_draw: Array  # (rounds, runs, 1) in (0, 1]: where in P the action falls
    edge_draw: Array  # (rounds, runs, 1) in [0, 1): which edges of a feedback graph fire
    normal: dict[int, Array]  # (rounds, runs, n·K), for each n that a rival asks for


def dealt_blocks(
    environment: Environment, rounds: int, runs: range, seed: int, normals: Collection[int] = ()
) -> Iterator[DealtBlock]:
    """Deal the rounds a block at a time, so that memory does not grow with their number."""
    seed, k = whole("seed", seed, 0, MAX_SEED), environment.k
    uniform = Draws(seed, runs, 2 + environment.draws, rounds, normal=False)
    streams = {n: Draws(seed, runs, n * k, rounds, normal=True) for n in normals}
    size = min(max(1, _BLOCK // (len(runs) * k)), 1024)
    detailed = environment if isinstance(environment, OutcomeEnvironment) else None
    for start in range(1, rounds + 1, size):
        t = np.arange(start, min(start + size, rounds + 1))
        u = uniform.take(len(t))
        deal = checked_deal(environment.deal(t.copy(), u[..., 2:]), (len(t), len(runs), k))
        shown = deal.losses
        if detailed is not None and callable(detailed.outcomes):
            shown = detailed.outcomes(t, u[..., 2:]).astype(np.float64)
        normal = {n: stream.take(len(t)) for n, stream in streams.items()}
        yield DealtBlock(t, deal, shown, 1 - u[..., :1], u[..., 1:2], normal)


def _own(values: Array) -> Array:
    return values.copy("K") if values.size else values


class _Player:
    """A rival's state across all of its runs."""

    def __init__(self, rival: Rival, runs: int, k: int) -> None:
        self.rival, self.shape = rival, (runs, k)
        self.oracle = rival.oracle(runs)
        for method in ("predict", "update", "inspect"):
            if not callable(getattr(self.oracle, method, None)):
                raise GameError("oracle", f"The oracle of {rival.name!r} has no `{method}` method.")
        self.prediction = f"The prediction of the oracle of {rival.name!r}"
        self.choice = f"The P from the rule of {rival.name!r}"
        if np.shape(rival.gamma(1)) not in ((), (1,), (runs,)):
            message = f"The gamma of {rival.name!r} must be one number, or one for each of the "
            raise GameError("gamma", f"{message}{runs} runs.")
        self.normals = rival.normals if rival.noisy else 0
        self.pulls, self.cdf = allocate(runs, k), allocate(runs, k)
        self.accumulate = running_sums(self.cdf.T)
        self.actions = (allocate(runs, k) + np.arange(k)).astype(np.intp)
        self.graph = rival.games[0].graph if rival.games else None
        self.replan = 0.0

    def _predict(self, context: Array) -> Array:
        f_hat = self.oracle.predict(_own(context))
        if getattr(f_hat, "ndim", None) == 1:
            f_hat = f_hat[None]
        return shaped(self.prediction, f_hat, self.shape)

    def _plan(self, t: int, context: Array, normal: Array, f_hat: Array, p: Array) -> None:
        """Work out round t's γ, and write its f̂ and P into the record."""
        self.gamma = gamma = self.rival.gamma(t)
        f_hat[...] = self._predict(context)
        if isinstance(gamma, np.ndarray):
            gamma = gamma.copy()
        turn = Turn(f_hat.copy("K"), gamma, t, _own(context), self.pulls.copy("K"), _own(normal))
        try:
            chosen = self.rival.rule(turn)
        except ValueError:
            finite(self.prediction, f_hat)
            raise
        p[...] = shaped(self.choice, chosen, self.shape)
        self.cdf[...] = p
        self.accumulate()
        self.f_hat, self.p, self.replan = f_hat, p, t * (1 + self.rival.patience)

    def play(self, dealt: DealtBlock, watched: Container[int]) -> Block:
        shape = (len(dealt.t), *self.shape)
        f_hats, ps, gammas = allocate(*shape), allocate(*shape), np.empty(shape[:2])
        actions, notes = np.empty(shape[:2], dtype=np.intp), []
        below, total, normal = self.cdf[:, :-1], self.cdf[:, -1:], dealt.normal[self.normals]
        rounds = zip(
            dealt.t.tolist(), dealt.deal.context, dealt.shown, dealt.action_draw, strict=True
        )
        for i, (t, context, shown, draw) in enumerate(rounds):
            if t >= self.replan:
                self._plan(t, context, normal[i], f_hats[i], ps[i])
            else:
                f_hats[i], ps[i] = self.f_hat, self.p
            # Scaling the draw by the total means that rounding never picks an action with P = 0.
            action = np.add.reduce(below < draw * total, axis=-1)
            actions[i], gammas[i] = action, self.gamma
            seen = self.actions == action[:, None]
            counted = seen.astype(np.float64)
            self.pulls += counted
            if self.graph is not None:
                seen = dealt.edge_draw[i] < self.graph[action]
                counted = seen.astype(np.float64)
            counted *= shown
            first_seen = seen[0].copy() if t in watched else None
            self.oracle.update(Feedback(_own(context), action, seen, counted))
            if first_seen is not None:
                notes.append(self._note(context, first_seen))
        self._check(f_hats, ps, gammas)
        return Block(self.rival, dealt.t, dealt.deal, gammas, f_hats, ps, actions, notes)

    def _note(self, context: Array, seen: Array) -> dict[str, Array]:
        note = self.oracle.inspect()
        if not isinstance(note, dict):
            message = f"The oracle of {self.rival.name!r} must return a dict from `inspect`."
            raise GameError("oracle", message)
        note = {name: np.array(value) for name, value in note.items()}
        note["f_hat_after"], note["pulls"] = self._predict(context)[0].copy(), self.pulls[0].copy()
        note["seen"] = seen
        return note

    def _check(self, f_hat: Array, p: Array, gamma: Array) -> None:
        name = self.rival.name
        finite(self.prediction, f_hat)
        numbers(f"The gamma of {name!r}", gamma, 0, open_low=True)
        if not (p.min() >= 0 and np.abs(p.sum(axis=-1) - 1).max() <= 1e-6):
            message = (
                f"The rule of {name!r} did not return probabilities that sum to 1 in each run."
            )
            raise GameError("rule", message)


def play(
    environment: Environment,
    rivals: Sequence[Rival],
    rounds: int,
    runs: int,
    seed: int,
    *,
    first_run: int = 0,
    watched: Container[int] = (),
) -> Iterator[Block]:
    """Every round of every run, a block at a time, with all rivals facing the same draws.

    The arguments are `simulate`'s. A block has a note on the first run for each `watched` round.
    """
    rounds, runs = check_size(len(rivals), rounds, runs, environment.k)
    first_run = whole("first_run", first_run, 0, 2**31)
    players = [_Player(rival, runs, environment.k) for rival in rivals]
    normals = {player.normals for player in players}
    for dealt in dealt_blocks(
        environment, rounds, range(first_run, first_run + runs), seed, normals
    ):
        for player in players:
            yield player.play(dealt, watched)
