"""The game as a frozen, validated value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from dec_demo.checks import Array, GameError, describe, extremes, number, one_of, table, whole
from dec_demo.divergences import DIVERGENCES

__all__ = ["KEYS", "Array", "Game", "GameError"]

MAX_ACTIONS = 1_000_000
MAX_GRAPH_ACTIONS = 300
MAX_CLASS_ACTIONS = 1_000  # with features or models
MAX_FEATURES = 100
MAX_MODELS = 2_000

# Squares and products of numbers up to this size stay far from overflow.
LARGEST = 1e12
RANGES = {
    "f_hat": (-LARGEST, LARGEST),
    "gamma": (1e-12, LARGEST),
    "epsilon": (1e-12, LARGEST),
    "tau": (1e-12, 1 - 1e-12),
}

_DEFAULTS = {"divergence": "squared", "spread": 1, "p_min": 0.0, "p_max": 1.0}
_ROUNDING = 1e-12  # a floor or cap typed as 1/K may miss it by a rounding error


class SettingLike(Protocol):
    """What a game needs of its `setting`, which the solver defines."""

    def check(self, key: str, value: object) -> Array:
        """Return `value` as θ of shape (..., d), or refuse it if it breaks the setting's limits."""

    def mean_losses(self, theta: Array) -> Array:
        """Each action's mean loss at θ."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""


@dataclass(frozen=True, init=False, eq=False)
class Game:
    """One round of the DEC's game, in which f is a loss.

    It is min over P, max over (Q, f), of E_P f − E_Q f − γ · error(f, f̂).

    Bad input raises `GameError`. Arrays are copied and read-only; games compare and hash by value.

    Args:
        f_hat: The predicted losses, of shape (K,).
        gamma: The price of error, required unless `epsilon` is given.
        bounds: (low, high) for f, which is otherwise free.
        divergence: "squared", "triangular" or "expectile".
        tau: The expectile's level.
        spread: Q may put at most 1/spread on an action.
        p_min, p_max: The least and the greatest that each P(a) may be.
        graph: Of shape (K, K); `graph[i][j]` is the chance that playing i shows j's loss.
        features: Of shape (K, d); f − f̂ must be linear in them.
        models: Of shape (N, K); f must be one of these rows.
        epsilon: Max pays no fine, but his error may not exceed its square.

    The game of a setting has `setting` and `theta_hat`, from which `f_hat` follows. It is made by
    `Setting.game` or `from_dict`.

    Source: (1) in docs/solver.md. docs/api.md says which keys combine.
    """

    f_hat: Array
    gamma: float | None
    bounds: tuple[float, float] | None
    divergence: str
    tau: float | None
    spread: int
    p_min: float
    p_max: float
    graph: Array | None
    features: Array | None
    models: Array | None
    epsilon: float | None
    setting: SettingLike | None
    theta_hat: Array | None

    def __init__(
        self,
        f_hat: ArrayLike,
        gamma: float | None = None,
        *,
        bounds: ArrayLike | None = None,
        divergence: str = "squared",
        tau: float | None = None,
        spread: int = 1,
        p_min: float = 0.0,
        p_max: float = 1.0,
        graph: ArrayLike | None = None,
        features: ArrayLike | None = None,
        models: ArrayLike | None = None,
        epsilon: float | None = None,
    ) -> None:
        limits = {"spread": spread, "p_min": p_min, "p_max": p_max}
        error = {"bounds": bounds, "divergence": divergence, "tau": tau, "graph": graph}
        kinds = {"features": features, "models": models, "epsilon": epsilon}
        self._read({"f_hat": f_hat, "gamma": gamma, **limits, **error, **kinds})

    @property
    def k(self) -> int:
        """The number of actions."""
        return len(self.f_hat)

    @property
    def kind_key(self) -> str | None:
        """The key that selects Max's kind, or None if he chooses each f(a) by itself."""
        key: str | None = vars(self)["_kind_key"]
        return key

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """The game that `data` describes: a JSON object, whose keys are the arguments of `Game`."""
        if not isinstance(data, Mapping):
            raise GameError("game", f"A game must be an object with keys, not {describe(data)}.")
        for key in data:
            if key not in KEYS:
                name = key[:40] if isinstance(key, str) else describe(key)
                nearest = get_close_matches(name.lower(), KEYS, n=1, cutoff=0)[0]
                raise GameError(name, f"Unknown key {describe(key)}. The nearest is '{nearest}'.")
        if "f_hat" not in data and data.get("setting") is None:
            raise GameError("f_hat", "f_hat is missing: give the predicted loss of each action.")
        game = cls.__new__(cls)
        game._read(data)
        return game

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with only the keys that differ from their defaults."""
        return {
            key: value.to_dict() if key == "setting" else np.asarray(value).tolist()
            for key, value in self._given().items()
        }

    def replace(self, **changes: Any) -> "Game":
        """A copy with `changes` to some keys. `None` removes a key whose default is none."""
        return self.from_dict(self._given() | changes)

    def check_within_bounds(self, key: str, losses: Array) -> None:
        """Refuse `losses`, of any shape, that lie outside `bounds`. The error names `key`."""
        if self.bounds is not None and losses.size:
            low, high = self.bounds
            for loss in extremes(losses):
                if not low <= loss <= high:
                    message = f"{key} holds {loss}, which is outside bounds [{low:g}, {high:g}]."
                    raise GameError(key, message)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        # Adding zero turns −0.0 into 0.0.
        return tuple(
            (key, (value + 0.0).tobytes() if isinstance(value, np.ndarray) else value)
            for key, value in self._given().items()
        )

    def _given(self) -> dict[str, Any]:
        derived = None if self.setting is None else "f_hat"
        values = ((key, getattr(self, key)) for key in KEYS if key != derived)
        return {
            key: value
            for key, value in values
            if value is not None and not (key in _DEFAULTS and value == _DEFAULTS[key])
        }

    def _read(self, data: Mapping[str, Any]) -> None:
        values = dict.fromkeys(KEYS) | _DEFAULTS | dict(data)
        if values["setting"] is not None or values["theta_hat"] is not None:
            values |= self._read_setting(values)
        f_hat = table("f_hat", values["f_hat"], (MAX_ACTIONS,), *RANGES["f_hat"])
        named = [key for key in _KIND_KEYS if values[key] is not None]
        vars(self).update(
            values,
            f_hat=f_hat,
            gamma=_optional("gamma", values["gamma"]),
            bounds=_bounds(values["bounds"]),
            divergence=one_of("divergence", values["divergence"], DIVERGENCES),
            tau=_optional("tau", values["tau"]),
            spread=whole("spread", values["spread"], 1, len(f_hat)),
            p_min=number("p_min", values["p_min"], 0, 1),
            p_max=number("p_max", values["p_max"], 0, 1),
            graph=_graph(values["graph"]),
            _kind_key=named[0] if named else None,
        )
        self._check_combination()
        self._check_sizes()
        self._check_divergence()
        self.check_within_bounds("f_hat", f_hat)
        for key in named:
            vars(self)[key] = _KIND_KEYS[key][0](values[key], self)

    def _read_setting(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The setting, its prediction θ̂, and the predicted losses that follow."""
        if values["setting"] is None:
            raise GameError(
                "theta_hat", "theta_hat is the prediction of a setting, which is missing."
            )
        if values["f_hat"] is not None:
            raise GameError("f_hat", "f_hat cannot be combined with setting: give theta_hat.")
        setting: Any = _KIND_KEYS["setting"][0](values["setting"], self)
        if values["theta_hat"] is None:
            raise GameError("theta_hat", "theta_hat is missing: give the predicted unknowns.")
        theta_hat = setting.check("theta_hat", values["theta_hat"]).copy()
        if theta_hat.ndim > 1:
            raise GameError("theta_hat", "theta_hat must be one list. solve_batch takes several.")
        theta_hat.flags.writeable = False
        return {"setting": setting, "theta_hat": theta_hat, "f_hat": setting.mean_losses(theta_hat)}

    def _check_combination(self) -> None:
        key, priced = self.kind_key, True
        if key is not None:
            allowed = ("f_hat", key, *_KIND_KEYS[key][1])
            priced = "gamma" in allowed
            if others := [other for other in self._given() if other not in allowed]:
                raise GameError(key, f"{key} cannot be combined with {' or '.join(others)}.")
        if priced and self.gamma is None:
            raise GameError("gamma", "gamma is missing: give the price of error, or epsilon.")

    def _check_sizes(self) -> None:
        k = self.k
        if self.graph is not None and self.graph.shape != (k, k):
            raise GameError("graph", f"graph must be {k}×{k}: a row and a column for each action.")
        if self.p_min * k > 1 + _ROUNDING:
            raise GameError("p_min", f"p_min must be at most 1/{k}, or P cannot sum to 1.")
        if self.p_max * k < 1 - _ROUNDING:
            raise GameError("p_max", f"p_max must be at least 1/{k}, or P cannot sum to 1.")

    def _check_divergence(self) -> None:
        name, entry = self.divergence, DIVERGENCES[self.divergence]
        if entry.needs_tau and self.tau is None:
            raise GameError("tau", f"The {name} divergence needs tau, between 0 and 1.")
        if not entry.needs_tau and self.tau is not None:
            raise GameError("tau", f"tau cannot be combined with the {name} divergence.")
        if entry.needs_positive_bounds and (self.bounds is None or self.bounds[0] < 0):
            raise GameError("bounds", f"The {name} divergence needs bounds with low ≥ 0.")


