"""From the DEC to regret: the derivation a step at a time, then a test of its rates."""

from functools import partial
from typing import Any

from dec_demo.kit.controls import button, choice, field, presets
from dec_demo.kit.markup import Rich
from dec_demo.kit.nodes import Node, card, fold, prose, row, strip, table, text
from dec_demo.kit.page import Section, View, sectioned
from dec_demo.kit.reuse import reused
from dec_demo.views.papers import reading
from dec_demo.views.regret import experiment
from dec_demo.views.regret.derivation import STEPS, Line
from dec_demo.views.regret.sweep import Bound, Sweep

_TITLES = {key: line.title for key, line in STEPS.items()} | {"test": "Test it"}
PRESETS = {
    name: {"step": "rate", "c": None, "reg": reg, "alpha": alpha, "growth": growth}
    for name, alpha, reg, growth in (
        ("A bandit: √T", 1, None, "constant"),
        ("Costly looks: T to the ⅔", 0.5, None, "constant"),
        ("Blind: linear", 0, None, "constant"),
        ("A slow oracle: T to the ¾", 1, 0.1, "root"),
        ("A wrong oracle: linear", 1, 0.1, "linear"),
    )
}


def _test(state: experiment.Trial) -> View:
    """Show the last step, which simulates the rates."""
    body, python = experiment.screen(state)
    return View([_steps("test"), *body, _small_print()], python=python)


@reused
def _steps(step: str) -> Node:
    """Return the controls that move between steps."""
    order = list(_TITLES)
    at = order.index(step)
    numbered: dict[str, Rich] = {key: f"{i + 1}. {_TITLES[key]}" for i, key in enumerate(order)}
    back, onward = order[max(at - 1, 0)], order[min(at + 1, len(order) - 1)]
    return strip(
        choice("step", "Step", numbered, hide_label=True),
        button("Back", {"step": back}, disabled=back == step, shortcut="back"),
        button("Next", {"step": onward}, primary=True, disabled=onward == step, shortcut="next"),
        presets(PRESETS),
    )


def _derive(name: str, state: Bound) -> View:
    """Show one step of the derivation."""
    return View(_body(name, state), python=_snippet(name, state))


@reused
def _body(name: str, state: Bound) -> list[Node]:
    """The controls, picture and words of one step."""
    line = STEPS[name]
    step = line.build(state)
    words = [text(step.reason, "lead"), step.equation, _recalled(line)]
    return [
        _steps(name),
        step.sliders,
        row(card(*words, title=line.title), step.picture, weights=[1.1, 1]),
        text(step.sentence, "live"),
        _fields(),
        _small_print(),
    ]


@reused
def _fields() -> Node:
    """The typed fields of the bound's five numbers."""
    return strip(
        field("c", "The DEC's size $C$"),
        field("alpha", "Its slope $α$"),
        field("horizon", "Rounds $T$"),
        field("reg", "The oracle's error $R$"),
        field("gamma", "Price $γ$"),
    )


def _recalled(line: Line) -> Node | None:
    """The earlier results that a step uses."""
    rows = [
        [f"{list(STEPS).index(key) + 1}. {STEPS[key].title}", STEPS[key].result]
        for key in line.uses
    ]
    return table(["It uses", "Result"], rows, "Earlier results") if rows else None


def _snippet(name: str, state: Bound) -> str:
    """Return Python that prints the step's number."""
    formula = {
        "dec": "c * gamma**-alpha",
        "round": "c * gamma**-alpha + gamma * reg / horizon",
        "oracle": "reg",
        "sum": "horizon * c * gamma**-alpha + gamma * reg",
        "best": "(alpha * c * horizon / reg) ** (1 / (1 + alpha))",
        "rate": "(1 + alpha) * (c * horizon) ** (1 / (1 + alpha))"
        " * alpha ** (-alpha / (1 + alpha)) * reg ** (alpha / (1 + alpha))",
    }[name]
    given = state.c, state.alpha, state.horizon, state.gamma, float(Sweep(state).reg[0])
    return f"c, alpha, horizon, gamma, reg = {', '.join(map(repr, given))}\nprint({formula})"


@reused
def _small_print() -> Node:
    """Return the fold of assumptions."""
    return fold(
        "The small print",
        prose(
            "Regret here is [[pseudo-regret]], and error is averaged under $P$. With those, step 2 "
            "holds in every round of every run, while the truth is a legal move for Max. You can "
            "watch it hold in the [[ledger]] of [the live bandit](./bandit).",
            "An oracle promises to predict nearly as well as the best model in its class. That "
            "bounds its total error on average, and only if the truth is in the class. See what "
            "happens when it is not in [the laboratory](./lab?scenario=outside).",
            "The best price needs $T$ in advance. If you do not know $T$, let the price grow with "
            "the round, as the live bandit does: the rate is the same, with a larger constant.",
        ),
        reading("squarecb", "dec", "notes"),
    )


SECTIONS: dict[str, Section[Any]] = {
    name: Section(line.title, Bound, partial(_derive, name)) for name, line in STEPS.items()
}
SECTIONS["test"] = Section(_TITLES["test"], experiment.Trial, _test)
PAGE = sectioned("regret", SECTIONS, key="step", tabs=False)
