"""A finite class: Max must pick the truth from a list."""

import numpy as np

from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames, bound, pick
from dec_demo.kit.charts import Axis, Drag, bars, categories, chart, fitted, line, rule
from dec_demo.kit.controls import button, field, opener
from dec_demo.kit.markup import Rich, counted, say, say_each
from dec_demo.kit.nodes import Node, prose, row, stack, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Integer, Matrix
from dec_demo.kit.reuse import reused
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, objective, solve_batch
from dec_demo.solver.batch import gather
from dec_demo.solver.methods import solve_with_strategies
from dec_demo.views import contents
from dec_demo.views.infinite.shared import HEIGHT, Limited, settings
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.class_key import class_text
from dec_demo.views.panels.class_map import class_map
from dec_demo.views.panels.marks import CHANCES, LOSSES, marker
from dec_demo.views.panels.prices import gamma_axis, gamma_frames, gamma_slider
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import ROUNDING, agreed, all_settled
from dec_demo.worlds import Worlds

MOST_MODELS = 64
_ANOTHER_GAME = (
    "This is another game, so it has another DEC. Each model now deals coin flips, Max is "
    "fined for the Hellinger distance from the average of the models, not for squared error from "
    "f̂, "
    "and γ, the floor and the cap stayed behind."
)


def rivals(state: Limited) -> list[list[float]]:
    """The default class: for each of the first three actions, a model in which it is best."""
    f_hat = state.f_hat
    least = min(f_hat)
    bargain = round(least / 4, 3)
    return [
        [bargain if a == best and loss > least else loss for a, loss in enumerate(f_hat)]
        for best in range(min(len(f_hat), 3))
    ]


class Listed(Limited):
    """The prediction, Max's list of models, and the model being edited."""

    models = Matrix(rivals, 0, 1, (1, MOST_MODELS), "f_hat")
    model = Integer(2, 1, lambda earlier: len(earlier.models))


def view(state: Listed) -> View:
    """Show the game in which Max must pick from a list."""
    game = Game(state.f_hat, state.gamma, p_min=state.p_min, p_max=state.p_max, models=state.models)
    body = _body(state.without("gamma"), gamma_frames(state.gamma, 0.1, 100, 2))
    return View(body, game, solving(game))


