"""How the value splits into regret and error at the optimum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dec_demo.game import Array, Game, GameError
from dec_demo.solver.batch import gather
from dec_demo.solver.kind import PricedKind
from dec_demo.solver.kinds import kind_of
from dec_demo.solver.methods import solve_with_strategies
from dec_demo.solver.solution import Solutions


@dataclass(frozen=True, eq=False)
class Tradeoff:
    """The mean regret and mean error at the optimum, so that DEC = regret − γ · error."""

    regret: Array
    error: Array


def tradeoff(game: Game, gamma: ArrayLike) -> Tradeoff:
    """Split the DEC into regret and error, averaged over Max's least favourable prior.

    Against Minnie's best P, his best replies earn the same total but split it differently. The
    average is the useful split: its error is minus the slope of the DEC in γ.

    Args:
        game: A game of K actions.
        gamma: Prices in place of the game's own, of shape (...).

    Returns:
        The regret and the error, each of shape (...).

    Source: the terms of (3) in docs/solver.md.
    """
    return solve_and_split(game, gamma)[1]


def solve_and_split(game: Game, gamma: ArrayLike) -> tuple[Solutions, Tradeoff]:
    """The results of `solve_batch` and of `tradeoff` at the prices `gamma`, from one solve."""
    (batch, _), kind = gather(game, {"gamma": gamma}), kind_of(game)
    solutions, found = solve_with_strategies(batch)
    if found is None or not isinstance(kind, PricedKind):
        raise GameError("gamma", "The split needs a game whose value is finite.")
    error = np.vecdot(found.p, kind.terms(batch, found.weights, found.lies)[1])
    fine = batch.restore(batch.gamma[:, 0] * error)
    return solutions, Tradeoff(np.asarray(solutions.value + fine), batch.restore(error))
