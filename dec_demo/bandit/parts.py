"""The parts that plug into the loop: an environment, an oracle and a rule.

The last axis is actions and the one before it is runs. A block of rounds adds a first axis.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from dec_demo.checks import GameError, describe, number, numbers, whole
from dec_demo.game import Array, Game

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_LONG_ROW = 80


class Deal(NamedTuple):
    """What nature has settled for a block of rounds, before anyone plays."""

    context: Array  # (rounds, runs, width); the width is 0 where there is no context
    truth: Array  # (rounds, runs, K): the f that regret and error are measured against
    losses: Array  # (rounds, runs, K): what each action would cost


class Environment(Protocol):
    """Turns uniform draws into contexts and losses. It holds no state, so rivals can share it."""

    @property
    def k(self) -> int:
        """The number of actions."""

    @property
    def draws(self) -> int:
        """How many uniform draws one round of one run needs."""

    def deal(self, t: Indices, uniform: Array) -> Deal:
        """Rounds t, counted from 1, from draws of shape (rounds, runs, draws)."""


@runtime_checkable
class OutcomeEnvironment(Environment, Protocol):
    """An environment whose outcomes say more than their losses. The oracle is shown the outcome."""

    def outcomes(self, t: Indices, uniform: Array) -> Indices:
        """The number of each action's outcome, (rounds, runs, K), from the draws of `deal`."""


class Feedback(NamedTuple):
    """What one round shows the oracle."""

    context: Array  # (runs, width)
    action: Indices  # (runs,)
    seen: Mask  # (runs, K): whose loss was shown
    shown: Array  # (runs, K): those losses, or the numbers of those outcomes, and 0 elsewhere

    @property
    def loss(self) -> Array:
        """The played action's loss, under bandit feedback."""
        return np.asarray(self.shown.sum(axis=-1))


class Oracle(Protocol):
    """Online regression, with one independent learner for each run."""

    def predict(self, context: Array) -> Array:
        """f̂, of shape (runs, K), for a context of shape (runs, width)."""

    def update(self, feedback: Feedback) -> None:
        """Learn from one round."""

    def inspect(self) -> dict[str, Array]:
        """Copies of whatever is worth drawing about the first run's learner."""


class Turn(NamedTuple):
    """What a rule may look at. The arrays are the rule's own copies."""

    f_hat: Array  # (runs, K)
    gamma: Array | float  # (runs,) if each run has its own
    t: int  # the round, counted from 1
    context: Array  # (runs, width)
    pulls: Array  # (runs, K), before this round
    normal: Array  # (runs, normals·K) standard normal draws if the rival is `noisy`


Rule = Callable[[Turn], Array]


class Ledger(NamedTuple):
    """Each entry has shape (rounds, runs). Regret and error are expectations under P."""

    regret: Array
    error: Array
    worst: Array  # V(P): what Max's exact reply to P would earn
    fine: Array  # γ · error
    legal: Mask


@dataclass(frozen=True)
class Gamma:
    """The price of error in round t: scale · t^power.

    Args:
        scale: A number above 0, or one for each run.
        power: From −10 to 10. At 0 the price is fixed.
    """

    scale: Array | float
    power: float = 0.0

    def __post_init__(self) -> None:
        scale = numbers("gamma's scale", self.scale, 0, 1e100, open_low=True)
        if scale.ndim > 1 or not scale.size:
            raise GameError("scale", "gamma's scale must be a number, or one for each run.")
        object.__setattr__(self, "scale", scale.copy() if scale.ndim else float(scale))
        object.__setattr__(self, "power", number("gamma's power", self.power, -10, 10))

    def __call__(self, t: int) -> Array | float:
        """γ in round `t`, counted from 1."""
        return self.scale * float(t**self.power)


@dataclass(frozen=True)
class Rival:
    """One competitor.

    Args:
        name: Its key among a race's outcomes.
        oracle: Makes a fresh `Oracle` for a number of runs.
        rule: Maps a `Turn` to P, of shape (runs, K).
        gamma: The price of error in each round.
        games: What Max may do in the ledger: one game, or one for each value of the context's
            first entry. Their f̂ and γ are replaced each round.
        patience: Above 0, a plan (f̂, γ and P) made in round t is kept until round
            (1 + patience)·t, which suits costly rules in environments with no context.
        promise: A C that puts the rule's proven bound C/γ in the ledger, in place of V(P).
        noisy: Whether the rule is given standard normal draws.
        normals: How many of those draws it is given for each action.
        ledger: Settles each block in place of `games`, where the error is not a function of f̂.
    """

    name: str
    oracle: Callable[[int], Oracle]
    rule: Rule
    gamma: Gamma
    games: tuple[Game, ...]
    patience: float = 0.0
    promise: float | None = None
    noisy: bool = False
    normals: int = 1
    ledger: Callable[["Block"], Ledger] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise GameError("name", f"A rival's name must be text, not {describe(self.name)}.")
        games = self.games if isinstance(self.games, list | tuple) else ()
        priced = (games or self.ledger) and all(isinstance(game, Game) for game in games)
        for key, fits, kind in (
            ("oracle", callable(self.oracle), "a function of the number of runs"),
            ("rule", callable(self.rule), "a function of a Turn"),
            ("gamma", callable(self.gamma), "a Gamma, such as Gamma(10)"),
            ("games", priced, "a tuple of games, such as (game,)"),
        ):
            if not fits:
                raise GameError(key, f"The {key} of {self.name!r} must be {kind}.")
        number("patience", self.patience, 0)
        whole("normals", self.normals, 1, 16)
        if self.promise is not None:
            number("promise", self.promise)


class Block(NamedTuple):
    """One rival's play over consecutive rounds."""

    rival: Rival
    t: Indices
    deal: Deal
    gamma: Array  # (rounds, runs)
    f_hat: Array
    p: Array
    action: Indices  # (rounds, runs)
    notes: list[dict[str, Array]]  # about the first run, one for each watched round

    def played(self, values: Array) -> Array:
        """The entries of a (rounds, runs, K) array at the actions played."""
        return np.asarray(values[*np.indices(self.action.shape, sparse=True), self.action])


def allocate(*shape: int) -> Array:
    """Zeros of shape (..., runs, K), laid out so that NumPy's inner loop is the longer of the two.

    Summing over a short contiguous axis is several times slower than adding a few long rows.
    """
    if shape[-1] >= shape[-2]:
        return np.zeros(shape)
    return np.moveaxis(np.zeros((shape[-1], *shape[:-1])), 0, -1)


def running_sums(values: Array) -> Callable[[], object]:
    """A function that turns what `values` then holds into its running sums down the first axis.

    NumPy's own accumulation goes column by column, so long rows are quicker added one by one.
    """
    if values[0].size < _LONG_ROW:
        return partial(np.add.accumulate, values, out=values)
    pairs = list(pairwise(values))
    return lambda: [np.add(before, row, row) for before, row in pairs]


def distinct(values: Array) -> Array:
    """A view in which each leading axis that is only broadcast has length 1, to save work on it."""
    return values[tuple(slice(None if stride else 1) for stride in values.strides[:-1])]
