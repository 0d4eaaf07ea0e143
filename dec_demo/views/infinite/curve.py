"""A prediction drawn as a curve on [0, 1], and pictures of the cells that it is cut into."""

from collections.abc import Sequence
from functools import lru_cache
from pprint import pformat

import numpy as np
from numpy.typing import NDArray

from dec_demo.analysis.variants import centres
from dec_demo.game import Array
from dec_demo.kit.bindings import Binding, Frames, bound
from dec_demo.kit.charts import Axis, Drag, Mark, chart, line
from dec_demo.kit.controls import field
from dec_demo.kit.markup import Rich
from dec_demo.kit.nodes import Node, strip
from dec_demo.kit.params import Integer, Vector
from dec_demo.views.infinite.shared import HEIGHT, Priced
from dec_demo.views.panels.marks import LOSSES
from dec_demo.views.panels.settings import settings_fold

_KNOTS = np.linspace(0, 1, 26)
STOPS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
ACTIONS = Axis(0, 1, "the action")
_STAIRS = 50  # finer cells are drawn as a line through their middles
_DRAWN = 100


def _valleys(*valleys: tuple[float, float, float]) -> list[float]:
    """Knots of a high plain with dips, each given as (place, depth, width)."""
    dips = [depth * np.exp(-(((_KNOTS - at) / width) ** 2)) for at, depth, width in valleys]
    return [round(float(knot), 2) for knot in 0.85 - np.sum(dips, axis=0)]


TWO_VALLEYS = _valleys((0.28, 0.7, 0.16), (0.76, 0.45, 0.13))
NARROW_VALLEY = _valleys((0.6, 0.8, 0.05))
FLAT = [0.5] * len(_KNOTS)


class Curved(Priced):
    """A predicted loss for every action in [0, 1], and the number of cells."""

    curve = Vector(TWO_VALLEYS, 0, 1, sizes=(2, 101))
    cells = Integer(200, 2, STOPS[-1])


def cell_frames(cells: int) -> Frames:
    """The stops of the slider for the number of cells."""
    return Frames("cells", np.unique([*STOPS, cells]).astype(np.float64))


def outline(heights: Array, f_hat: Array) -> tuple[Array, Array]:
    """The x and y of a line along the cells' tops.

    Of a fine grid only some cells are drawn, always with the best and its neighbours, where a
    distribution may have a spike.
    """
    k = len(heights)
    if k <= _STAIRS:
        return np.repeat(np.linspace(0, 1, k + 1), 2)[1:-1], np.repeat(heights, 2)
    kept, places = _drawn_cells(k, int(f_hat.argmin()))
    return places, heights[kept]


@lru_cache(maxsize=64)
def _drawn_cells(k: int, best: int) -> tuple[NDArray[np.intp], Array]:
    """Which of `k` cells are drawn, and their middles."""
    spike = np.clip(best + np.arange(-1, 2), 0, k - 1)
    kept = np.union1d(np.linspace(0, k - 1, _DRAWN).round().astype(int), spike)
    return kept, centres(k)[kept]


def outlines(frames: Frames, pairs: Sequence[tuple[Array, Array]]) -> tuple[Binding, Binding]:
    """Bindings for x and y, given an outline for each stop of a slider."""
    return frames.of([x for x, _ in pairs]), frames.of([y for _, y in pairs])


def curve_chart(state: Curved, *marks: Mark, title: Rich) -> Node:
    """Chart the prediction as a curve to draw on."""
    knots = np.linspace(0, 1, len(state.curve))
    return chart(
        title,
        ACTIONS,
        LOSSES,
        line(knots, bound("curve"), edit=Drag("curve"), tone="fhat", width=3, name="$f̂$"),
        *marks,
        hint="Each action's predicted ⟦loss⟧. Draw on it.",
        height=HEIGHT,
    )


def curve_settings(*more: Node) -> Node:
    """The fold of typed settings for the curve."""
    return settings_fold(
        strip(
            field(
                "curve",
                "The curve $f̂$",
                hint="Its heights, evenly spaced from 0 to 1.",
                losses=True,
            )
        ),
        strip(field("cells", "Cells $K$"), field("gamma", "Price $γ$"), *more),
    )


def curve_source(state: Curved, imports: str) -> str:
    """The start of a snippet, as far as f̂ on the grid."""
    return (
        f"import numpy as np\nfrom dec_demo import {imports}\n\n"
        f"curve = {pformat(state.curve, compact=True)}\n"
        f"cells, gamma = {state.cells}, {state.gamma}\n"
        "middles = (np.arange(cells) + 0.5) / cells\n"
        "f_hat = np.interp(middles, np.linspace(0, 1, len(curve)), curve)\n"
    )
