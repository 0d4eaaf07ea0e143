"""Risk aversion: predicting an expectile changes which action is best."""

from dataclasses import dataclass

import numpy as np

from dec_demo import rules
from dec_demo.analysis.variants import noisy_price
from dec_demo.bandit.environments import Gambles
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames, bound
from dec_demo.kit.charts import (
    Axis,
    Drag,
    Look,
    bars,
    categories,
    chart,
    fitted,
    label,
    line,
    points,
    rule,
)
from dec_demo.kit.controls import field, slider
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, stack, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Number, Vector
from dec_demo.kit.reuse import reused
from dec_demo.kit.state import State
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, best_reply, solve_batch
from dec_demo.views.errors.shared import GAMMA, TAU, tau_frames
from dec_demo.views.keys import EXPECTILES
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.marks import CHANCES, LOSSES, marker
from dec_demo.views.panels.prices import second_gamma_slider
from dec_demo.views.panels.settings import settings_fold
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import ROUNDING

_HEIGHT = 250
NAMES = ["Safe", "Bold", "Wild"]
_LOOKS: list[Look] = [
    Look(name=NAMES[0], tone="ink"),
    Look(name=NAMES[1], tone="regret", dash="dash"),
    Look(name=NAMES[2], tone="bad", dash="dashdot"),
]


class Gambled(State):
    """Three gambles, the price, and the expectile's τ."""

    gamma = GAMMA
    tau = TAU
    usual = Vector([0.45, 0.22, 0.1], 0, 1, sizes=(3, 3))
    rare = Vector([0.5, 0.66, 1.0], 0, 1, like="usual")
    chance = Number(0.2, 0.01, 0.5)


@dataclass(frozen=True)
class _Sweep:
    """The gambles' expectiles and the solved game, at each τ."""

    frames: Frames
    f_hat: Array  # each action's expectile, a row for each τ
    means: Array
    price: Array  # θγ
    solutions: Solutions
    guarantee: Array  # the DEC that holds with noisy losses, (K − 1)/(4θγ)


def _gambles(state: Gambled) -> Gambles:
    """The gambles that the keys describe. Their own τ is not used."""
    usual, rare, chance = np.array(state.usual), np.array(state.rare), state.chance
    worse = np.where(rare >= usual, chance, 1 - chance)
    return Gambles(np.minimum(usual, rare), np.maximum(usual, rare), worse, 0.5)


def view(state: Gambled) -> View:
    """Show how τ changes which gamble is best."""
    f_hat = _gambles(state).expectile(state.tau)
    game = Game(f_hat, state.gamma, divergence="expectile", tau=state.tau)
    body = _body(state.without("tau"), tau_frames(state.tau))
    return View(body, game, solving(game), in_losses=EXPECTILES)


