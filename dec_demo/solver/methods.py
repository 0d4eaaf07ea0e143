"""Choose a method for a game, and certify what it finds."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from dec_demo.game import Array, Game, require_game
from dec_demo.solver import levels
from dec_demo.solver.batch import Batch, gather, single
from dec_demo.solver.certificate import certify, clearly_tight, improve
from dec_demo.solver.interior import interior_point
from dec_demo.solver.kind import Kind, PricedKind
from dec_demo.solver.kinds import kind_of
from dec_demo.solver.priors import Certified, Strategies
from dec_demo.solver.solution import TOLERANCE, Solution, Solutions, Status

_PIECE = 20_000


def solve(game: Game) -> Solution:
    """Compute the DEC and Minnie's best P, with upper and lower bounds that prove them.

    Args:
        game: A game of K actions.

    Returns:
        The value, its two bounds and status, P of shape (K,), and Max's prior.

    Source: (1) to (4) in docs/solver.md.
    """
    kind = kind_of(require_game(game))
    if game.gamma is not None and game.k <= levels.FEW and _is_free(kind):
        quick, upper, lower = levels.few_free(game.f_hat.tolist(), game.gamma)
        if clearly_tight(upper, lower):
            return Solution(upper, quick.p[0], _status(upper, lower), upper, lower, game, quick)
    if isinstance(kind, PricedKind) and (lone := kind.solve_lone()):
        quick, upper, lower = lone
        return Solution(
            float(upper), quick.p[0], _status(upper, lower), float(upper), lower, game, quick
        )
    p, uppers, lowers, found = solve_rows(kind, single(game))
    upper, lower = uppers.item(), lowers.item()
    if not isinstance(kind, PricedKind):
        return Solution(upper, p[0], "optimal", upper, None, game, None)
    found = found if math.isfinite(lower) else None
    return Solution(upper, p[0], _status(upper, lower), upper, lower, game, found)


def solve_batch(game: Game, **vary: ArrayLike) -> Solutions:
    """Solve and certify many games at once.

    Args:
        game: A game of K actions.
        **vary: In place of the game's own, `f_hat` of shape (..., K), or `gamma`, `tau` or
            `epsilon` of shape (...). A setting's game takes `theta_hat`, of shape (..., d), in
            place of `f_hat`. The leading axes broadcast.

    Returns:
        P of shape (..., K), and values, bounds and statuses of shape (...).

    Source: (1) to (4) in docs/solver.md.
    """
    return solve_with_strategies(gather(game, vary)[0])[0]


def solve_with_strategies(batch: Batch) -> tuple[Solutions, Strategies | None]:
    """As `solve_batch`, and also both players' strategies, a row a game, if Max has a prior."""
    kind = kind_of(batch.game)
    p, upper, lower, found = solve_rows(kind, batch)
    pairs = zip(upper.tolist(), lower.tolist(), strict=True)
    priced = isinstance(kind, PricedKind)
    status = np.array([_status(*pair) if priced else "optimal" for pair in pairs], dtype=np.str_)
    return Solutions(*map(batch.restore, (upper.copy(), p, status, upper, lower))), found


def optimal_p(game: Game, **vary: ArrayLike) -> Array:
    """Compute only Minnie's best P, which is all that a simulator needs.

    Args:
        game: A game of K actions.
        **vary: As for `solve_batch`.

    Returns:
        P, of shape (..., K).

    Source: (1) in docs/solver.md, and (18) for free f.
    """
    (batch, _), kind = gather(game, vary), kind_of(game)
    if _is_free(kind):  # the one path that cannot fail needs no certificate
        return batch.restore(levels.inverse_gap_weights(4 * batch.gamma * batch.gap))
    return batch.restore(solve_rows(kind, batch)[0])


def solve_rows(kind: Kind, batch: Batch) -> tuple[Array, Array, Array, Strategies | None]:
    """Solve every game of a batch.

    Returns P as (B, K), the upper and lower bounds as (B,), and both players' strategies, or None
    in their place if Max has no prior.
    """
    rows, k = batch.gap.shape
    if not isinstance(kind, PricedKind):
        p = kind.best_p(batch)
        return p, kind.worst_case(batch, p), np.full(rows, -np.inf), None
    if rows == 0 or kind.unbounded():
        return np.full((rows, k), 1 / k), np.full(rows, np.inf), np.full(rows, np.inf), None
    found, upper, lower = _certified(kind, batch)
    return found.p, upper, lower, found


def _certified(kind: PricedKind, batch: Batch) -> Certified:
    """Solve a batch by the kind's quickest method, and fall back on the general one."""
    # Working in pieces bounds the memory, and keeps the arrays in the processor's cache.
    rows = len(batch.gap)
    if rows > 1 and rows > (size := max(_PIECE // max(kind.footprint(), 1), 1)):
        pieces = (batch.take(slice(start, start + size)) for start in range(0, rows, size))
        found, upper, lower = zip(*(_certified(kind, piece) for piece in pieces), strict=True)
        joined = Strategies(*map(np.concatenate, zip(*found, strict=True)))
        return Certified(joined, np.concatenate(upper), np.concatenate(lower))
    if (own := kind.own_method()) is not None:
        return own(batch)
    method = kind.fast_path()
    if method is None:
        return interior_point(kind, batch)
    # A fast path that breaks down fails its certificate, and the general method takes over.
    with np.errstate(all="ignore"):
        return improve(batch, certify(kind, batch, method(batch)), partial(interior_point, kind))


def _is_free(kind: Kind) -> bool:
    """Whether the game has squared error and no constraint, so that its answer is IGW."""
    return isinstance(kind, PricedKind) and kind.fast_path() is levels.free


def _status(upper: float, lower: float) -> Status:
    """Return "optimal" if the bounds agree, else "unbounded" or "inexact".

    See (4) in docs/solver.md.
    """
    if lower == math.inf:
        return "unbounded"
    return (
        "optimal" if abs(upper - lower) <= TOLERANCE * max(1, abs(upper)) < math.inf else "inexact"
    )
