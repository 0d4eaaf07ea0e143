"""Three penalties on one prediction."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames, pick
from dec_demo.kit.charts import (
    Axis,
    Dash,
    Look,
    Mark,
    Shape,
    bars,
    categories,
    chart,
    line,
    points,
    rule,
)
from dec_demo.kit.controls import choice, field, slider
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, strip, table, text
from dec_demo.kit.notation import shown, shown_ends
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Choice, Integer
from dec_demo.kit.reuse import reused
from dec_demo.kit.tones import Tone
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, penalty, reply_to, solve_batch
from dec_demo.views.errors.shared import (
    HEIGHT,
    TAU,
    Predicted,
    prediction,
    scene,
    settings,
    tau_frames,
)
from dec_demo.views.keys import UNIT
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.marks import CHANCES
from dec_demo.views.panels.prices import gamma_frames, gamma_slider
from dec_demo.views.panels.settings import bounds_choice, strike_choice
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import all_settled


class _Style(NamedTuple):
    """How one divergence is drawn."""

    tone: Tone
    dash: Dash | None
    shape: Shape


LOOKS = {
    "squared": _Style("p", None, "circle"),
    "triangular": _Style("regret", "dash", "triangle"),
    "expectile": _Style("q", "dot", "square"),
}
_TRUTHS = np.linspace(0, 1, 101)


class Penalised(Predicted):
    """The prediction, the chosen divergence, and the action that Q is on."""

    divergence = Choice("squared", list(LOOKS))
    tau = TAU
    strike = Integer(2, 1, lambda earlier: len(earlier.f_hat))


@dataclass(frozen=True)
class _Variant:
    """One divergence's game, solved at each price."""

    name: str
    game: Game  # at γ = 1, so that the cache holds one solution for every γ
    solutions: Solutions
    lies: Array  # Max's best f in each frame, with Q on the chosen action
    chosen: bool
    curve: Array  # the error of each of `_TRUTHS`, as the loss of the chosen action
    errors: Array  # the error of that action's lie in each frame

    @property
    def tone(self) -> Tone:
        return LOOKS[self.name].tone

    @property
    def dec(self) -> Array:
        return all_settled(self.solutions.value)

    def dots(self, x: Any, y: Any, name: str | None = None) -> Mark:
        look = Look(tone=self.tone, name=name) if name else Look(tone=self.tone)
        return points(x, y, shape=LOOKS[self.name].shape, size=6 if self.chosen else 4, **look)


def _game(name: str, state: Penalised, gamma: float) -> Game:
    """The game with the divergence `name`, at the price `gamma`."""
    return Game(
        state.f_hat,
        gamma,
        bounds=state.bounds or (UNIT if name == "triangular" else None),
        divergence=name,
        tau=state.tau if name == "expectile" else None,
    )


def _variant(name: str, state: Penalised, frames: Frames) -> _Variant:
    """Solve the game with the divergence `name` at each stop of the slider."""
    game = _game(name, state, 1)
    solutions = cached(solve_batch, game, gamma=frames.grid)
    lies, *errors = cached(_strike, game, solutions.p, state.strike - 1, frames.grid)
    return _Variant(name, game, solutions, lies, name == state.divergence, *errors)


def _strike(game: Game, p: Array, action: int, gammas: Array) -> tuple[Array, Array, Array]:
    """The `lies`, `curve` and `errors` of a `_Variant`, with Q on `action`."""
    lies = reply_to(game, p, np.eye(game.k)[action], gamma=gammas).f
    errors = penalty(game, np.vstack([_TRUTHS[:, None].repeat(game.k, 1), lies]))[:, action]
    return lies, errors[: len(_TRUTHS)], errors[len(_TRUTHS) :]


def view(state: Penalised) -> View:
    """Compare three ways to count error."""
    game = _game(state.divergence, state, state.gamma)
    body = _body(state.without("gamma"), gamma_frames(state.gamma, 1, 100, stride=2))
    return View(body, game, solving(game))


