"""Cap Q: against a comparator that must spread out, the grid no longer matters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dec_demo import rules
from dec_demo.analysis.variants import on_grid
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames
from dec_demo.kit.charts import Axis, Look, band, chart, fitted, label, line, points, rects, rule
from dec_demo.kit.controls import field, slider
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, stat, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Number
from dec_demo.kit.reuse import reused
from dec_demo.solver import best_reply, solve
from dec_demo.views.infinite import curve
from dec_demo.views.infinite.shared import HEIGHT, at_each_stop
from dec_demo.views.panels.certificate import certificate_words
from dec_demo.views.panels.looks import RULE_LOOKS
from dec_demo.views.panels.prices import second_gamma_slider
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import ROUNDING, agreed, settled

_WIDTHS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
_LOOKS: list[Look] = [
    Look(name="best $P$", tone="p", width=3),
    RULE_LOOKS["smooth-igw"],
    RULE_LOOKS["capped-igw"],
]


class Capped(curve.Curved):
    """The curve, with the least width h of Q."""

    h = Number(0.1, 1e-3, 1)


@dataclass(frozen=True)
class _Solved:
    """One solved cap, reduced to what is drawn. The lists follow `_LOOKS`."""

    h: float  # a whole number of cells
    proof: Rich
    worst: list[float]
    places: Array  # where the densities are drawn, which is the same for every width
    densities: list[Array]
    edges: Array  # rows of (from, to): the stretches that hold the best cells


def _game(f_hat: Array, gamma: float, h: float) -> Game:
    """The game on a grid, in which Q must cover a share `h` of the cells."""
    return Game(f_hat, gamma, spread=max(1, round(h * len(f_hat))))


def _sweep(wanted: Sequence[float], knots: list[float], cells: int, gamma: float) -> list[_Solved]:
    """The game at each width, beside SmoothIGW and CappedIGW."""
    f_hat = on_grid(knots, cells)
    games = [_game(f_hat, gamma, h) for h in wanted]
    widths = [game.spread / cells for game in games]
    played = [rule(f_hat, gamma, widths) for rule in (rules.smooth_igw, rules.capped_igw)]
    ranks = np.argsort(np.argsort(f_hat, kind="stable"))
    return [_solved(*pair, ranks) for pair in zip(games, np.stack(played, 1), strict=True)]


def _solved(game: Game, played: Array, ranks: NDArray[np.intp]) -> _Solved:
    """The best P and the two rules' `played`, with their worst cases. The best cell has rank 0."""
    solution, cells = solve(game), game.k
    smooth, capped = map(settled, best_reply(game, played).value)
    dec = agreed(settled(solution.value), capped)
    outlines = [curve.outline(cells * p, game.f_hat) for p in (solution.p, *played)]
    ends = np.diff(ranks < game.spread, prepend=False, append=False)
    return _Solved(
        game.spread / cells,
        certificate_words(solution.status, agreed(solution.upper, dec), solution.lower),
        [dec, agreed(smooth, capped), capped],
        outlines[0][0],
        [heights for _, heights in outlines],
        np.flatnonzero(ends).reshape(-1, 2) / cells,
    )


def view(state: Capped) -> View:
    """Show that a cap on Q keeps the DEC finite."""
    body = _body(state.without("h"), Frames("h", np.unique([*_WIDTHS, state.h])))
    game = _game(on_grid(state.curve, state.cells), state.gamma, state.h)
    return View(body, game, _snippet(state, game))


