"""The reduced method: an interior-point method in (p, y) alone, for small games.

With free f and squared error the threats have a closed form, (21) in docs/solver.md, so no
variables are needed for the lies. The method is less robust than the general one, which takes any
game that this one drops. Losses are in units of 1/(2γ).
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from dec_demo.game import Array
from dec_demo.solver.batch import Batch
from dec_demo.solver.levels import inverse_gap_weights
from dec_demo.solver.newton import solve_each

Product = Callable[[Array, Array], Array]
# Of Σ y_j W_j(p): minus the gradient in p and the gradient in y, each shaped as p; then −J and H,
# each (..., K, K). A term that is the same for every action may be left out: ν and t absorb it.
Derivatives = tuple[Array, Array, Array, Array]

MAX_ACTIONS = 24  # up to which it is the quicker method for any graph or features
_STEPS = 25
_GAP = 2e-9
_MARGIN = 0.05  # a step leaves this share of the way to a bound, until μ is smaller


def interior_point(
    batch: Batch, derivatives: Callable[[Array, Array, Product], Derivatives]
) -> tuple[Array, Array]:
    """Solve a batch by the reduced method, giving Minnie's p and Max's weights y, each (B, K).

    `derivatives` takes p and y, as (K,) or as (B, 1, K), and the matrix product to use on them.
    """
    rows, k = batch.gap.shape
    n, x = 2 * k, 2 * batch.gamma * batch.gap
    start = 0.97 * inverse_gap_weights(2 * x) + 0.03 / k
    # NumPy's overhead is most of a single game's time, so it has no batch axis, and its scalars
    # are Python's. In a batch they are (B, 1, 1).
    dot, inner, least, most, smallest, anywhere = _LONE if rows == 1 else _BATCH
    shape = (n,) if rows == 1 else (rows, 1, n)
    x, point = (np.concatenate([half, half], 1).reshape(shape) for half in (x, start))
    aim = _GAP * least(smallest(batch.gamma.reshape(*shape[:-1], 1)) + 1e-3, 1)
    mu = 0.2 + 0.4 / n * inner(point, x)
    dual, size, system = mu / point, 0 * mu + 0.9, _System(shape)
    answer, active = point, np.arange(rows)
    for _ in range(_STEPS):
        descent, ascent, coupling, hessian = derivatives(point[..., :k], point[..., k:], dot)
        direction = np.concatenate([descent, ascent], -1) - x
        going = mu > 0  # false after a breakdown
        if anywhere(mu < aim):
            # Stop when neither player could gain much by a reply, judged from the gradients.
            loss = -direction
            gap = inner(point, loss) - smallest(loss[..., :k]) - smallest(loss[..., k:])
            going &= (mu >= aim) | (gap > aim)
        if not anywhere(going):
            break
        if rows > 1 and not going.all():
            answer[active], kept = point, going.ravel()
            state = active, x, aim, point, dual, mu, size, direction, coupling, hessian
            active, x, aim, point, dual, mu, size, direction, coupling, hessian = (
                part[kept] for part in state
            )
            system = _System(point.shape)
        margin = least(most(mu, 1e-6), _MARGIN)
        sigma = least(most((1 - size) ** 2, margin), 0.3)  # (15)
        barrier, ratio = most(sigma * mu, 1e-4 * aim) / point, dual / point
        step = system.solve(hessian, coupling, ratio, direction + barrier)
        size = (margin - 1) / least(smallest(step / point), margin - 1)  # (14), for the point alone
        point += size * step
        dual = np.maximum(barrier - ratio * step, 0.06 * margin * dual)  # (13)
        mu = inner(point, dual) / n
    if answer is not point:
        answer[active] = point
    both = answer.reshape(rows, 2, k)
    if not answer.min() > 0:
        both[~(both > 0).all(-1)] = 1  # after a breakdown, any legal strategy will do
    both /= both.sum(-1, keepdims=True)
    return both[:, 0], both[:, 1]


class _System:
    """The Newton system for points of one shape, reused from step to step. See (12).

    Its last two unknowns are the multipliers ν and t themselves, not their steps.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        lead, n, k = shape[:-2], shape[-1], shape[-1] // 2
        self.matrix = matrix = np.zeros((*lead, n + 2, n + 2))
        self.right = np.zeros((*lead, n + 2, 1))
        matrix[..., :k, n] = matrix[..., n, :k] = -1
        matrix[..., k:n, -1] = matrix[..., -1, k:n] = 1
        self.pp, self.py, self.yp = matrix[..., :k, :k], matrix[..., :k, k:n], matrix[..., k:n, :k]
        self.diagonal = matrix.reshape(*shape[:-1], -1)[..., : n * (n + 3) : n + 3]
        self.diagonal_y = self.diagonal[..., k:]
        self.residual = self.right.reshape(*shape[:-1], -1)[..., :n]

    def solve(self, hessian: Array, coupling: Array, diagonal: Array, residual: Array) -> Array:
        """The step in (p, y), where `coupling` is −J."""
        self.pp[...], self.py[...], self.yp[...] = hessian, -coupling.mT, coupling
        self.diagonal_y.fill(0)
        self.diagonal += diagonal
        self.residual[...] = residual
        return solve_each(self.matrix, self.right)[..., :-2, 0].reshape(residual.shape)


_LONE: tuple[Callable[..., Any], ...] = (
    np.ndarray.dot,
    lambda a, b: float(a.dot(b)),
    min,
    max,
    lambda a: a.item(a.argmin()),
    bool,
)
_BATCH: tuple[Callable[..., Any], ...] = (
    np.matmul,
    lambda a, b: np.vecdot(a, b)[..., None],
    np.minimum,
    np.maximum,
    lambda a: a.min(-1, keepdims=True),
    np.any,
)