KEYS = [field.name for field in fields(Game)]
_KIND_KEYS: dict[str, tuple[Callable[[object, Game], object], tuple[str, ...]]] = {}


def add_kind_key(
    key: str, read: Callable[[object, Game], object], combines_with: tuple[str, ...]
) -> None:
    """Let `key` select a kind of Max. `solver/kinds/` calls this once for each."""
    _KIND_KEYS[key] = read, combines_with
    if key not in KEYS:
        KEYS.append(key)


def require_game(game: Game) -> Game:
    """Return `game`, or raise `GameError` if it is not a `Game`."""
    if not isinstance(game, Game):
        raise GameError("game", f"game must be a Game, not {describe(game)}.")
    return game


def _optional(key: str, value: object) -> float | None:
    """Check an optional number against its key's range."""
    return None if value is None else number(key, value, *RANGES[key])


def _bounds(value: object) -> tuple[float, float] | None:
    """Check optional bounds, and return them as (low, high)."""
    if value is None:
        return None
    pair = table("bounds", value, (MAX_ACTIONS,), -LARGEST, LARGEST)
    if len(pair) != 2 or pair[0] > pair[1]:
        raise GameError("bounds", "bounds must be [low, high], with low no greater than high.")
    return float(pair[0]), float(pair[1])


def _graph(value: object) -> Array | None:
    """Check an optional feedback graph, and return it as a read-only array."""
    limits = MAX_GRAPH_ACTIONS, MAX_GRAPH_ACTIONS
    return None if value is None else table("graph", value, limits, 0, 1, booleans=True)
