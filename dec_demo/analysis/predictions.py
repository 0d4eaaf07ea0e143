"""The search through a setting's predictions θ̂ for the one with the highest score.

Hard predictions lie where best actions tie, so the search starts on those ties. It then climbs by
moving towards or away from other candidates, which keeps it on a tie that they share.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from dec_demo.checks import Array
from dec_demo.solver.monitoring.model import Monitoring
from dec_demo.solver.monitoring.polytope import (
    EmptyError,
    Polytope,
    escape,
    longest_step,
    null_space,
    polytope,
    product,
    shortest_solution,
)

Score = Callable[[Array], Array]  # from θ̂ of shape (G, N, d) to scores of shape (G, N)

# A candidate must win by more than the solver's error, so the plainest of equal θ̂ is the one shown.
_MARGIN = 1e-6


def effort(setting: Monitoring) -> float:
    """Return the share of a full search to run: 1 for a small setting, down to 0.1 for a large."""
    r, limits = setting.geometry.r, len(setting.region.rows)
    work = setting.k * r * (setting.k + r + limits / 2 + r * r / 8 * bool(limits))
    return float(np.clip((1_500 / max(work, 1)) ** 0.5, 0.1, 1))


@lru_cache(maxsize=32)
def search_region(setting: Monitoring) -> Polytope:
    """Return the region to search: the setting's limits, with [0, 1] for any unbounded unknown.

    If that is empty, a unit range around a point within the limits replaces [0, 1].
    """
    region, unit = setting.region, np.eye(setting.d)
    free = [
        any(escape(region.rows, sign * direction).any() for sign in (1, -1))
        for direction in region.basis * (abs(region.basis) > 1e-12)
    ]
    if not any(free):
        return region
    a = np.vstack([setting.limits[0], unit[free], -unit[free]])

    def around(middle: Array) -> Polytope:
        return polytope(a, np.r_[setting.limits[1], middle[free] + 0.5, 0.5 - middle[free]])

    try:
        boxed = around(np.full(setting.d, 0.5))
    except EmptyError:
        return around(region.centre)
    return boxed if boxed.basis.size else around(region.centre)


def scattered(setting: Monitoring, count: int, reach: float = 1.0) -> Array:
    """Return (count, d) random predictions, at most `reach` of the way from centre to limit."""
    region, rng = search_region(setting), np.random.default_rng(1)
    steps = rng.normal(size=(count, region.basis.shape[1]))
    if steps.size:
        longest = longest_step(region.room, steps @ region.rows.T)
        steps *= (reach * longest * rng.random(count) ** 0.5)[:, None]
    return region.point(steps)


@lru_cache(maxsize=32)
def candidates(setting: Monitoring) -> Array:
    """(N, d) predictions to start from: ties for best, the centre, corners and random points."""
    region, rng = search_region(setting), np.random.default_rng(0)
    size, r = effort(setting), region.basis.shape[1]
    if not r:
        return region.centre[None]
    losses, level = setting.losses @ region.basis, setting.mean_losses(region.centre)

    def nearest(x: Array, tied: list[int]) -> Array | None:
        """The point of the region that is closest to x, and at which `tied` are all best."""
        rows, room = _where_best(setting, tied)
        lengths = np.linalg.norm(rows, axis=1)
        used = lengths > 0
        if (room[~used] < 0).any():
            return None
        rows, room = rows[used] / lengths[used, None], room[used] / lengths[used]
        step = shortest_solution(rows, room - rows @ x)[0]
        return None if step is None else x + step

    middle = (0.5 - region.centre) @ region.basis
    far = 3 * region.room.max() * rng.normal(size=(round(10 * size) + 1, r))
    found = [nearest(middle, list(range(setting.k))), nearest(middle, []), np.zeros(r)]
    corners = [corner for x in far if (corner := nearest(x, [])) is not None]
    # Grow a tie from the best action at each start, taking the closest rivals first.
    for x in [middle, *corners, *region.coordinates(scattered(setting, round(8 * size) + 1))]:
        # Rounded, so that the order of tied actions does not depend on the processor.
        best, *rivals = np.argsort((level + losses @ x).round(9), kind="stable").tolist()
        tied = [best]
        for rival in rivals[: round(4 * size) + 1]:
            if (point := nearest(x, [*tied, rival])) is not None:
                tied.append(rival)
                found.append(point)
    # Two ties that no start is near are found by asking for them.
    pairs = [[i, j] for i in range(setting.k) for j in range(i)]
    for i in rng.permutation(len(pairs))[: round(28 * size)]:
        if (point := nearest(middle, pairs[i])) is not None:
            found += [point, *_deep_in_a_hidden_tie(setting, pairs[i])]
    x = np.array([point for point in (*found, *corners) if point is not None])
    theta = np.vstack([_inside(region, x), scattered(setting, round(12 * size))])
    return np.asarray(theta[np.sort(np.unique(theta.round(9), axis=0, return_index=True)[1])])


def _where_best(setting: Monitoring, tied: list[int]) -> tuple[Array, Array]:
    """The limits rows @ x ≤ room, in the search region's coordinates, where `tied` are all best."""
    region = search_region(setting)
    rows, room = region.rows, region.room
    if tied:
        losses, level = setting.losses @ region.basis, setting.mean_losses(region.centre)
        first = tied[0]
        rows = np.vstack([rows, losses[first] - losses, losses[tied[1:]] - losses[first]])
        room = np.r_[room, level - level[first], level[first] - level[tied[1:]]]
    constant = np.linalg.norm(rows, axis=1) <= 1e-12
    return rows * ~constant[:, None], np.where(constant & (room >= -1e-12), 0, room)