@reused
def _body(state: Gambled, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every τ in `frames`."""
    gambles = _gambles(state)
    f_hat, means = np.array([gambles.expectile(tau) for tau in frames.grid]), gambles.expectile(0.5)
    game = Game(means, state.gamma, divergence="expectile", tau=0.5)
    solutions = cached(solve_batch, game, f_hat=f_hat, tau=frames.grid)
    price = noisy_price(state.gamma, frames.grid)
    guarantee = solve_batch(Game(means, 1), f_hat=f_hat, gamma=price).value
    sweep = _Sweep(frames, f_hat, means, price, solutions, guarantee)
    marks = {frames.grid[0]: "hopeful", 0.5: "the mean", frames.grid[-1]: "cautious"}
    return [
        strip(slider(frames, "caution $τ$", tone="q", marks=marks, play=True), sticky=True),
        row(
            _gamble_chart(sweep, state.chance),
            _expectile_chart(sweep),
            _p_chart(sweep),
            weights=[1.15, 1.25, 1],
        ),
        text(frames.of([_verdict(row, means) for row in f_hat]), "live"),
        text(
            say(
                "Two warnings. Regret is now in expectiles, not means. And the DEC of {dec} is for "
                "losses seen without noise: with noise, the guarantee is {guarantee}, as shown "
                "below.",
                dec=frames.of(solutions.value),
                guarantee=frames.of(guarantee),
            ),
            "warn",
        ),
        certificate(frames, solutions),
        row(
            _guarantee_chart(sweep, state.gamma),
            stack(second_gamma_slider(state.gamma), _small_print()),
        ),
        _settings(),
        _explanation(),
    ]


def _gamble_chart(sweep: _Sweep, chance: float) -> Node:
    """Chart each gamble's two losses, as bars to drag."""
    days = [
        bars(
            bound(key),
            slot=(slot, 2),
            style="solid" if slot == 0 else "outline",
            edit=Drag(key),
            tone="f",
            name=say(f"{key} day ({{share:%}})", share=share),
        )
        for slot, (key, share) in enumerate((("usual", 1 - chance), ("rare", chance)))
    ]
    return chart(
        "Three gambles",
        categories(NAMES),
        LOSSES,
        *days,
        hint="What each action loses. Drag the bars.",
        height=_HEIGHT,
    )


def _expectile_chart(sweep: _Sweep) -> Node:
    """Chart each gamble's expectile against τ."""
    taus, of = sweep.frames.grid, sweep.frames.of
    best = [NAMES[a] for a in sweep.f_hat.argmin(axis=1)]
    lowest = of(sweep.f_hat.min(axis=1))
    return chart(
        "The prediction $f̂$ is each gamble's expectile",
        Axis(0, 1, "caution $τ$"),
        Axis(0, 1, unit="expectile of the loss"),
        rule(x=of(taus), tone="q", dash="dot"),
        *(line(taus, sweep.f_hat[:, a], **look) for a, look in enumerate(_LOOKS)),
        points(of(taus), lowest, shape="star", size=6, tone="fhat"),
        label(of(taus), lowest, say("{name}", name=of(best)), shift=(0, 24), tone="fhat"),
        hint="An average that weighs the worse day by $τ$, the better by $1 − τ$.",
        height=_HEIGHT,
    )


def _p_chart(sweep: _Sweep) -> Node:
    """Chart Minnie's best P."""
    of, hedged = sweep.frames.of, rules.igw(sweep.f_hat, sweep.price)
    return chart(
        "Minnie's best $P$",
        categories(NAMES),
        CHANCES,
        bars(of(sweep.solutions.p), slot=(0, 2), tone="p", name="without noise"),
        bars(of(hedged), slot=(1, 2), style="outline", tone="p", name="with noise"),
        hint="She favours the lowest expectile.",
        height=_HEIGHT,
    )


def _verdict(expectiles: Array, means: Array) -> Rich:
    """Say which gamble has the lowest expectile, and whether it has the lowest mean."""
    best, usual = int(expectiles.argmin()), int(means.argmin())
    tied = np.flatnonzero(expectiles < expectiles[best] + ROUNDING)
    if len(tied) > 1:
        names = " and ".join(NAMES[a] for a in tied)
        return say(
            "**{names}** tie, with an [[expectile]] of {expectile}.",
            names=names,
            expectile=expectiles[best],
        )
    if means[best] < means[usual] + ROUNDING:
        words = (
            "**{name}** is best, with an [[expectile]] of {expectile}. It also loses least on "
            "average: {mean}."
        )
        return say(words, name=NAMES[best], expectile=expectiles[best], mean=means[best])
    return say(
        "**{name}** is now best: its [[expectile]] is {expectile}, against {against} for {other}. "
        "Minnie prefers it although it loses more on average, {mean} against {other_mean}.",
        name=NAMES[best],
        expectile=expectiles[best],
        against=expectiles[usual],
        other=NAMES[usual],
        mean=means[best],
        other_mean=means[usual],
    )


def _guarantee_chart(sweep: _Sweep, gamma: float) -> Node:
    """Chart the DEC and the noisy guarantee against τ."""
    taus, of, value = sweep.frames.grid, sweep.frames.of, sweep.solutions.value
    published = rules.risk_averse(sweep.f_hat, gamma, taus)
    worst = best_reply(Game(sweep.means, 1), published, f_hat=sweep.f_hat, gamma=sweep.price).value
    return chart(
        "What caution costs",
        Axis(0, 1, "caution $τ$"),
        fitted(value, worst, unit="what Max wins"),
        line(taus, value, tone="p", width=3, name="DEC, without noise"),
        line(taus, sweep.guarantee, tone="gamma", dash="dash", name="$(K − 1)/(4θγ)$"),
        line(taus, worst, dash="dot", name="the published rule, with noise"),
        marker(sweep.frames, value, "p"),
        points(of(taus), of(sweep.guarantee), shape="square", tone="gamma"),
        height=_HEIGHT,
        study=True,
    )


@reused
def _small_print() -> Node:
    """Explain why noise weakens the guarantee."""
    return prose(
        "**Noise weakens the fine.** The solved game charges $τ$ times the square of a lie "
        "upwards, and $1 − τ$ times that of a lie downwards. That is what an oracle pays if it "
        "sees the truth itself. If it sees noisy losses, as with these gambles, we know only that "
        "it pays at least $θ(f − f̂)^2$, where $θ$ is the smaller of $τ$ and $1 − τ$.",
        "So the guarantee that a real run may claim is $(K − 1)/(4θγ)$ for $K$ actions, from "
        "[[inverse gap weighting]] at the price $θγ$: the outlined bars above. The published "
        "rule is SquareCB at that price.",
        "**Regret is in expectiles, not means.** A cautious ⟪Minnie|learner⟫ can have almost no "
        "regret and still lose more on average than a daring one.",
    )


@reused
def _settings() -> Node:
    """The fold of typed numbers and settings."""
    return settings_fold(
        strip(
            field("usual", "Losses on a usual day"),
            field("rare", "Losses on a rare day"),
            field("chance", "Chance of a rare day"),
        ),
        strip(field("tau", "Caution $τ$"), field("gamma", "Price $γ$")),
    )


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "What is an expectile?",
        prose("The $τ$-expectile of a random loss $L$ is the number $e$ that balances"),
        text("$τ · E (L − e)_+ = (1 − τ) · E (e − L)_+$", "formula"),
        prose(
            "where $x_+$ is $x$ if that is positive, and 0 if not. At $τ = ½$ it is the mean. As "
            "$τ$ rises it moves towards the worst outcome, so a gamble with a rare disaster looks "
            "worse. Here $f$ is free. The paper's $q$ is our $1 − τ$."
        ),
        reading("risk"),
    )


SECTION = Section(
    "Risk",
    Gambled,
    view,
    {
        name: {"usual": None, "rare": rare, "chance": None, "tau": tau, "gamma": 100}
        for name, rare, tau in (
            ("The mean likes Wild", None, 0.5),
            ("Some caution likes Bold", None, 0.75),
            ("Great caution likes Safe", None, 0.95),
            ("No risk: τ changes no ranking", [0.45, 0.22, 0.1], 0.95),
        )
    },
    starts={"tau": 0.5, "gamma": 100},
)
