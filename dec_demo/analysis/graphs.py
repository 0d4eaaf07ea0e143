"""Feedback graphs: the three classes of observability.

`graph[i][j]` is the chance that playing i shows j's loss. Any chance above 0 counts as an edge.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from dec_demo.checks import Array, numbers

Kind = Literal["strongly observable", "weakly observable", "unobservable"]

CLASS_ALPHAS: dict[Kind, float] = {
    "strongly observable": 1,
    "weakly observable": 0.5,
    "unobservable": 0,
}


@dataclass(frozen=True)
class Observability:
    """A feedback graph's class of observability, and the actions that decide it."""

    weak: tuple[int, ...]
    """Actions that something shows, but neither they themselves nor all the others."""
    unseen: tuple[int, ...]
    """Actions that nothing shows."""

    @property
    def kind(self) -> Kind:
        """The graph's class."""
        if self.unseen:
            return "unobservable"
        return "weakly observable" if self.weak else "strongly observable"

    @property
    def responsible(self) -> tuple[int, ...]:
        """The actions that keep the graph out of the next better class."""
        return self.unseen or self.weak

    @property
    def alpha(self) -> float:
        """The DEC falls as γ^−α on the class's hardest f̂."""
        return CLASS_ALPHAS[self.kind]


def classify(graph: ArrayLike) -> Observability:
    """Classify a feedback graph as strongly observable, weakly observable or unobservable.

    An action is strongly observable if it shows itself, or if every other action shows it.

    Args:
        graph: Of shape (K, K); `graph[i][j]` is the chance that playing i shows j.

    Returns:
        The class, and the actions responsible for it.

    Source: arXiv 1502.07617.
    """
    chances = numbers("graph", graph, 0, 1, booleans=True)
    if chances.ndim != 2 or chances.size == 0 or chances.shape[0] != chances.shape[1]:
        raise ValueError("graph must be a square table, with a row and a column for each action")
    edges = chances > 0
    strong = edges.diagonal() | (edges | np.eye(len(edges), dtype=bool)).all(axis=0)
    seen = edges.any(axis=0)
    return Observability(
        weak=tuple(np.flatnonzero(~strong & seen).tolist()),
        unseen=tuple(np.flatnonzero(~strong & ~seen).tolist()),
    )


def hard_prediction(graph: ArrayLike) -> Array:
    """An f̂ inside (0, 1) whose DEC falls no faster than the graph's class promises.

    Two actions tie for best: one that is hardest to see, and another that does not show it.
    """
    hidden = next(iter(classify(graph).responsible), 0)
    shows = np.asarray(graph)[:, hidden] > 0
    rival = min(range(len(shows)), key=lambda action: (action == hidden, shows[action]))
    return np.array([0.3 if action in (hidden, rival) else 0.9 for action in range(len(shows))])