def _deep_in_a_hidden_tie(setting: Monitoring, pair: list[int]) -> list[Array]:
    """Points x at which `pair` alone are best, if only other actions show which of them is better.

    The DEC falls slowly there, but not at the ends of the tie, where another action joins it.
    """
    geometry, (first, second) = setting.geometry, pair
    unseen = null_space(geometry.shown[(geometry.owner == first) | (geometry.owner == second)])
    if not product(geometry.losses[first] - geometry.losses[second], unseen).any():
        return []
    try:
        tie = polytope(*_where_best(setting, pair), origin=0)
    except EmptyError:
        return []
    # Its centre, and most of the way from there to where the other actions cost most.
    extra = setting.losses.mean(0) - setting.losses[first]
    dearer = product(extra, search_region(setting).basis @ tie.basis)
    reach = longest_step(tie.room, tie.rows @ dearer) if dearer.any() else 0
    return [tie.centre, tie.point(0.7 * reach * dearer)]


def climb(score: Score, setting: Monitoring, start: Array, size: float = 1.0) -> Array:
    """Improve G predictions, of shape (G, d), by moves that shrink from round to round.

    The moves come from a fixed seed, so a result repeats. `size` scales the work that is spent.
    """
    region, rng, size = search_region(setting), np.random.default_rng(0), size * effort(setting)
    others, best = region.coordinates(candidates(setting)), start
    if not others.size:
        return best
    moves, top = max(round(12 * size**0.5), 4), score(best[:, None])[:, 0]
    for reach in np.geomspace(0.7, 0.004, max(round(9 * size**0.5), 2)):
        x = region.coordinates(best)[:, None]
        towards = others[rng.integers(len(others), size=moves)] - x
        along = region.basis[rng.integers(setting.d, size=moves // 3)]
        towards[:, : len(along)] = along * region.room.max()
        step = towards * reach * rng.uniform(0.3, 1, (moves, 1)) * rng.choice([1, -1], (moves, 1))
        rate = step @ region.rows.T
        share = longest_step(np.maximum(region.room - x @ region.rows.T, 0), rate * (rate > 1e-13))
        pool = _inside(region, x + step * np.minimum(share, 1)[..., None])
        best, top = highest(np.hstack([best[:, None], pool]), np.c_[top, score(pool)])
    return best


def nearest_allowed(setting: Monitoring, theta: Array) -> Array:
    """The point within the limits that is closest to θ, of shape (d,)."""
    region = setting.region
    x = region.coordinates(theta)
    step = shortest_solution(region.rows, region.room - region.rows @ x)[0]
    return _inside(region, x if step is None else x + step)


def highest(pool: Array, scores: Array) -> tuple[Array, Array]:
    """In each of G rows, the first of N predictions whose score is highest, and that score."""
    top = scores.max(axis=1, keepdims=True)
    chosen = (scores >= top * (1 - _MARGIN * np.sign(top))).argmax(axis=1)
    rows = np.arange(len(pool))
    return pool[rows, chosen], scores[rows, chosen]


def _inside(region: Polytope, x: Array) -> Array:
    """Convert coordinates x to θ, moving it towards the centre if rounding has put it outside."""
    share = np.minimum(longest_step(region.room, x @ region.rows.T), 1)
    return region.point(x * share[..., None])
