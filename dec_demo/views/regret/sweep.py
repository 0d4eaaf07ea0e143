"""The bound's numbers at every stop of a step's sliders."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dec_demo.analysis.bound import best_gamma, least_regret, regret_bound
from dec_demo.game import Array
from dec_demo.kit.bindings import Binding, Frames, linear_frames, log_frames, pick
from dec_demo.kit.controls import slider
from dec_demo.kit.nodes import Node, strip
from dec_demo.kit.params import Choice, Integer, Number
from dec_demo.kit.state import State


class Growth(NamedTuple):
    """How the oracle's total error grows: Reg(T) = R · factor(T)."""

    label: str
    maths: str
    power: float  # of T; a logarithm grows more slowly than any
    factor: Callable[[Array], Array]


GROWTHS = {
    "constant": Growth("constant", "1", 0, np.ones_like),
    "log": Growth("like $ln T$", "ln T", 0, np.log),
    "root": Growth("like $\\sqrt{T}$", r"\sqrt{T}", 0.5, np.sqrt),
    "linear": Growth("like $T$", "T", 1, np.asarray),
}
SHORTEST, LONGEST = 10, 1_000_000
_KEYS = ("c", "alpha", "horizon", "reg", "gamma")
_ALPHAS = {0.0: "blind", 0.5: "costly looks", 1.0: "bandit"}


class Bound(State):
    """The numbers in the regret bound."""

    c = Number(0.5, 0.001, 1e6)
    alpha = Number(1.0, 0, 2)
    horizon = Integer(1000, SHORTEST, 1e9)
    reg = Number(2.0, 0.001, 1e6)
    growth = Choice("constant", tuple(GROWTHS))
    gamma = Number(4.0, 1e-9, 1e9, pinned=True)


class Sweep:
    """Each number is an array with an axis for each slider, and a last one for a curve."""

    def __init__(self, state: Bound, sliders: Sequence[str] = ()) -> None:
        self.state, self.growth = state, GROWTHS[state.growth]
        self.frames = [self._stops(key) for key in sliders]
        grids = np.meshgrid(*(frames.grid for frames in self.frames), indexing="ij", sparse=True)
        given = vars(state) | dict(zip(sliders, grids, strict=True))
        self.c, self.alpha, self.horizon, self.scale, self.gamma = (
            np.asarray(given[key], dtype=np.float64)[..., None] for key in _KEYS
        )
        self.reg = self.reg_at(self.horizon)

    @cached_property
    def star(self) -> Array:
        """The best price."""
        return best_gamma(self.c, self.alpha, self.horizon, self.reg)

    @cached_property
    def least(self) -> Array:
        """The regret bound at the best price."""
        return self.least_at(self.horizon)

    def reg_at(self, horizon: Array) -> Array:
        """Return the oracle's total error at a horizon."""
        return self.scale * self.growth.factor(horizon)

    def dec_at(self, gamma: Array) -> Array:
        """Return the bound on the DEC at a price."""
        return self.c * gamma**-self.alpha

    def bound_at(self, gamma: Array) -> Array:
        """Return the regret bound at a price."""
        return regret_bound(gamma, self.c, self.alpha, self.horizon, self.reg)

    def least_at(self, horizon: Array) -> Array:
        """Return the regret bound at a horizon's best price."""
        return least_regret(self.c, self.alpha, horizon, self.reg_at(horizon))

    def curve(self, array: ArrayLike) -> Binding:
        """The curve for the stops that the sliders are on."""
        shape = (*(len(frames.grid) for frames in self.frames), np.shape(array)[-1])
        return self._picked(np.broadcast_to(array, shape))

    def number(self, array: ArrayLike) -> Binding:
        """Return the entry of `array` for the stops that the sliders are on."""
        shape = (*(len(frames.grid) for frames in self.frames), 1)
        return self._picked(np.broadcast_to(array, shape)[..., 0])

    def _picked(self, array: Any) -> Binding:
        first, *others = self.frames
        picked = first.of(array)
        for frames in others:
            picked = pick(picked, frames.of(range(len(frames.grid))))
        return picked

    def gamma_range(self) -> tuple[float, float]:
        """Whole decades that hold the chosen γ and, if there is one, the best."""
        star = float(Sweep(self.state).star[0]) or 1.0
        ends = np.log10([0.1, 1000, self.state.gamma, star / 10, star * 10]).clip(-9, 9)
        return float(10 ** np.floor(ends.min())), float(10 ** np.ceil(ends.max()))

    def _stops(self, key: str) -> Frames:
        value = getattr(self.state, key)
        if key == "alpha":
            return linear_frames(key, 0, 1, 0.05, value)
        if key == "gamma":
            return log_frames(key, *self.gamma_range(), value, stride=2)
        low, high = {"c": (0.1, 10), "reg": (0.1, 100), "horizon": (SHORTEST, LONGEST)}[key]
        return log_frames(key, low, high, value, stride=4)

    def sliders(self, *beside: Node) -> Node:
        """Return the step's sliders, followed by the controls in `beside`."""
        labels = {"c": "size $C$", "alpha": "slope $α$", "horizon": "rounds $T$"}
        labels |= {"reg": "error $R$", "gamma": "price $γ$"}
        made = [
            slider(
                frames,
                labels[frames.key],
                tone="gamma" if frames.key == "gamma" else "ink",
                marks=_ALPHAS if frames.key == "alpha" else None,
                play=len(self.frames) == 1,
            )
            for frames in self.frames
        ]
        return strip(*made, *beside, sticky=True)
