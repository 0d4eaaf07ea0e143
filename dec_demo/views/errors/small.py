"""The L* effect: under triangular error, small losses make a small DEC."""

from dataclasses import dataclass

import numpy as np

from dec_demo import rules
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames, bound, log_frames, pick
from dec_demo.kit.charts import Axis, bars, categories, chart, fitted, line, points, segments
from dec_demo.kit.controls import choice, field, slider
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Choice, Number
from dec_demo.kit.reuse import reused
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, best_reply, solve_batch
from dec_demo.views.errors.shared import HEIGHT, Predicted, prediction, scene, settings
from dec_demo.views.keys import SMALL_LOSSES, UNIT
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.marks import marker
from dec_demo.views.panels.prices import second_gamma_slider
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import ROUNDING, all_settled


class Scaled(Predicted):
    """The prediction, and how far its losses are scaled down."""

    scale = Number(1.0, 1e-3, 1)
    shrink = Choice("best", ["best", "all"])


@dataclass(frozen=True)
class _Sweep:
    """The squared and triangular games, and FastCB, at each scale."""

    frames: Frames
    f_hat: Array
    triangular: Solutions
    squared: Solutions
    fastcb: Array
    fastcb_worst: Array


def view(state: Scaled) -> View:
    """Show that the triangular DEC shrinks with the best loss."""
    body = _body(state.without("scale"), log_frames("scale", 0.01, 1, state.scale, stride=2))
    game = Game(_shrunk(state, state.scale), state.gamma, bounds=UNIT, divergence="triangular")
    return View(body, game, solving(game), in_losses=SMALL_LOSSES)


def _shrunk(state: Scaled, scale: float | Array) -> Array:
    """The prediction at one scale, or a row for each of a column of them."""
    full = np.array(state.f_hat)
    return np.where((full == full.min()) | (state.shrink == "all"), scale * full, full)


