"""Linear f: the DEC follows the number of features, not of actions."""

from dataclasses import dataclass

import numpy as np

from dec_demo import rules
from dec_demo.analysis.variants import dimension
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames, bound, column
from dec_demo.kit.charts import Axis, Drag, bars, categories, chart, points
from dec_demo.kit.controls import button, choice, field
from dec_demo.kit.markup import Rich, counted, say
from dec_demo.kit.nodes import Node, fold, prose, row, stack, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Choice, Matrix, Vector
from dec_demo.kit.reuse import reused
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, best_reply, solve_batch
from dec_demo.views.infinite.shared import HEIGHT, Priced
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.marks import CHANCES
from dec_demo.views.panels.prices import gamma_frames, gamma_slider
from dec_demo.views.panels.settings import settings_fold
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import all_settled

MOST_ACTIONS = 60
_STEP = 6
# Each feature is x to one power times y to another.
BASES = {
    "line": [(0, 0), (1, 0)],
    "plane": [(0, 0), (1, 0), (0, 1)],
    "bowl": [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)],
}
_FEATURES: dict[str, Rich] = {
    "line": "$1, x$",
    "plane": "$1, x, y$",
    "bowl": "$1, x, y, x^2, x·y, y^2$",
}


def _scatter(count: int) -> list[list[float]]:
    """Points that fill the square evenly however many are taken (the plastic number's sequence)."""
    steps = np.outer(np.arange(1, count + 1), [0.7548776662, 0.5698402910])
    places: list[list[float]] = (1.8 * ((0.5 + steps) % 1) - 0.9).round(2).tolist()
    return places


SCATTER = _scatter(12)


class Placed(Priced):
    """Actions as points in the plane, and the features made from them."""

    actions = Matrix(SCATTER, -1, 1, (2, MOST_ACTIONS), (2, 2))
    basis = Choice("plane", list(BASES))
    slope = Vector([0.3, 0.15], -1, 1, sizes=(2, 2))


@dataclass(frozen=True)
class _Sweep:
    """The linear game and SpannerIGW, at each price."""

    game: Game  # at γ = 1
    frames: Frames
    solutions: Solutions
    spanner: Array
    worth: Array  # a row for each price: the free DEC, the linear DEC, and SpannerIGW's worst case


def _game(state: Placed, gamma: float) -> Game:
    """The game of the visitor's points and features, at the price `gamma`."""
    actions = np.array(state.actions)
    features = (actions[:, None] ** np.array(BASES[state.basis])).prod(axis=-1).round(15)
    return Game((0.5 + actions @ state.slope).round(12), gamma, features=features)


def _solved(game: Game, gammas: Array) -> tuple[Solutions, Array, Array]:
    """The `solutions`, `spanner` and `worth` of a `_Sweep`."""
    assert game.features is not None
    spanner = rules.spanner_igw(game.f_hat, gammas, game.features)
    solutions, free = (solve_batch(each, gamma=gammas) for each in (game, Game(game.f_hat, 1)))
    worst = best_reply(game, spanner, gamma=gammas).value
    return solutions, spanner, all_settled(np.column_stack([free.value, solutions.value, worst]))


def view(state: Placed) -> View:
    """Show that with linear losses the DEC depends on the dimension."""
    game = _game(state, state.gamma)
    # Each stop is a convex problem in K unknowns, so many actions get fewer stops.
    frames = gamma_frames(state.gamma, 1, 1000, stride=5 if game.k <= 24 else 20)
    return View(_body(state.without("gamma"), frames), game, solving(game))


