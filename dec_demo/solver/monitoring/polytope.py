"""The set {θ : Aθ ≤ b}: whether it is empty, its hidden equalities, and a point inside it.

Everything here reduces to non-negative least squares. SciPy has that, but a browser has no SciPy.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dec_demo.checks import Array

ROUNDING = 1e-9  # a limit that is missed by this share of its size counts as met
_RANK_CUTOFF = 1e-11


class EmptyError(Exception):
    """No point satisfies the limits. `rows` are limits that contradict each other."""

    def __init__(self, rows: NDArray[np.intp]) -> None:
        self.rows = rows


@dataclass(frozen=True, eq=False)
class Polytope:
    """The points θ = centre + basis @ x with rows @ x ≤ room. Here x = 0 is strictly inside."""

    centre: Array  # (d,)
    basis: Array  # (d, r), orthonormal: the directions that the equalities leave open
    rows: Array  # (m, r), each of length 1
    room: Array  # (m,), positive

    def coordinates(self, theta: Array) -> Array:
        """x for each θ of shape (..., d)."""
        x: Array = (theta - self.centre) @ self.basis
        return x

    def point(self, x: Array) -> Array:
        """θ for each x of shape (..., r)."""
        return self.centre + x @ self.basis.T


def polytope(a: Array, b: Array, origin: float = 0.5) -> Polytope:
    """Describe {θ : aθ ≤ b}, for `a` of shape (m, d). Raises `EmptyError` if it is empty.

    The search for its centre starts where every unknown is `origin`.
    """
    lengths = np.linalg.norm(a, axis=1)
    if (wrong := (lengths == 0) & (b < 0)).any():
        raise EmptyError(np.flatnonzero(wrong)[:1])
    index = np.flatnonzero(lengths > 0)
    a, b = a[index] / lengths[index, None], b[index] / lengths[index]
    middle = np.full(a.shape[1], float(origin))
    step, conflict = shortest_solution(a, b - a @ middle)
    if step is None:
        raise EmptyError(index[conflict > 0])
    point, basis = middle + step, np.eye(a.shape[1])
    size = abs(b) + abs(a) @ abs(point) + np.linalg.norm(step)
    room = np.where(b - a @ point > 1e-12 * size, b - a @ point, 0)
    # Limits that are tight here, and that cannot all be loosened at once, are equalities.
    while True:
        lengths = np.linalg.norm(a @ basis, axis=1)
        kept = lengths > _RANK_CUTOFF
        rows, left = a[kept] @ basis / lengths[kept, None], room[kept] / lengths[kept]
        inward, conflict = shortest_solution(rows[left == 0], -np.ones((left == 0).sum()))
        if inward is not None:
            break
        basis = _standard(basis @ null_space(rows[left == 0][conflict > 0]))
    reach, length = max(1.0, float(np.linalg.norm(point))), float(np.linalg.norm(inward)) or 1
    x = inward * min(float(longest_step(left, rows @ inward)) / 2, reach / length)
    x = _towards_centre(rows, left, x, reach)
    return Polytope(point + basis @ x, basis, rows, left - rows @ x)


def _standard(basis: Array) -> Array:
    """An orthonormal basis that depends only on the span of `basis`.

    An SVD's choice varies by processor, and so would every seeded draw in its coordinates.
    """
    turn, triangle = np.linalg.qr(basis.T @ np.random.default_rng(0).normal(size=basis.shape))
    standard: Array = basis @ turn * np.sign(triangle.diagonal())
    return standard


def longest_step(room: Array, rate: Array) -> Array:
    """The largest t with t·rate ≤ room along the last axis: +∞ if nothing stops it."""
    steps = np.divide(room, rate, out=np.full(rate.shape, np.inf), where=rate > 0)
    longest: Array = steps.min(-1, initial=np.inf)
    return longest


def split_space(matrix: Array) -> tuple[Array, Array]:
    """Orthonormal columns for the span of the rows of `matrix`, and for its null space."""
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    rows = (matrix / np.where(lengths > 0, lengths, 1))[lengths[:, 0] > 0]
    padded = np.vstack([rows, np.zeros((matrix.shape[1],) * 2)])
    _, singular, axes = np.linalg.svd(padded, full_matrices=False)
    rank = (singular > _RANK_CUTOFF).sum()
    return axes[:rank].T, axes[rank:].T


def null_space(matrix: Array) -> Array:
    """Orthonormal columns for the directions that `matrix` sends to zero."""
    return split_space(matrix)[1]


def product(left: Array, basis: Array) -> Array:
    """left @ basis, with every row that is only rounding error set to zero."""
    result = left @ basis
    kept = np.linalg.norm(result, axis=-1) > _RANK_CUTOFF * np.linalg.norm(left, axis=-1)
    cleaned: Array = result * kept[..., None]
    return cleaned


def escape(rows: Array, direction: Array) -> Array:
    """The projection of `direction` on the cone rows @ x ≤ 0.

    It is zero exactly when ⟨direction, x⟩ is bounded above within limits that have these rows.
    """
    ray: Array = direction - rows.T @ nonnegative_least_squares(rows.T, direction)
    return ray if np.linalg.norm(ray) > ROUNDING * np.linalg.norm(direction) else 0 * ray


def shortest_solution(a: Array, b: Array) -> tuple[Array | None, Array]:
    """The shortest x with a @ x ≤ b. If there is none: None, and weights on rows that conflict.

    Source: least distance programming, in Lawson and Hanson's Solving Least Squares Problems.
    """
    if (b >= 0).all():
        return np.zeros(a.shape[1]), np.zeros(len(b))
    scale = -b.min()
    matrix, target = -np.vstack([a.T, b / scale]), np.eye(a.shape[1] + 1)[-1]
    weights = nonnegative_least_squares(matrix / np.linalg.norm(matrix, axis=0), target)
    tight = weights > 1e-10 * weights.max()
    x = np.linalg.lstsq(a[tight], b[tight], rcond=_RANK_CUTOFF)[0]
    if (a @ x - b > ROUNDING * np.maximum(abs(b), scale)).any():
        return None, weights * tight
    return x, weights * tight


def nonnegative_least_squares(matrix: Array, target: Array) -> Array:
    """The w ≥ 0 that makes ‖matrix @ w − target‖ least, by Lawson and Hanson's active sets."""
    n = matrix.shape[1]
    weights, active = np.zeros(n), np.zeros(n, dtype=bool)
    for _ in range(4 * n):
        slope = np.where(active, 0, (target - matrix @ weights) @ matrix)
        if slope.max() <= 1e-14 * (np.linalg.norm(target) + weights.sum()):
            break
        active[slope.argmax()] = True
        while True:
            trial = np.zeros(n)
            trial[active] = np.linalg.lstsq(matrix[:, active], target, rcond=None)[0]
            if (trial >= 0).all():
                break
            shares = np.divide(weights, weights - trial, out=np.full(n, np.inf), where=trial < 0)
            weights = np.maximum(weights + shares.min() * (trial - weights), 0)
            active[shares.argmin()] = False
        weights = trial
    return weights


def _towards_centre(rows: Array, room: Array, x: Array, reach: float) -> Array:
    """Damped Newton steps on the log barrier. A ridge keeps x near in an unbounded set."""
    ridge = np.eye(len(x)) / reach**2
    for _ in range(60 * bool(len(rows))):
        scaled = rows / (room - rows @ x)[:, None]
        stacked = np.vstack([scaled, np.sqrt(ridge)])
        step = -np.linalg.lstsq(stacked, np.r_[np.ones(len(rows)), x / reach], rcond=None)[0]
        decrement = np.linalg.norm(stacked @ step)
        x = x + step / (1 + min(decrement, abs(scaled @ step).max()))
        if decrement < 1e-3:
            break
    return x