@reused
def _body(state: Scaled, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every scale in `frames`."""
    f_hat, gamma = _shrunk(state, frames.grid[:, None]), state.gamma
    game = Game(state.f_hat, gamma, bounds=UNIT, divergence="triangular")
    fastcb = rules.fastcb(f_hat, gamma)
    sweep = _Sweep(
        frames,
        f_hat,
        cached(solve_batch, game, f_hat=f_hat),
        cached(solve_batch, game.replace(divergence="squared"), f_hat=f_hat),
        fastcb,
        best_reply(game, fastcb, f_hat=f_hat).value,
    )
    places, shrunk = range(game.k), frames.of(f_hat)
    arrows = segments(places, bound("f_hat"), places, shrunk, True, tone="ink", name="shrinking")
    ends = {frames.grid[0]: "tiny", 1.0: "as drawn"}
    return [
        strip(
            slider(frames, "scale by", tone="fhat", marks=ends, play=True),
            second_gamma_slider(gamma),
            sticky=True,
        ),
        row(
            prediction(state, arrows, title="The prediction $f̂$"),
            _p_chart(sweep, state.names),
            _value_chart(sweep),
            weights=[0.9, 1.2, 1.4],
        ),
        strip(
            choice("shrink", "Shrink", {"best": "the best loss", "all": "every loss"}),
            text(_sentence(sweep), "live"),
        ),
        certificate(frames, sweep.triangular),
        settings(state, field("scale", "Scale by")),
        _explanation(),
    ]


def _p_chart(sweep: _Sweep, names: list[str]) -> Node:
    """Chart the best P under each divergence, and FastCB's."""
    of = sweep.frames.of
    return chart(
        "How much Minnie explores",
        categories(names),
        Axis(1e-4, 1, log=True, unit="chance"),
        bars(of(sweep.squared.p), slot=(0, 3), tone="p", numbers=False, name="squared"),
        bars(of(sweep.triangular.p), slot=(1, 3), tone="regret", numbers=False, name="triangular"),
        bars(of(sweep.fastcb), slot=(2, 3), style="outline", numbers=False, name="FastCB"),
        hint="Her best $P$ under each penalty, and FastCB's, on a log scale.",
        height=HEIGHT,
    )


def _value_chart(sweep: _Sweep) -> Node:
    """Chart each DEC against the scale of the losses."""
    scales, of = sweep.frames.grid, sweep.frames.of
    squared, triangular, fastcb = (
        all_settled(row)
        for row in (sweep.squared.value, sweep.triangular.value, sweep.fastcb_worst)
    )
    # Below the certificate's tolerance a value cannot be told from 0.
    ends = np.maximum([squared, triangular, fastcb], ROUNDING)
    return chart(
        "The DEC as the loss shrinks",
        Axis(scales[0], 1, "scale", log=True),
        fitted(ends, log=True, unit="what Max wins"),
        line(scales, squared, tone="p", name="squared"),
        line(scales, triangular, tone="regret", dash="dash", width=3, name="triangular"),
        line(scales, fastcb, dash="dot", name="FastCB's worst case"),
        marker(sweep.frames, squared, "p"),
        points(of(scales), of(triangular), shape="triangle", size=6, tone="regret"),
        hint=say(
            "Now: squared {squared}, triangular {triangular}, FastCB {fastcb}.",
            squared=of(squared),
            triangular=of(triangular),
            fastcb=of(fastcb),
        ),
        height=HEIGHT,
        study=True,
    )


def _sentence(sweep: _Sweep) -> Rich:
    """The live sentence under the pictures."""
    triangular, squared, of = sweep.triangular.value, sweep.squared.value, sweep.frames.of
    if sweep.f_hat[-1].min() == 0 or min(triangular[-1], squared[-1]) < ROUNDING:
        words = (
            "There is next to nothing left to shrink. The triangular DEC is {triangular:.4}, the "
            "squared"
        )
        return say(words + " one {squared:.4}.", triangular=of(triangular), squared=of(squared))
    shrunk = say(
        "With the best loss down to {best}, the triangular DEC is **{triangular:%}** of what it "
        "was, and the squared one {squared:%}. Regret that shrinks with the best loss is called "
        "the $L^*$ effect.",
        best=of(sweep.f_hat.min(axis=1)),
        triangular=of(triangular / triangular[-1]),
        squared=of(squared / squared[-1]),
    )
    start = say(
        "The best action is predicted to lose {best}. Slide the scale to the left to shrink that, "
        "and watch which penalty notices.",
        best=sweep.f_hat[-1].min(),
    )
    return pick([start, shrunk], of([int(scale < 1) for scale in sweep.frames.grid]))


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why small losses are easier",
        prose(
            "$L^*$ is the total loss of the best action. A loss that is nearly always 0 has little "
            "noise, so it is quick to learn, and a good algorithm should then pay little.",
            "Squared error cannot see this: a lie of 0.1 costs the same about a loss of 0.01 as "
            "about one of 0.5. Its DEC dips only because Max may not go below 0, and then levels "
            "off.",
            "Triangular error does see it. Multiply $f$ and $f̂$ by the same number, and "
            "both the regret and the error are multiplied by it. So is the DEC, while no bound "
            "stops Max, and $P$ stays as it is: choose “every loss” to see it.",
            "FastCB is a formula that comes close to the best $P$. With $b$ the favourite of $K$ "
            "actions, and $Δ_a$ the gap from $f̂(a)$ to $f̂(b)$, it plays",
        ),
        text(r"$P(a) = \frac{f̂(b)}{K f̂(b) + γΔ_a}$,   and the rest on $b$", "formula"),
        prose(
            "Here it is given the game's own $γ$, and its worst case is Max's exact reply under "
            "triangular error, with $f$ in [0, 1]. The effect needs a price above 1: below that, "
            "Max gains by raising even a loss of 0."
        ),
        reading("fastcb"),
    )


SECTION = Section(
    "Small losses",
    Scaled,
    view,
    {
        "A tiny best loss stops the exploring": scene([0.2, 0.5, 0.9], scale=0.02, shrink="best"),
        "Scale every loss: P stays put": scene([0.1, 0.2, 0.3], scale=0.1, shrink="all"),
        "Large losses need more exploring": scene([0.7, 0.8, 0.9], scale=1, shrink="best"),
    },
)
