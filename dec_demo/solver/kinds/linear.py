"""A Max whose f − f̂ must be linear in the features.

In a prior, move j has Q on action j and f − f̂ = basis @ lies[j], with chance `weights[j]`.
Numbered equations are those of docs/solver.md.
"""

from functools import lru_cache

import numpy as np

from dec_demo.checks import table
from dec_demo.game import LARGEST, MAX_CLASS_ACTIONS, MAX_FEATURES, Array, Game, GameError
from dec_demo.solver import reduced
from dec_demo.solver.batch import Batch, Mask
from dec_demo.solver.kind import Method, PricedKind
from dec_demo.solver.newton import solve_each
from dec_demo.solver.priors import Prior, Strategies
from dec_demo.solver.saddle import Barrier, Expansion, Saddle
from dec_demo.solver.span import RANK_CUTOFF, orthonormal_basis

_RIDGE = 1e-15  # keeps M invertible in floating point


@lru_cache(maxsize=8)
def _basis(features: bytes, k: int) -> Array:
    """Return an orthonormal basis of the features, which are passed as bytes to be cached."""
    return orthonormal_basis(np.frombuffer(features).reshape(k, -1))


class Linear(PricedKind):
    """Adversary whose f − f̂ is a linear function of the game's `features`."""

    key = "features"
    combines_with = ("gamma",)

    def __init__(self, game: Game) -> None:
        assert game.features is not None
        self.game, self.basis = game, _basis(game.features.tobytes(), game.k)

    @staticmethod
    def read(value: object, game: Game, /) -> Array:
        limits = MAX_CLASS_ACTIONS, MAX_FEATURES
        features = table("features", value, limits, -LARGEST, LARGEST, booleans=True)
        if len(features) != game.k:
            raise GameError("features", f"features must have {game.k} rows, one for each action.")
        return features

    def threats(self, batch: Batch, p: Array) -> Array:
        """Return each action's threat, which grows with its distance from P's mean feature.

        The distance is measured by the inverse of M = E_P φφᵀ. See (23).
        """
        white, hidden = self._whiten(p)
        distance = ((white - p[:, None] @ white) ** 2).sum(-1)
        value = (p * batch.gap).sum(-1, keepdims=True) - batch.gap + distance / (4 * batch.gamma)
        return np.where(_significant(hidden).any(-1), np.inf, value)

    def best_f(self, batch: Batch, p: Array, q: Array) -> Array:
        white, hidden = self._whiten(p)
        stake = (p - q)[:, :, None]
        lie = (white @ (white.mT @ stake))[..., 0] / (2 * batch.gamma)
        ray = (hidden @ _significant(hidden.mT @ stake))[..., 0]
        infinite = abs(ray) > 1e-10 * abs(ray).max(-1, keepdims=True)
        return batch.losses(np.where(infinite, np.copysign(np.inf, ray), lie))

    def terms(self, batch: Batch, weights: Array, lies: Array) -> tuple[Array, Array]:
        f_hat, chance = batch.f_hat[:, None], weights[:, None]
        lies = (f_hat + lies @ self.basis.T) - f_hat
        comparator = np.vecdot(weights, batch.gap + lies.diagonal(0, 1, 2))[:, None]
        return batch.gap + (chance @ lies)[:, 0] - comparator, (chance @ (lies * lies))[:, 0]

    def prior(self, batch: Batch, weights: Array, lies: Array) -> Prior:
        used = weights > 0
        f = batch.losses(lies @ self.basis.T)
        return Prior(weights[used], np.eye(self.game.k)[used], f[used])

    def saddle(self, batch: Batch, careful: bool) -> Saddle:
        k, d = self.basis.shape
        return (_LowRank if not careful and 3 <= 3 * d**2 <= k - 20 else _Dense)(self.basis)

    def footprint(self) -> int:
        return self.game.k**2 // 8

    def fast_path(self) -> Method | None:
        # With more actions for each feature, the general method is quicker on a large batch.
        k, d = self.basis.shape
        return self._small if 1 < k <= max(reduced.MAX_ACTIONS, 15 * min(d, 4)) else None

    def _whiten(self, p: Array) -> tuple[Array, Array]:
        """Return the features scaled so that E_P φφᵀ = I, and their parts that P never sees."""
        _, singular, axes = np.linalg.svd(np.sqrt(p)[:, :, None] * self.basis, False)
        rotated = self.basis @ axes.mT
        seen: Mask = (singular > RANK_CUTOFF)[:, None, :]
        return rotated * seen / np.maximum(singular, RANK_CUTOFF)[:, None, :], rotated * ~seen

    def _small(self, batch: Batch) -> Strategies:
        """Solve games of few actions by the reduced method. The derivatives are in (24)."""
        basis, ridge = self.basis, _RIDGE * np.eye(self.basis.shape[1])

        def solved(p: Array, dot: reduced.Product) -> Array:
            return solve_each(dot(basis.T * p, basis) + ridge, basis.T)

        def derivatives(p: Array, y: Array, dot: reduced.Product) -> reduced.Derivatives:
            kernel = dot(basis, solved(p, dot))
            mean = dot(p, kernel)
            residual = kernel + (1.0 - mean)
            coupling = 0.5 * residual * residual
            gradient_y = 0.5 * kernel.diagonal(0, -2, -1).reshape(p.shape) - mean
            return dot(y, coupling), gradient_y, coupling, kernel * dot(residual.mT * y, residual)

        p, y = reduced.interior_point(batch, derivatives)
        whitened = solved(p[:, None], np.matmul).mT
        return Strategies(p, y, (p[:, None] @ whitened - whitened) / (2 * batch.gamma[:, None]))


