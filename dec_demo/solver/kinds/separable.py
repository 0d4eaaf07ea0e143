"""A Max who chooses each f(a) by itself: any divergence, bounds, graph and spread.

In a prior, `weights[a]` is the chance that Q covers action a. `lies[1]` is f − f̂ where it does,
and `lies[0]` where it does not. Numbered equations are those of docs/solver.md.
"""

import numpy as np

from dec_demo.divergences import DIVERGENCES
from dec_demo.game import Array, Game
from dec_demo.solver import levels, reduced, smoothed
from dec_demo.solver.batch import UNSEEN, Batch
from dec_demo.solver.kind import Method, PricedKind
from dec_demo.solver.priors import Prior, Strategies, covering_sets
from dec_demo.solver.saddle import Barrier, Expansion, Saddle


class Separable(PricedKind):
    """Default adversary: chooses each action's loss independently."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.quadratic = game.bounds is None and game.divergence == "squared"

    def threats(self, batch: Batch, p: Array) -> Array:
        game, m = self.game, self.game.spread
        value: Array = np.vecdot(p, batch.gap)[:, None] - batch.gap
        seen = batch.seen(p)
        if self.quadratic and m < game.k and seen.min(initial=1) >= UNSEEN:
            if game.graph is None:
                value += (1 / m / p - 1) / (4 * batch.gamma)
                return value
            price = 4 * batch.gamma * seen
            off, on = p * p / price, (p - 1 / m) ** 2 / price
        else:
            off, on = _gain(batch, p, seen), _gain(batch, p - 1 / m, seen)
        if m == game.k:
            # Q is forced, so what Max could earn by leaving an action out must not count.
            value += on.sum(-1, keepdims=True)
            return value
        # Add `off` over the other actions, with no subtraction to lose digits or make ∞ − ∞.
        value[:, 1:] += off[:, :-1].cumsum(-1)
        value[:, :-1] += off[:, :0:-1].cumsum(-1)[:, ::-1]
        value += on if m == 1 else m * on - (m - 1) * np.where(np.isinf(off), -np.inf, off)
        return value

    def best_f(self, batch: Batch, p: Array, q: Array) -> Array:
        return batch.losses(_best_lie(batch, p - q, batch.seen(p)))

    def terms(self, batch: Batch, weights: Array, lies: Array) -> tuple[Array, Array]:
        off = batch.losses(lies[:, 0]) - batch.f_hat
        on = batch.losses(lies[:, 1]) - batch.f_hat
        rest = 1.0 - weights
        error = batch.revealed(rest * batch.error(off) + weights * batch.error(on))
        regret = rest * off + weights * on + batch.gap
        regret -= np.vecdot(weights, batch.gap + on)[:, None] / self.game.spread
        return regret, error

    def prior(self, batch: Batch, weights: Array, lies: Array) -> Prior:
        weights, covered = covering_sets(weights, self.game.spread)
        f = batch.losses(np.where(covered, lies[1], lies[0]))
        return Prior(weights, covered / self.game.spread, f)

    def saddle(self, batch: Batch, careful: bool) -> Saddle:
        return _TwoLies(self.game)

    def footprint(self) -> int:
        return self.game.k if self.game.graph is None else self.game.k**2 // 8

    def fast_path(self) -> Method | None:
        game, m = self.game, self.game.spread
        if DIVERGENCES[game.divergence].tangent is None or game.p_min > 0:
            return None
        bandit = game.graph is None or np.array_equal(game.graph, np.eye(game.k))
        if m == 1 and game.p_max == 1:
            if bandit:
                return levels.free if self.quadratic else levels.search
            return _small_graph if self.quadratic and 1 < game.k <= reduced.MAX_ACTIONS else None
        if self.quadratic and bandit:
            return {1: smoothed.uncapped, 1 / m: smoothed.capped}.get(game.p_max)
        return None

    def unbounded(self) -> bool:
        """Whether some action is never seen and f has no bounds, so that lies there are free.

        If Q must cover every action, such lies earn nothing.
        """
        game = self.game
        if game.graph is None or game.bounds is not None:
            return False
        return game.spread < game.k and not game.graph.any(0).all()


def _best_lie(batch: Batch, stake: Array, seen: Array) -> Array:
    """Return Max's best f − f̂ for each action, or ±∞ where nothing limits it.

    `stake` is p − q, and `seen` is the chance of seeing each loss. See (17).
    """
    hidden = seen < UNSEEN
    price = batch.gamma * np.maximum(seen, UNSEEN)
    lie = batch.divergence.lie(stake / price, batch.f_hat, batch.tau)
    if hidden.any():
        lie = np.where(hidden & (abs(stake) >= UNSEEN), np.copysign(np.inf, stake), lie)
    if batch.game.bounds is None:
        return lie
    low, high = batch.game.bounds
    return np.minimum(np.maximum(lie, low - batch.f_hat), high - batch.f_hat)


def _gain(batch: Batch, stake: Array, seen: Array) -> Array:
    """Return what Max's best lie earns on each action, after its fine. This is h_a in (6)."""
    lie = _best_lie(batch, stake, seen)
    infinite = np.isinf(lie)
    lie[infinite] = 0
    gain = stake * lie - batch.gamma * seen * batch.error(lie)
    gain[infinite] = np.inf
    return gain