@reused
def _body(state: Penalised, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every price in `frames`."""
    variants = [_variant(name, state, frames) for name in LOOKS]
    chosen = next(variant for variant in variants if variant.chosen)
    return [
        strip(
            gamma_slider(frames, play=True),
            slider(tau_frames(state.tau), "expectile's caution $τ$", tone="q", share=True),
            sticky=True,
        ),
        row(
            _shape_chart(state, frames, variants),
            _reply_chart(state, frames, variants),
            _p_chart(state, frames, variants),
            _value_chart(frames, variants),
            weights=[1.1, 1.15, 1.1, 1],
        ),
        strip(
            choice("divergence", "Tell me about", {name: name for name in LOOKS}),
            text(_sentence(state, frames, chosen), "live"),
        ),
        certificate(frames, chosen.solutions),
        settings(
            state,
            field("tau", "Caution $τ$"),
            bounds_choice(state.bounds),
            strike_choice(state.names),
        ),
        _explanation(),
    ]


def _shape_chart(state: Penalised, frames: Frames, variants: list[_Variant]) -> Node:
    """Chart each divergence against the truth of one action."""
    a, marks = state.strike - 1, []
    for variant in variants:
        name, width = variant.name, 3.5 if variant.chosen else 1.8
        look = Look(dash=LOOKS[name].dash, width=width, name=name, tone=variant.tone)
        struck = frames.of(variant.lies[:, a]), frames.of(variant.errors)
        marks += [line(_TRUTHS, variant.curve, **look), variant.dots(*struck)]
    return chart(
        say("The error of a lie about {name}", name=state.names[a]),
        Axis(0, 1, "the truth $f$", unit="loss"),
        Axis(0, max(0.5, state.f_hat[a]), unit="error"),
        rule(x=state.f_hat[a], label="$f̂$", tone="fhat"),
        *marks,
        hint="The marks are Max's lies.",
        height=HEIGHT,
    )


def _reply_chart(state: Penalised, frames: Frames, variants: list[_Variant]) -> Node:
    """Chart Max's best truth under each divergence."""
    places = np.arange(len(state.f_hat))
    marks = [
        variant.dots(places + 0.27 * (i - 1), frames.of(variant.lies), variant.name)
        for i, variant in enumerate(variants)
    ]
    title = say("$f̂$, and Max's $f$ with $Q$ on {name}", name=state.names[state.strike - 1])
    return prediction(state, *marks, title=title, numbers=False)


def _p_chart(state: Penalised, frames: Frames, variants: list[_Variant]) -> Node:
    """Chart Minnie's best P under each divergence."""
    marks = [
        bars(
            frames.of(variant.solutions.p),
            slot=(i, len(variants)),
            style="solid" if variant.chosen else "outline",
            numbers=variant.chosen,
            name=variant.name,
            tone=variant.tone,
        )
        for i, variant in enumerate(variants)
    ]
    names, hint = categories(state.names), "One for each penalty, left to right."
    return chart("Minnie's best $P$", names, CHANCES, *marks, hint=hint, height=HEIGHT)


def _value_chart(frames: Frames, variants: list[_Variant]) -> Node:
    """Chart the DEC under each divergence."""
    worth = np.column_stack([variant.dec for variant in variants])
    tones = [variant.tone for variant in variants]
    free = variants[0].game.bounds is None
    ends = shown_ends(variants[0].game.bounds or UNIT)
    return chart(
        "The DEC",
        categories(list(LOOKS), unit="penalty"),
        Axis(0, frames.of(np.maximum(1.15 * worth.max(axis=1), 1e-4)), unit="DEC"),
        bars(frames.of(worth), tone=tones, name="DEC", legend=False),
        hint="Triangular error needs $f$ in [0, 1]. Under the others $f$ is free."
        if free
        else say("All three with $f$ in [{low}, {high}].", **ends),
        height=HEIGHT,
    )


def _sentence(state: Penalised, frames: Frames, chosen: _Variant) -> Rich:
    """The live sentence under the pictures."""
    tau, a = state.tau, state.strike - 1
    words = {
        "squared": "Squared error charges the same for a lie up or down, at any size of ⟦loss⟧.",
        "triangular": "Triangular error divides by the ⟦size of the loss|distance from 1⟧, so "
        "lies about ⟦small losses|rewards near 1⟧ cost more.",
        "expectile": "[[Expectile]] error weighs a lie ⟦upwards|downwards⟧ by {up} and a lie "
        "⟦downwards|upwards⟧ by {down}.",
    }[chosen.name]
    moves = words + " Max moves **{name}** from {predicted} to {lie}, and the [[DEC]] is {dec}."
    stays = words + " Max leaves **{name}** at about {predicted}, and the [[DEC]] is {dec}."
    lie, dec = frames.of(chosen.lies[:, a]), frames.of(chosen.dec)
    slots = {"name": state.names[a], "predicted": shown(state.f_hat[a]), "up": tau, "down": 1 - tau}
    said = [say(words, lie=shown(lie), dec=dec, **slots) for words in (stays, moves)]
    # Three significant digits must tell the two apart, as losses and as rewards.
    return pick(said, frames.of(1 * (abs(chosen.lies[:, a] - state.f_hat[a]) >= 1e-3)))


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why change the penalty?",
        text("$DEC = min_P max_{Q, f}  ⟦E_P f − E_Q f⟧ − γ · E_P D(f, f̂)$", "formula"),
        prose(
            "$D$ is how we count the [[oracle]]'s error. Choose the $D$ that your oracle promises "
            "to keep small, solve the game, and Minnie's $P$ is the algorithm that suits it."
        ),
        table(
            ["Penalty", "$D(f, f̂)$", "The oracle learns with", "What you gain"],
            [
                ["squared", "$(f − f̂)^2$", "squared loss", "[[inverse gap weighting]]"],
                [
                    "triangular",
                    r"$\frac{(f − f̂)^2}{⟦f + f̂|2 − f − f̂⟧}$",
                    "log loss",
                    "[less regret when ⟦losses are small|rewards are near 1⟧](./errors?show=small)",
                ],
                [
                    "[[expectile]]",
                    "$τ(f − f̂)^2$ if $f$ is ⟦above⟧ $f̂$, or else $(1 − τ)(f − f̂)^2$",
                    "expectile loss",
                    "[caution about bad days](./errors?show=risk&gamma=100)",
                ],
            ],
            "The three penalties",
        ),
        prose(
            "A smaller DEC does not make a penalty better: each is in its own units, and a harsher "
            "penalty also makes the oracle's total error larger. At $τ = ½$ the expectile penalty "
            "is half the squared one, so it plays like squared error at half the price."
        ),
        reading("notes", "fastcb", "risk"),
    )


SECTION = Section(
    "Three penalties",
    Penalised,
    view,
    {
        name: scene(f_hat, divergence=divergence, tau=tau, strike=None)
        for name, f_hat, divergence, tau in (
            ("Clear gaps", [0.2, 0.5, 0.9], "squared", 0.8),
            ("Small losses cost a lot to fake", [0.02, 0.08, 0.2], "triangular", 0.8),
            ("Good news is cheap to fake", [0.2, 0.5, 0.9], "expectile", 0.95),
            ("Bad news is cheap to fake", [0.2, 0.5, 0.9], "expectile", 0.05),
        )
    },
)