@reused
def _body(state: Capped, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every width in `frames`."""
    caps = at_each_stop(_sweep, frames, _WIDTHS, state.curve, state.cells, state.gamma)
    worst = np.array([cap.worst for cap in caps]).T
    ends = {frames.grid[0]: "narrow", 1.0: "uniform"}
    widths = frames.of([cap.h for cap in caps])
    left, right = (frames.of([cap.edges[:, end] for cap in caps]) for end in (0, 1))
    pairs = zip(frames.grid, caps, strict=True)
    narrowest = rects(left, right, 0, 1, tone="q", opacity=0.25, name="the best $Q$ allowed")
    return [
        strip(
            slider(frames, "$Q$'s width $h$", tone="q", marks=ends, play=True, shown=widths),
            slider(curve.cell_frames(state.cells), "cells $K$", share=True),
            second_gamma_slider(state.gamma),
            sticky=True,
        ),
        row(
            curve.curve_chart(state, narrowest, title="$Q$ must cover a share $h$ of the actions"),
            _density_chart(frames, caps),
            _value_chart(frames, caps, worst),
        ),
        strip(
            text(frames.of([_sentence(cap) for cap in caps]), "live"),
            stat("DEC", frames.of(worst[0]), "p"),
            stat("SmoothIGW", frames.of(worst[1]), "regret"),
            stat("CappedIGW", frames.of(worst[2]), "gamma"),
        ),
        text(frames.of([_rounding(*pair, state.cells) for pair in pairs]), "hint"),
        curve.curve_settings(field("h", "Width $h$", hint="Rounded to a whole number of cells.")),
        _explanation(),
    ]


def _rounding(wanted: float, cap: _Solved, cells: int) -> Rich:
    """The certificate, after a word on the width if the grid cannot hold the one asked for."""
    if abs(cap.h - wanted) < ROUNDING:
        return cap.proof
    words = "$Q$ covers whole cells, so of {cells:int} the width {wanted} becomes **{h}**. {proof}"
    return say(words, cells=cells, wanted=wanted, h=cap.h, proof=cap.proof)


def _density_chart(frames: Frames, caps: list[_Solved]) -> Node:
    """Chart the densities of the best P and of the two rules."""
    lines = [
        line(caps[0].places, frames.of(np.array([cap.densities[i] for cap in caps])), **look)
        for i, look in enumerate(_LOOKS)
    ]
    heights = np.maximum([cap.densities for cap in caps], 1e-3)
    return chart(
        "Three ways for Minnie to play",
        curve.ACTIONS,
        fitted([1.0], heights, log=True, unit="density"),
        rule(y=frames.of([1 / cap.h for cap in caps]), tone="q", dash="dot", label="$1/h$"),
        *lines,
        hint="[[density|Densities]], on a log scale. A spike is a lump on the best cell.",
        height=HEIGHT,
    )


def _value_chart(frames: Frames, caps: list[_Solved], worst: Array) -> Node:
    """Chart each rule's worst case against the width."""
    widths = np.array([cap.h for cap in caps])
    # Keep the scale near 0, where the sign changes, and let narrow caps run off the top.
    top = max(min(worst.max(), 1.0), float(np.median(worst)))
    y = fitted([min(worst.min(), -0.2 * top), top], unit="what Max wins")
    span = [frames.grid[0], 1.0]
    return chart(
        "What Max wins against each",
        Axis(span[0], 1, "width $h$", log=True),
        y,
        band(span, y.low, 0, tone="good"),
        label(span[0], y.low, "Minnie beats $Q$", anchor="start", shift=(6, -7), tone="ink"),
        *(line(widths, state, **look) for state, look in zip(worst, _LOOKS, strict=True)),
        points(frames.of(widths), frames.of(worst[0]), size=6, tone="p"),
        hint="CappedIGW's is $(1/h − 1)/(4γ)$, on any grid. Shaded: he ⟦loses|pays⟧.",
        height=HEIGHT,
        study=True,
    )


def _sentence(cap: _Solved) -> Rich:
    """The live sentence under the pictures."""
    if cap.worst[0] < -ROUNDING:
        return say(
            "The DEC is **negative**, and that is no bug: Minnie may pile onto the best cell, "
            "while Max must spread $Q$ over {h:%} of the actions. She beats it by {lead}.",
            h=cap.h,
            lead=-cap.worst[0],
        )
    words = (
        "Max must spread $Q$ over {h:%} of the actions. However ⟪fine⟫ the grid, the [[DEC]] at "
        "this width stays at or below {bound}. "
    )
    if cap.worst[2] == cap.worst[0]:
        words += "Here CappedIGW is exactly as good as the best $P$, so their lines overlap."
    else:
        words += "Minnie does better still by piling onto the best cell, past CappedIGW's cap."
    return say(words, h=cap.h, bound=cap.worst[2])


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Smoothed regret, and the two rules",
        prose(
            "We stop asking Minnie to match the single best action, and ask her only to match "
            "every $Q$ that is spread over a share $h$ of the actions or more, so that its "
            "[[density]] is at most $1/h$. That is [[smoothed regret]]. The number "
            "$1/h$ then takes the place of the number of actions:"
        ),
        text(r"$DEC ≤ \frac{1/h − 1}{4γ}$,   with equality when $f̂$ is flat", "formula"),
        prose(
            "**SmoothIGW** draws any action evenly, and keeps it with chance $1/(1 + 4hγΔ)$, "
            "where $Δ$ is its gap to the best prediction. Otherwise it plays the best. That lump "
            "of chance has no density, so [[importance weighting]] cannot use its logs to judge "
            "another [[policy]].",
            "**CappedIGW** has the density $(1/h)/(1 + 4γ(⟦f̂ − β⟧)_+)$, where $x_+$ is $x$ or 0, "
            "whichever is larger, and $β$ makes the total 1. It never passes $1/h$, so its logs "
            "can be reused. If Minnie must obey the same cap as Max, it is exactly her best $P$.",
            "A negative value does not mean negative regret against the best action. It means that "
            "the yardstick is easy to beat: the wider $Q$ is, the less the promise says.",
        ),
        reading("smooth_igw", "capped_igw"),
    )


def _snippet(state: Capped, game: Game) -> str:
    """Python that prints the numbers on the screen."""
    return curve.curve_source(state, "Game, best_reply, rules, solve") + (
        f"game = Game(f_hat, gamma, spread={game.spread})\nh = game.spread / cells\n"
        'print("DEC", solve(game).value)\n'
        "for rule in (rules.smooth_igw, rules.capped_igw):\n"
        "    print(rule.__name__, best_reply(game, rule(f_hat, gamma, h)).value)"
    )


SECTION = Section(
    "Cap $Q$",
    Capped,
    view,
    {
        name: {"curve": knots, "cells": cells, "h": h, "gamma": 10}
        for name, knots, cells, h in (
            ("Thousands of cells, tamed", None, 5000, 0.1),
            ("A wide Q: the DEC is negative", None, 200, 0.5),
            ("A narrow valley is easy to win", curve.NARROW_VALLEY, 200, 0.2),
            ("A flat curve is the hardest", curve.FLAT, 200, 0.1),
        )
    },
)