@reused
def _body(state: Placed, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every price in `frames`."""
    game = _game(state, 1)
    sweep = _Sweep(game, frames, *cached(_solved, game, frames.grid))
    more = [*state.actions, *_scatter(min(game.k + _STEP, MOST_ACTIONS))[game.k :]]
    fewer = state.actions[: max(game.k - _STEP, 2)]
    return [
        strip(
            gamma_slider(frames, play=True),
            button("More actions", {"actions": more}, disabled=game.k == MOST_ACTIONS),
            button("Fewer", {"actions": fewer}, disabled=game.k == 2),
            choice("basis", "Features", _FEATURES),
            sticky=True,
        ),
        row(
            _plane_chart(sweep),
            stack(
                row(_p_chart(sweep), _value_chart(sweep), weights=[1.3, 1]),
                text(_sentence(sweep, len(BASES[state.basis])), "live"),
            ),
            weights=[1, 1.9],
        ),
        certificate(frames, sweep.solutions),
        _settings(),
        _explanation(),
    ]


def _plane_chart(sweep: _Sweep) -> Node:
    """Chart the actions as points to drag, sized by the best P."""
    x, y = column(bound("actions"), 0), column(bound("actions"), 1)
    of, k = sweep.frames.of, sweep.game.k
    discs = of(36 * np.sqrt(sweep.solutions.p))
    rings = of((sweep.spanner > 0).astype(float))
    labels = [str(a + 1) for a in range(k)] if k <= 18 else None
    edit = Drag("actions", low=-1, high=1)
    return chart(
        "Actions are points. Drag them.",
        Axis(-1.2, 1.2, "$x$", ticks=[-1, 0, 1]),
        Axis(-1.2, 1.2, "$y$", ticks=[-1, 0, 1]),
        points(x, y, size=discs, tone="p", opacity=0.4, name="best $P$, by area"),
        points(x, y, shape="ring", size=7.5, opacity=rings, tone="gamma", name="SpannerIGW plays"),
        points(x, y, size=4, labels=labels, edit=edit, name="action", legend=False),
        height=HEIGHT + 90,
        square=True,
        data={
            "action": np.arange(1, k + 1),
            "x": x,
            "y": y,
            "best P": of(sweep.solutions.p),
            "SpannerIGW's P": of(sweep.spanner),
        },
    )


def _p_chart(sweep: _Sweep) -> Node:
    """Chart the best P beside SpannerIGW's."""
    of = sweep.frames.of
    return chart(
        "Minnie needs only a few actions",
        categories([str(a + 1) for a in range(sweep.game.k)]),
        CHANCES,
        bars(of(sweep.solutions.p), slot=(0, 2), numbers=False, tone="p", name="best $P$"),
        bars(
            of(sweep.spanner),
            slot=(1, 2),
            style="outline",
            numbers=False,
            tone="gamma",
            name="SpannerIGW",
        ),
        hint=say(
            "Action {action} has the ⟦lowest⟧ $f̂$.", action=str(sweep.game.f_hat.argmin() + 1)
        ),
        height=HEIGHT,
    )


def _value_chart(sweep: _Sweep) -> Node:
    """Chart the free and linear DECs, and SpannerIGW's worst case."""
    worth = sweep.worth
    top = 1.15 * np.where(np.isfinite(worth), worth, 0).max(axis=1)
    return chart(
        "What Max wins",
        categories(["free f", "linear f", "SpannerIGW"], unit="game or rule"),
        Axis(0, sweep.frames.of(top), unit="what Max wins"),
        bars(sweep.frames.of(worth), tone=["muted", "p", "gamma"], name="value", legend=False),
        hint="The DEC with $f$ free and with $f$ linear, then SpannerIGW's worst case.",
        height=HEIGHT,
    )


def _sentence(sweep: _Sweep, columns: int) -> Rich:
    """The live sentence under the pictures."""
    d, of = dimension(sweep.game), sweep.frames.of
    words = (
        "Max has {dials} to turn ($d = {d}$), so the [[DEC]] is $(d − 1)/(4γ)$ = **{dec}**, "
        "however many actions there are. Here there are {actions:int}, and SpannerIGW plays "
        "{played:int} of them."
    )
    if d < columns:
        words += (
            " These points are too few or too aligned to tell all {columns:int} features apart."
        )
    dec = all_settled(sweep.solutions.value)
    played = (sweep.spanner > 0).sum(axis=1)
    return say(
        words,
        actions=sweep.game.k,
        dials=counted(d, "dial"),
        dec=of(dec),
        played=of(played),
        columns=columns,
        d=d,
    )


@reused
def _settings() -> Node:
    """The fold of typed numbers and settings."""
    return settings_fold(
        strip(field("actions", "Actions", hint="Pairs x, y from −1 to 1, with ; between them.")),
        strip(
            field(
                "slope",
                "⟦Slope|Downward slope⟧ of $f̂$",
                hint="$f̂$ is ½, ⟦plus|minus⟧ these times $x$ and $y$.",
            ),
            field("gamma", "Price $γ$"),
        ),
    )


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why features tame Max",
        prose(
            "Each action has a list of features $φ(a)$, such as $(1, x, y)$. Max may no longer "
            "move one action alone. He picks one weight for each feature, the dials $θ$, and"
        ),
        text(
            r"$f(a) = f̂(a) + θ · φ(a)$,   which gives   $DEC = \frac{d − 1}{4γ}$",
            "formula",
        ),
        prose(
            "Here $d$ counts the independent features, the constant 1 among them. A lie about one "
            "action shows at the others too, so Minnie can watch them all by playing a few. With "
            "$(1, x, y)$ she needs only points on the outside of the cloud: drag one inwards, and "
            "its disc vanishes.",
            "**SpannerIGW** finds such a set quickly. It picks a few actions whose features can be "
            "combined to make all the others', "
            "adds the favourite, and weights them by inverse gaps. It concedes more than the best "
            "$P$, but its guarantee too depends on $d$ and not on $K$.",
        ),
        reading("spanner_igw", "dec"),
    )


SECTION = Section(
    "Linear $f$",
    Placed,
    view,
    {
        name: {"actions": actions, "basis": basis, "slope": None, "gamma": 10}
        for name, actions, basis in (
            ("A dozen actions", None, "plane"),
            ("Sixty actions, the same DEC", _scatter(MOST_ACTIONS), "plane"),
            ("In a line, d drops to 2", [[t / 4, t / 8] for t in range(-4, 5)], "plane"),
            ("More features cost more", _scatter(24), "bowl"),
        )
    },
)