@reused
def _body(state: Listed, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every price in `frames`."""
    free = Game(state.f_hat, 1, p_min=state.p_min, p_max=state.p_max)
    solved, priors, earned = cached(_solved, free.replace(models=state.models), frames.grid)
    unlisted = cached(solve_batch, free, gamma=frames.grid)
    return [
        strip(*_editor(state), gamma_slider(frames, play=True), sticky=True),
        row(
            _class_map(state, frames, solved, priors),
            _model_chart(state),
            _earnings_chart(frames, solved, earned),
            weights=[1.4, 1.2, 1],
        ),
        text(_sentence(len(state.models), frames, solved.value, unlisted.value), "live"),
        certificate(frames, solved),
        row(_p_chart(state, frames, solved, unlisted), _value_chart(frames, solved, unlisted)),
        _explanation(),
        settings(
            state,
            field(
                "models",
                "Models",
                hint="Paste rows of ⟦losses⟧, or put ; between them.",
                losses=True,
            ),
        ),
    ]


def _editor(state: Listed) -> list[Node]:
    """The controls that add, remove and pick a model."""
    models, now = state.models, state.model - 1
    added = {"models": [*models, state.f_hat], "model": len(models) + 1}
    removed = {"models": models[:now] + models[now + 1 :]}
    return [
        button("Add a model", added, disabled=len(models) == MOST_MODELS),
        button("Remove it", removed, disabled=len(models) == 1),
        _race_button(models, state.names),
    ]


@reused
def _race_button(models: list[list[float]], names: list[str]) -> Node:
    """The button that takes the list to /worlds."""
    worlds = class_text(Worlds.bernoulli(models, action_names=names))
    address = contents.address("worlds", f"show=own&race=1&worlds={worlds}")
    return opener("Race it", address, notice=_ANOTHER_GAME)


def _solved(game: Game, gammas: Array) -> tuple[Solutions, Array, Array]:
    """The game at each price, Max's weight on each model, and what it earns him, each (G, N)."""
    solutions, found = solve_with_strategies(gather(game, {"gamma": gammas})[0])
    assert found is not None and game.models is not None
    q = np.eye(game.k)[game.models.argmin(axis=1)]
    earned = objective(game, solutions.p[:, None], q, game.models, gamma=gammas[:, None]).total
    return solutions, found.weights, earned


def _class_map(state: Listed, frames: Frames, solved: Solutions, priors: Array) -> Node:
    """The models as a table of cells to drag."""
    return class_map(
        "The truths that Max may pick",
        bound("models"),
        [str(n + 1) for n in range(len(state.models))],
        state.names,
        frames.of(solved.p),
        frames.of(priors),
        picks=["model"],
        edits=Drag("models"),
        row_word="model",
        hint="A stronger colour ⟦loses⟧ more. Drag a cell up or down.",
        height=HEIGHT,
    )


def _model_chart(state: Listed) -> Node:
    """Chart the prediction beside the picked model."""
    row = state.model - 1
    f_hat, model = bound("f_hat"), pick(bound("models"), row)
    return chart(
        say("The prediction $f̂$, and model {n:int}", n=state.model),
        categories(state.names),
        LOSSES,
        bars(f_hat, slot=(0, 2), style="outline", edit=Drag("f_hat"), tone="fhat", name="$f̂$"),
        bars(model, slot=(1, 2), edit=Drag("models", row=row), tone="f", name=f"model {row + 1}"),
        hint="Drag either.",
        height=HEIGHT,
    )


def _p_chart(state: Listed, frames: Frames, solved: Solutions, unlisted: Solutions) -> Node:
    """Chart Minnie's best P."""
    limited = state.p_min > 0 or state.p_max < 1
    return chart(
        "Minnie's best $P$",
        categories(state.names),
        CHANCES,
        bars(frames.of(solved.p), slot=(0, 2), tone="p", name="this class"),
        bars(frames.of(unlisted.p), slot=(1, 2), style="outline", tone="muted", name="$f$ free"),
        hint=say("Each chance is kept in [{floor}, {cap}].", floor=state.p_min, cap=state.p_max)
        if limited
        else "She checks only what the list leaves in doubt.",
        height=HEIGHT,
    )


def _earnings_chart(frames: Frames, solved: Solutions, earned: Array) -> Node:
    """Chart Max's total for each model."""
    reach = np.maximum(2 * abs(solved.value), 0.01)
    return chart(
        "What each model earns Max",
        categories([str(n + 1) for n in range(earned.shape[1])], "model"),
        Axis(frames.of(-reach), frames.of(reach), unit="regret less fine"),
        bars(frames.of(earned), tone="regret", name="regret less fine", legend=False),
        rule(y=frames.of(solved.value), tone="p", dash="dash", name="the DEC"),
        hint="Regret less fine. He takes the highest.",
        height=HEIGHT,
    )


def _value_chart(frames: Frames, solved: Solutions, unlisted: Solutions) -> Node:
    """Chart the DEC against the price, for the list and for free f."""
    gammas, value = frames.grid, solved.value
    return chart(
        "The DEC at every price",
        gamma_axis(gammas),
        fitted(np.maximum(value, -1), [0.3], unit="DEC"),
        line(gammas, unlisted.value, tone="muted", dash="dash", name="$f$ free"),
        line(gammas, value, tone="p", width=3, name="this class"),
        marker(frames, value, "p"),
        height=HEIGHT,
        study=True,
    )


def _sentence(count: int, frames: Frames, values: Array, free: Array) -> Rich:
    """The live sentence under the pictures."""
    negative = (
        "The [[DEC]] is **negative**: {dec}. No model agrees with $f̂$, so Max cannot avoid "
        "a fine, and whichever he picks costs him more than it wins in regret."
    )
    usual = (
        "With only {models} to choose from, Max wins **{dec}**, against {free} if $f$ were "
        "free. Drag a model: to be a ⟪threat|danger⟫, it must mislead Minnie and be hard to spot."
    )
    dec = list(map(agreed, all_settled(values).tolist(), free.tolist()))
    words = [negative if value < -ROUNDING else usual for value in dec]
    return say_each(frames, words, models=counted(count, "model"), dec=np.array(dec), free=free)


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return stack(
        prose(
            "Suppose that we know the truth is on a short list. For each model, Max's total is a "
            "straight line in $P$, so Minnie needs only the lowest point under a few straight "
            "lines: a *linear programme*. Solving it also gives his best [[prior]] over the "
            "models, which proves the value.",
            "Playing this $P$ in every round is the algorithm E2D, “estimation to decisions”. It "
            "can do what no gap weighting does: pay for an action that is surely bad, because that "
            "action tells the models apart. One of the presets shows it.",
            "If $f̂$ is itself on the list, the DEC is never negative: Max can always pick it, and "
            "pay no fine. **Race it** takes the list to [a larger editor](./worlds?show=own), "
            "where each model deals coin flips.",
        ),
        reading("dec", "notes"),
    )


SECTION = Section(
    "A finite class",
    Listed,
    view,
    {
        name: {"f_hat": f_hat, "names": None, "models": models, "model": None, "gamma": gamma}
        for name, f_hat, models, gamma in (
            ("Any action might be best", None, None, 10),
            ("A bad action tells all", [0.4, 0.4, 0.7], [[0.35, 0.45, 0.5], [0.45, 0.35, 0.9]], 10),
            ("Models that agree need no exploring", None, [[0.2, 0.5, 0.9], [0.2, 0.8, 0.4]], 10),
            ("No model fits: a negative DEC", None, [[0.4, 0.6, 0.7], [0.5, 0.3, 0.8]], 10),
        )
    },
)
