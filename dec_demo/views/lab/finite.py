"""A finite class of models, with the truth inside it and outside it."""

from dataclasses import replace

import numpy as np

from dec_demo.kit.charts import Axis, band, bars, categories, chart, fitted, line, points, rule
from dec_demo.kit.markup import Rich, counted, say
from dec_demo.kit.nodes import Node
from dec_demo.kit.notation import shown
from dec_demo.kit.state import Patch
from dec_demo.views.lab.exhibit import (
    HEIGHT,
    LOW,
    Exhibit,
    p_chart,
    regret_chart,
)
from dec_demo.views.lab.playback import Playback
from dec_demo.views.panels.looks import RULE_LOOKS, rule_name
from dec_demo.views.panels.marks import LOSSES


def _models(run: Playback) -> Node:
    """Draw every model, as strongly as its weight, beside the truth."""
    trace, truth, now = run.watched.trace, run.picture["truth"], run.frames.of
    models = run.picture["models"].swapaxes(0, 1).reshape(-1, truth.size)
    weights, cells = trace.oracle["weights"], range(truth.size)
    strength = 0.04 + 0.96 * np.sqrt(weights)
    played = trace.context[:, 0] * truth.shape[1] + trace.action
    names = [f"{x + 1}{action}" for x in range(len(truth)) for action in run.race.actions]
    return chart(
        "Models fade as they miss",
        categories(names, "context and action"),
        LOSSES,
        *(rule(x=edge - 0.5, tone="muted", dash="dot") for edge in cells[:: truth.shape[1]][1:]),
        *(
            line(cells, row, tone="fhat", opacity=now(strength[:, i]), name="a model", legend=not i)
            for i, row in enumerate(models)
        ),
        points(cells, truth.ravel(), shape="diamond", tone="f", name="the truth $f$"),
        points(now(played), now(trace.loss), shape="cross", name="the ⟦loss⟧ just seen"),
        hint=say(
            "{rule}'s oracle puts {weight:%} of its weight on model {model:int}.",
            rule=rule_name(run.watched.name),
            weight=now(weights.max(axis=1)),
            model=now(weights.argmax(axis=1) + 1),
        ),
        height=HEIGHT,
        data={
            "context": np.repeat(np.arange(1, len(truth) + 1), truth.shape[1]),
            "action": list(run.race.actions) * len(truth),
            "true loss": shown(truth.ravel()),
            **{f"loss in model {i + 1}": shown(row) for i, row in enumerate(models)},
        },
    )


def _budget(run: Playback) -> Node:
    """Chart the oracle's total error against its bound, (ln N)/2."""
    t, budget = run.frames.grid, float(run.picture["budget"])
    errors = {name: outcome.error.mean for name, outcome in run.outcomes.items()}
    spent = run.watched.error.mean
    left = run.either(
        spent > budget,
        say("{left} is left", left=run.frames.of(budget - spent)),
        say("overdrawn by {over}", over=run.frames.of(spent - budget)),
    )
    return chart(
        "The oracle's budget for error",
        Axis(0, t[-1], "round"),
        fitted(*errors.values(), [1.15 * budget], unit="mean total error"),
        band(t, np.minimum(spent, budget), budget, until=run.round, tone="gamma", name="unspent"),
        rule(y=budget, label=say("$(ln N)/2 = {budget}$", budget=budget), tone="gamma"),
        *(line(t, error, until=run.round, **RULE_LOOKS[name]) for name, error in errors.items()),
        hint=say(
            "Mean total error. Shaded: unspent. For {rule}, {left}.",
            rule=rule_name(run.watched.name),
            left=left,
        ),
        height=HEIGHT,
    )


def _weights(run: Playback) -> Node:
    """Chart the oracle's weight on each model."""
    weights = run.watched.trace.oracle["weights"]
    return chart(
        "The oracle's weight on each model",
        categories([str(i + 1) for i in range(weights.shape[1])], unit="model"),
        Axis(0, 1, unit="weight"),
        bars(run.frames.of(weights), tone="fhat", numbers=False, name="weight", legend=False),
        hint="Model 1 is the truth." if run.race.realizable else "None of them is the truth.",
        height=LOW,
    )


def _words(run: Playback) -> Rich:
    """Say how much of its budget for error the oracle has spent."""
    spent, now = run.watched.error.mean, run.frames.of
    opening = (
        "Every ⟦loss⟧ is a noisy coin flip, but model 1 has the **chances** right."
        if run.race.realizable
        else "The ⟦losses⟧ are still coin flips, but now **no model has the chances right**."
    )
    return say(
        opening
        + " By round {round:int}, {rule}'s total error averages {spent}, against a budget of "
        "{budget}; {late:%} of it came in the last {span}.{luck}",
        round=run.round,
        rule=rule_name(run.watched.name),
        spent=now(spent),
        budget=float(run.picture["budget"]),
        late=now(run.lately(spent) / np.maximum(spent, 1e-300)),
        span=now([counted(int(span), "round") for span in run.lately(run.frames.grid)]),
        luck=run.either(
            run.race.realizable & (spent > run.picture["budget"]),
            "",
            " Bad luck: the budget limits only the average over very many runs.",
        ),
    )


def _game(run: Playback) -> Patch:
    """Return the extra keys of this round's game: E2D's has the context's models."""
    context = int(run.watched.trace.context[run.index, 0])
    return {"models": run.picture["models"][context]} if run.watched.name == "e2d" else {}


def _pictures(run: Playback) -> list[Node]:
    """Return the first screen's charts."""
    return [_models(run), _budget(run), regret_chart(run)]


_REALIZABILITY = (
    "[[Realizability]] does not mean “no noise”. It means that one of the oracle's models has the "
    "right *average* ⟦loss⟧ for every context and action. The ⟦losses⟧ themselves are still 0 or "
    "1, and no model ever predicts one exactly."
)

FINITE = Exhibit(
    subject="a finite class",
    question="How much error can a good oracle make?",
    pictures=_pictures,
    more=lambda run: [_weights(run), p_chart(run)],
    game=_game,
    sentence=_words,
    knob="n",
    presets={
        "One of twelve models is right": {},
        "Three models, a smaller budget": {"n": 3},
        "Move the truth out of the class": {"scenario": "outside"},
    },
    aside="[[Realizability]] means a right model, not “no noise”: "
    "[move the truth out of the class](./lab?scenario=outside).",
    notes=(
        "Three [[context|contexts]] come round in turn. Each of the $N$ models is a table of "
        "⟦losses⟧, and [[Vovk's algorithm]] shrinks a model's weight whenever it misses. E2D "
        "solves "
        "the game in which Max must pick one of the models.",
        _REALIZABILITY,
    ),
    papers=("squarecb", "dec"),
)

OUTSIDE = replace(
    FINITE,
    subject="a wrong class",
    question="What if no model is right?",
    knob="misfit",
    presets={
        "No model is right": {},
        "Same noise, truth in the class": {"misfit": 0},
        "A small misfit": {"misfit": 0.15},
    },
    aside="The budget needs [[realizability]], not an end to noise: the coins are exactly as noisy "
    "at both "
    "ends of the slider.",
    notes=(
        "The slider moves the truth from model 1 to its opposite, in which each chance $c$ becomes "
        "$1 − c$. A coin's noise, or variance, $c(1 − c)$, is the same at both ends.",
        _REALIZABILITY,
    ),
)