def _significant(hidden: Array) -> Array:
    """Set to zero the unseen parts that are only rounding errors."""
    return np.where(abs(hidden) > 1e-10, hidden, 0.0)


class _Dense(Saddle):
    """Max's payoff with one lie θ_j for each action j on which he may put Q. See (7)."""

    def __init__(self, basis: Array) -> None:
        self.basis, self.moves, self.shape = basis, len(basis), basis.shape
        self.ridge = _RIDGE * np.eye(self.shape[1])

    def _inverse(self, batch: Batch, p: Array) -> Array:
        """Return (2γ E_P φφᵀ)⁻¹, the inverse of the payoff's curvature in a lie. See (10)."""
        moment = (self.basis.T * p[:, None]) @ self.basis + self.ridge
        inverse: Array = np.linalg.inv(moment) / (2 * batch.gamma[:, None])
        return inverse

    def start(self, batch: Batch, p: Array) -> Array:
        theta = (p[:, None] @ self.basis - self.basis) @ self._inverse(batch, p)
        return theta.reshape(len(p), -1)

    def chances(self, y: Array) -> Array:
        return y.repeat(self.shape[1], 1)

    def expand(self, batch: Batch, p: Array, y: Array, lies: Array, barrier: Barrier) -> Expansion:
        basis, inverse, rows = self.basis, self._inverse(batch, p), len(p)
        lie = lies.reshape(rows, *self.shape) @ basis.T
        priced = batch.gamma[:, None] * lie
        # Column a of B_j in (10) is coupling[j, a] · φ_a.
        coupling, mixed = 1 - 2 * priced, lie - priced * lie
        step = (coupling @ (p[..., None] * basis) - basis) @ inverse
        sensitivity = basis @ inverse
        return Expansion(
            batch.gap + (y[:, None] @ (mixed + coupling * (step @ basis.T)))[:, 0],
            np.vecdot(mixed, p[:, None]) - batch.gap - lie.diagonal(0, 1, 2),
            mixed,
            (sensitivity @ basis.T) * (coupling.mT @ (y[..., None] * coupling)),
            lambda dp: (step + coupling @ (dp[..., None] * sensitivity)).reshape(rows, -1),
        )


class _LowRank(_Dense):
    """The same payoff for many actions and few features, where a step costs only O(K).

    This works because p enters only through E_P φ and E_P φφᵀ.
    """

    def __init__(self, basis: Array) -> None:
        super().__init__(basis)
        k, d = self.shape
        squares = (basis[:, :, None] * basis[:, None]).reshape(k, -1)
        left, singular, _ = np.linalg.svd(np.hstack([np.ones((k, 1)) / k, basis, squares]), False)
        self.subspace = subspace = left[:, singular > RANK_CUTOFF * singular[0]]
        self.first, self.second = basis.T @ subspace, (squares.T @ subspace).reshape(d, -1)

    def expand(self, batch: Batch, p: Array, y: Array, lies: Array, barrier: Barrier) -> Expansion:
        basis, subspace, inverse, rows = self.basis, self.subspace, self._inverse(batch, p), len(p)
        theta = lies.reshape(rows, *self.shape)
        priced = batch.gamma[:, None] * theta
        # B of (10): how each move's condition, E_P φ − 2γMθ = φ_j, changes with p.
        coupling = self.first - 2 * (priced @ self.second).reshape(*theta.shape, -1)
        flat = coupling.reshape(rows, -1, subspace.shape[1])
        mixed = (theta @ self.first + (theta[:, :, None] @ coupling)[:, :, 0]) / 2
        moments = (p @ subspace)[..., None]
        step = ((flat @ moments).reshape(theta.shape) - basis) @ inverse
        correction = (y[..., None] * step).reshape(rows, 1, -1) @ flat
        sensitivity = (inverse[:, None] @ coupling).reshape(flat.shape)
        return Expansion(
            batch.gap + (y[:, None] @ mixed + correction)[:, 0] @ subspace.T,
            (mixed @ moments)[..., 0] - batch.gap - np.vecdot(theta, basis),
            mixed,
            flat.mT @ (self.chances(y)[..., None] * sensitivity),
            lambda dp: step.reshape(rows, -1) + (sensitivity @ (dp @ subspace)[..., None])[..., 0],
            subspace,
        )