def _small_graph(batch: Batch) -> Strategies:
    """Solve games on a small feedback graph by the reduced method. The derivatives are in (22)."""
    graph = batch.game.graph
    assert graph is not None
    identity, halves = np.eye(len(graph)), np.array(0.5)

    def derivatives(p: Array, y: Array, dot: reduced.Product) -> reduced.Derivatives:
        u = np.reciprocal(dot(p, graph))
        off, on = p * u, y * u
        mean, gradient_y = off - on, halves * u - off
        square = halves * off * off + on * gradient_y
        scaled, diagonal = graph * u, identity * u
        half = dot(graph * square - identity * mean, scaled.mT)
        coupling = (diagonal + scaled * gradient_y).mT
        return dot(square, graph.T) - mean, gradient_y, coupling, half + half.mT + diagonal

    p, y = reduced.interior_point(batch, derivatives)
    price = 2 * batch.gamma * (p @ graph)
    return Strategies(p, y, (p[:, None] - _COVERED) / price[:, None])


_COVERED = np.array([[0.0], [1.0]])


class _TwoLies(Saddle):
    """Max's payoff with two lies an action: one if Q leaves it out, one if Q covers it.

    See (6).
    """

    def __init__(self, game: Game) -> None:
        k, m = game.k, game.spread
        self.moves, self.shape = k, (2, k)
        # If Q must cover every action the two lies are alike, and the weights do not matter.
        self.total = m if m < k else 1
        self.q = np.array([[0 if m < k else 1 / m], [1 / m]])
        self.share = 1 / m if m < k else 0
        self.identity = np.eye(0 if game.graph is None else k)

    def start(self, batch: Batch, p: Array) -> Array:
        seen = batch.seen(p)
        return np.concatenate([_best_lie(batch, p - q, seen) for q in self.q], 1)

    def chances(self, y: Array) -> Array:
        return np.concatenate([1 - y, y], 1)

    def box(self, batch: Batch) -> tuple[Array, Array] | None:
        if batch.game.bounds is None:
            return None
        low, high = (np.tile(bound - batch.f_hat, 2) for bound in batch.game.bounds)
        return low, high

    def legal(self, batch: Batch, found: Strategies) -> Strategies:
        game, (p, y, lies) = batch.game, found
        if not game.spread == game.k > 1:
            return found
        lies[:, 1] += (1 - y) * (lies[:, 0] - lies[:, 1])
        if game.bounds is None:
            p[batch.seen(p) == 0] = 1 / game.k
        return Strategies(p, np.ones_like(y), lies)

    def expand(self, batch: Batch, p: Array, y: Array, lies: Array, barrier: Barrier) -> Expansion:
        graph, divergence, rows = batch.game.graph, batch.divergence, len(p)
        sides = rows, 2, self.moves
        lies, chance = lies.reshape(sides), self.chances(y).reshape(sides)
        at = lies, batch.f_hat[:, None], batch.tau[:, None]
        gamma, seen = batch.gamma[:, None], batch.seen(p)[:, None]
        fine, slope = gamma * divergence.error(*at), gamma * divergence.slope(*at)
        stake = p[:, None] - self.q
        # The payoff's gradient and curvature in each lie: g and C in (10).
        gradient, curvature = stake - slope * seen, gamma * divergence.curvature(*at) * seen
        if barrier is not None:
            gradient += barrier[0].reshape(sides)
            curvature = curvature + barrier[1].reshape(sides)
        elif self.share == 0:
            # Nothing else holds a free lie about an unseen action. It becomes a multiplier.
            widest = batch.gap.max(-1)[:, None, None]
            curvature += (seen == 0) * 1e-9 * gamma / (1 + gamma * widest)
        step = gradient / curvature
        # The derivatives in p and y, with the lies eliminated. See (11).
        lie_change, fine_change = _difference(lies), _difference(fine)
        gradient_y = _difference(stake * lies) - fine_change * seen[:, 0] - self.share * batch.gap
        error = _sum(chance * (fine + slope * step))
        gradient_p = batch.gap + _sum(chance * (lies + step)) - batch.revealed(error)
        if graph is None:
            coupling = 1 - slope
            sensitivity = coupling / curvature
            return Expansion(
                gradient_p,
                gradient_y,
                lie_change - fine_change,
                _sum(chance * sensitivity * coupling),
                lambda dp: (step + sensitivity * dp[:, None]).reshape(rows, -1),
            )
        coupling = self.identity - slope[..., None] * graph.T
        sensitivity = (coupling / curvature[..., None]).reshape(rows, -1, self.moves)
        coupling = coupling.reshape(sensitivity.shape)
        return Expansion(
            gradient_p,
            gradient_y,
            lie_change[..., None] * self.identity - fine_change[..., None] * graph.T,
            coupling.mT @ (chance.reshape(rows, -1, 1) * sensitivity),
            lambda dp: step.reshape(rows, -1) + np.vecdot(sensitivity, dp[:, None]),
        )


def _sum(sides: Array) -> Array:
    """Add each action's two cases: left out of Q, and covered by Q."""
    return sides[:, 0] + sides[:, 1]


def _difference(sides: Array) -> Array:
    """Subtract each action's left-out case from its covered case."""
    return sides[:, 1] - sides[:, 0]
