"""Refine the grid, and the DEC blows up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dec_demo.analysis.variants import centres, on_grid
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames
from dec_demo.kit.charts import Axis, chart, fitted, line, rule, segments
from dec_demo.kit.controls import slider
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, strip, text
from dec_demo.kit.notation import shown
from dec_demo.kit.page import Section, View
from dec_demo.kit.reuse import reused
from dec_demo.solver import reply_to, solve
from dec_demo.views.infinite import curve
from dec_demo.views.infinite.curve import Curved
from dec_demo.views.infinite.shared import HEIGHT, at_each_stop
from dec_demo.views.keys import UNIT
from dec_demo.views.panels.certificate import certificate_words
from dec_demo.views.panels.marks import marker
from dec_demo.views.panels.prices import second_gamma_slider
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import ROUNDING


@dataclass(frozen=True)
class _Grid:
    """One solved grid, reduced to what is drawn."""

    cells: int
    value: float
    bounded: float
    proof: Rich
    steps: tuple[Array, Array]
    density: tuple[Array, Array]
    lie: tuple[float, float, float]  # its place, the loss predicted there, and the loss told


def _sweep(sizes: Sequence[float], knots: list[float], gamma: float) -> list[_Grid]:
    """The game on a grid of each size."""
    return [_solved(knots, int(cells), gamma) for cells in sizes]


def _solved(knots: list[float], cells: int, gamma: float) -> _Grid:
    """The game on one grid, solved with f free and with f bounded."""
    game = Game(on_grid(knots, cells), gamma)
    solution, f_hat = solve(game), game.f_hat
    # Every cell is an equal threat, so show the largest lie, which is about the worst cell.
    worst = int(f_hat.argmax())
    lie = reply_to(game, solution.p, (np.arange(cells) == worst).astype(float)).f[worst]
    return _Grid(
        cells,
        solution.value,
        solve(game.replace(bounds=UNIT)).value,
        certificate_words(solution.status, solution.upper, solution.lower),
        curve.outline(f_hat, f_hat),
        curve.outline(cells * solution.p, f_hat),
        (centres(cells)[worst], f_hat[worst], lie),
    )


def view(state: Curved) -> View:
    """Show that the DEC grows as the grid gets finer."""
    body = _body(state.without("cells"), curve.cell_frames(state.cells))
    source = curve.curve_source(state, "Game, solve")
    source += 'print("DEC", solve(Game(f_hat, gamma)).value)'
    return View(body, Game(on_grid(state.curve, state.cells), state.gamma), source)


@reused
def _body(state: Curved, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every number of cells in `frames`."""
    grids = at_each_stop(_sweep, frames, curve.STOPS, state.curve, state.gamma)
    ends = {frames.grid[0]: "coarse", frames.grid[-1]: "⟪fine⟫"}
    return [
        strip(
            slider(frames, "cells $K$", marks=ends, play=True),
            second_gamma_slider(state.gamma),
            sticky=True,
        ),
        row(
            _lie_chart(state, frames, grids),
            _density_chart(frames, grids),
            _value_chart(frames, grids),
            weights=[1.25, 1, 1.1],
        ),
        text(frames.of([_sentence(grid) for grid in grids]), "live"),
        text(frames.of([grid.proof for grid in grids]), "hint"),
        curve.curve_settings(),
        _explanation(),
    ]


def _lie_chart(state: Curved, frames: Frames, grids: list[_Grid]) -> Node:
    """Chart the prediction, its cells, and Max's largest lie."""
    x, top, tip = (frames.of(part) for part in np.array([grid.lie for grid in grids]).T)
    steps = curve.outlines(frames, [grid.steps for grid in grids])
    return curve.curve_chart(
        state,
        line(*steps, width=1.2, name="cut into cells"),
        segments(
            x,
            top,
            x,
            tip,
            True,
            tone="f",
            width=2,
            name="Max ⟦digs|lifts it⟧ to",
            reading=shown(tip),
        ),
        title="A prediction for every action from 0 to 1",
    )


def _density_chart(frames: Frames, grids: list[_Grid]) -> Node:
    """Chart Minnie's best P as a density."""
    density = curve.outlines(frames, [grid.density for grid in grids])
    return chart(
        "Minnie's best $P$",
        curve.ACTIONS,
        fitted([1.5], *(grid.density[1] for grid in grids), unit="density"),
        rule(y=1, tone="muted", dash="dot", name="uniform"),
        line(*density, tone="p", width=3, name="$P$"),
        hint="As a [[density]]: a cell's chance, times $K$.",
        height=HEIGHT,
    )


def _value_chart(frames: Frames, grids: list[_Grid]) -> Node:
    """Chart the DEC against the number of cells."""
    cells = frames.grid
    free, bounded = np.array([(grid.value, grid.bounded) for grid in grids]).T
    return chart(
        "The DEC grows with the grid",
        Axis(cells[0], cells[-1], "cells $K$", log=True),
        fitted(free, np.maximum(bounded, ROUNDING), log=True, unit="DEC"),
        line(cells, free, tone="p", width=3, name="$f$ free"),
        line(cells, bounded, tone="muted", dash="dash", name="$f$ in [0, 1]"),
        marker(frames, free, "p"),
        hint="With $f$ free it is $(K − 1)/(4γ)$, whatever you draw.",
        height=HEIGHT,
        study=True,
    )


def _sentence(grid: _Grid) -> Rich:
    """The live sentence under the pictures."""
    if grid.value < 1:
        words = (
            "Cut into {cells:int} cells, the [[DEC]] is **{dec}**. Max may hide a bargain in any "
            "one cell, so Minnie has to keep checking them all. Now make the grid finer."
        )
    else:
        words = (
            "With {cells:int} cells the [[DEC]] is **{dec}**: no less than the whole range of the "
            "curve, so the promise is empty. Minnie plays a thin cell so rarely that a "
            "⟦deep|tall⟧ lie about it is cheap. The other sections take that move away from Max."
        )
    return say(words, cells=grid.cells, dec=grid.value)


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why a finer grid is a harder game",
        prose(
            "An action may be any number: an asking price, a dose, a temperature. Cut [0, 1] into "
            "$K$ cells, and it is the usual game with $K$ actions. Some cell gets a chance of at "
            "most $1/K$. Max puts $Q$ there and ⟦digs a hole|raises a spike⟧ in $f$. He gains its "
            "whole ⟦depth|height⟧, but his [[fine]] is scaled by that small chance.",
            "Minnie's only defence is to spread out, so her best $P$ becomes almost even, and $f̂$ "
            "goes to waste. The arrow shows a ⟦hole|spike⟧ in the cell predicted to be worst; "
            "against her best $P$, every cell would earn him the same.",
            "Keeping $f$ in [0, 1] limits the ⟦depth of the hole|height of the spike⟧, so that "
            "DEC levels off. But on a ⟪fine⟫ enough grid he can still take all ⟦of Minnie's "
            "predicted loss|that Minnie expects to fall short of 1⟧ as regret, at any price. To "
            "learn, we must ask for less or assume more: [cap $Q$](./infinite?show=cap), [make "
            "$f$ linear](./infinite?show=linear), or [list the possible "
            "truths](./infinite?show=models).",
        ),
        reading("smooth_igw", "notes"),
    )


SECTION = Section(
    "Refine the grid",
    Curved,
    view,
    {
        "Ten cells: exploring is aimed": {"curve": None, "cells": 10, "gamma": 10},
        "Thousands: P is nearly uniform": {"curve": None, "cells": 5000, "gamma": 10},
        "A high price only delays it": {"curve": None, "cells": 5000, "gamma": 1000},
        "A flat curve has the same DEC": {"curve": curve.FLAT, "cells": 10, "gamma": 10},
    },
    starts={"cells": 10},
)
