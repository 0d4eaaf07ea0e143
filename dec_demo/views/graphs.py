"""Feedback graphs: what Minnie can see decides how fast the DEC falls."""

from dataclasses import dataclass

import numpy as np

from dec_demo.analysis import GRAPH_PRESETS, Diagnosis, diagnose
from dec_demo.analysis.bound import regret_exponent
from dec_demo.analysis.graph_presets import GraphPreset
from dec_demo.analysis.graphs import CLASS_ALPHAS, hard_prediction
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames
from dec_demo.kit.charts import Look, bars, categories, chart, fitted, label, line
from dec_demo.kit.controls import action_count, button, field
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, prose, row, stat, strip, table, text
from dec_demo.kit.notation import forked
from dec_demo.kit.page import View, page
from dec_demo.kit.params import Bounds, Matrix, Number
from dec_demo.kit.reuse import reused
from dec_demo.kit.state import Patch, State
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions
from dec_demo.views import keys
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.graph import MOST_NODES, graph_editor
from dec_demo.views.panels.marks import CHANCES, marker, prediction_chart
from dec_demo.views.panels.prices import gamma_axis, gamma_frames, gamma_slider
from dec_demo.views.panels.settings import bounds_choice, game_fields, settings_fold
from dec_demo.views.panels.snippets import game_source
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import all_settled

_HEIGHT = 285
_FRACTIONS = {1: "1", 0.5: "½", 0: "0"}
_CONDITIONS = {
    "strongly observable": "Each action shows its own ⟦loss⟧, or is shown by all the others.",
    "weakly observable": "Not so, but every action is shown by some action.",
    "unobservable": "Some action is shown by nothing.",
}
_RINGS = {
    "strongly observable": "Each action is shown by itself or by all the others.",
    "weakly observable": "Dashed ring: not shown by itself, nor by all the others.",
    "unobservable": "Dashed ring: shown by nothing.",
}


class Graphed(State):
    """The game, with its feedback graph."""

    bounds = Bounds(None)
    f_hat = keys.f_hat((0.3, 0.3, 0.9), MOST_NODES)
    gamma = Number(100.0, 1e-9, 1e9, pinned=True)
    names = keys.names()
    graph = Matrix(lambda earlier: np.eye(len(earlier.f_hat)).tolist(), 0, 1, "f_hat", "f_hat")


def _prices(gamma: float) -> Frames:
    """The stops of the slider for γ."""
    return gamma_frames(gamma, 1, 1e4, stride=4)


_GAMMAS = _prices(1).grid
_MEASURED = _GAMMAS[-1] / 10 <= _GAMMAS


def _scene(preset: GraphPreset) -> Patch:
    """A preset graph, with its prediction and names."""
    graph = [list(shown) for shown in preset.graph]
    return {"f_hat": list(preset.f_hat), "names": list(preset.actions), "graph": graph}


@dataclass(frozen=True)
class _Sweep:
    """The graph's game, solved at each price, and its diagnosis."""

    state: Graphed
    diagnosis: Diagnosis
    frames: Frames
    solutions: Solutions
    dec: Array


def _sweep(state: Graphed, frames: Frames) -> _Sweep:
    """Solve the visitor's game at each stop of the slider."""
    game = Game(state.f_hat, 1, bounds=state.bounds, graph=state.graph)
    diagnosis = cached(diagnose, game, _GAMMAS)
    # A typed γ adds a stop to the slider, but must not move the measured slope.
    stops = diagnosis if len(frames.grid) == len(_GAMMAS) else diagnose(game, frames.grid)
    dec = all_settled(stops.values)
    return _Sweep(state, diagnosis, frames, stops.solutions, dec)


def view(state: Graphed) -> View:
    """Show how the feedback graph sets the DEC's rate."""
    game = Game(state.f_hat, state.gamma, bounds=state.bounds, graph=state.graph)
    return View(_body(state.without("gamma"), _prices(state.gamma)), game, _snippet(game))


@reused
def _body(state: Graphed, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every price in `frames`."""
    sweep = _sweep(state, frames)
    known = next((p for p in GRAPH_PRESETS.values() if _scene(p)["graph"] == state.graph), None)
    found = sweep.diagnosis.observability
    note = f"**{found.kind.capitalize()}.** {_RINGS[found.kind]}"
    pictures = (
        graph_editor(state.names, flagged=found.responsible, note=note),
        prediction_chart(state, bounds=state.bounds, height=_HEIGHT),
        _p_chart(sweep),
        _slope_chart(sweep),
    )
    return [
        _presets(known.name if known else None),
        strip(gamma_slider(sweep.frames), sticky=True),
        row(*pictures, weights=[1.35, 0.85, 0.95, 1.5]),
        strip(text(_sentence(sweep, known), "live"), *_verdict(sweep.diagnosis), _retie(sweep)),
        certificate(sweep.frames, sweep.solutions),
        _settings(state),
        _explanation(),
    ]


@reused
def _presets(chosen: str | None) -> Node:
    """A button for each preset graph. That of the name `chosen` is pressed."""
    presets = GRAPH_PRESETS.values()
    return strip(*(button(p.name, _scene(p), pressed=p.name == chosen) for p in presets))


def _p_chart(sweep: _Sweep) -> Node:
    """Chart Minnie's best P, and her chance of seeing each loss."""
    p, of = sweep.solutions.p, sweep.frames.of
    seen = p @ np.array(sweep.state.graph)
    return chart(
        "Minnie's best $P$",
        categories(sweep.state.names),
        CHANCES,
        bars(of(p), tone="p", slot=(0, 2), name="played"),
        bars(of(seen), tone="muted", slot=(1, 2), style="outline", name="seen"),
        hint="No $P$ does better than any other here."
        if np.isinf(sweep.dec).all()
        else "Max is fined only for lies that are seen.",
        height=_HEIGHT,
    )


def _slope_chart(sweep: _Sweep) -> Node:
    """Chart the DEC against the price, on log axes."""
    gammas, measured = sweep.frames.grid, sweep.diagnosis.values
    start = measured[0] if 0 < measured[0] < np.inf else 0.5
    ends = _GAMMAS[[0, -1]]
    guides = {words: start * ends**-alpha for alpha, words in _FRACTIONS.items()}
    hint = say("Now {dec}. The slope is $−α$.", dec=sweep.frames.of(sweep.dec))
    if np.isinf(measured).all():
        hint = say("∞ at every price: an unseen lie is free, and nothing limits its size.")
    elif measured[-1] == 0:
        hint = say(
            "Now {dec}. It reaches 0, which these axes cannot show.", dec=sweep.frames.of(sweep.dec)
        )
    unmeasured = not 0 < measured[-1] < np.inf
    stretch = Look(
        hidden=unmeasured, tone="gamma", width=11, opacity=0.3, name="where $α$ is measured"
    )
    return chart(
        "The DEC as the price rises",
        gamma_axis(gammas),
        fitted(sweep.dec, *guides.values(), [1.0], log=True, unit="DEC"),
        *(line(ends, guide, tone="muted", dash="dot", width=1.3) for guide in guides.values()),
        line(_GAMMAS[_MEASURED], measured[_MEASURED], **stretch),
        line(gammas, sweep.dec, tone="p", width=3, name="DEC"),
        *(
            label(ends[1], guide[1], f"$α = {words}$", anchor="end", shift=(-4, 14), tone="muted")
            for words, guide in guides.items()
        ),
        marker(sweep.frames, sweep.dec, "p"),
        hint=hint,
        height=_HEIGHT,
        study=True,
        data={"γ": gammas, "DEC": sweep.dec},
    )


def _sentence(sweep: _Sweep, known: GraphPreset | None) -> Rich:
    """The live sentence under the pictures."""
    # A story may speak of good and costly actions, so it holds only for its own f̂.
    story = f"**{known.story}** " if known and list(known.f_hat) == sweep.state.f_hat else ""
    names = {f"name{a}": name for a, name in enumerate(sweep.state.names)}
    return say(forked(story + sweep.diagnosis.explain([f"{{{slot}}}" for slot in names])), **names)


def _verdict(diagnosis: Diagnosis) -> list[Node]:
    """The graph's class, and the rate that it implies."""
    found = diagnosis.observability
    promise = f"$α = {_FRACTIONS[found.alpha]}$ on its hardest $f̂$"
    return [
        stat("This graph is", found.kind, "bad" if found.responsible else "good", promise),
        stat("Measured $α$", say("{alpha:.2}", alpha=diagnosis.alpha), "p", "on this $f̂$"),
    ]


def _retie(sweep: _Sweep) -> Node:
    """One press from a prediction that shows the class to one that may beat it, and back."""
    low, high = sweep.state.bounds or keys.UNIT
    hard = hard_prediction(sweep.state.graph)
    if sweep.diagnosis.easier:
        words, shares = "Make $f̂$ hard", hard
    else:
        words, shares = "Break the tie", np.where(np.arange(len(hard)) == hard.argmin(), 0.2, 0.7)
    f_hat = np.clip((low + (high - low) * shares).round(12), low, high).tolist()
    tied = sweep.state.f_hat.count(min(sweep.state.f_hat)) > 1
    return button(words, {"f_hat": f_hat}, disabled=not (tied or sweep.diagnosis.easier))


def _settings(state: Graphed) -> Node:
    """The fold of typed numbers and settings."""
    f_hat, graph = state.f_hat, state.graph
    transposed = [list(shown) for shown in zip(*graph, strict=True)]
    return settings_fold(
        strip(
            field("graph", "Graph", hint="Row i, column j: the chance that playing i shows j."),
            *game_fields(),
        ),
        strip(
            bounds_choice(state.bounds),
            action_count("f_hat", f_hat, MOST_NODES, f_hat[-1]),
        ),
        strip(
            button("Reverse every arrow", {"graph": transposed}, disabled=transposed == graph),
            text(
                "Vowpal Wabbit's graph is our transpose: its row is what is seen, and its column "
                "what is played. Type it as it stands, then reverse every arrow. Our $γ$ is the "
                "same as in the DEC's own papers, but not in every source: [see the "
                "table](./reference?show=conventions).",
                "hint",
            ),
        ),
    )


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    classes = [
        [
            kind,
            _CONDITIONS[kind],
            _FRACTIONS[alpha],
            say("$T^{{power:.2}}$", power=regret_exponent(alpha)),
        ]
        for kind, alpha in CLASS_ALPHAS.items()
    ]
    return fold(
        "The three classes, and why a tie matters",
        prose(
            "In a [[bandit]] you see only the ⟦loss⟧ of what you play. A [[feedback graph]] says "
            "what else you see. Max's [[fine]] now weighs his lie about each action $a$ by "
            "$w(a)$, the chance that Minnie sees its ⟦loss⟧:"
        ),
        text("$DEC = min_P max_{Q, f}  ⟦E_P f − E_Q f⟧ − γ · Σ_a w(a) (f(a) − f̂(a))^2$", "formula"),
        prose(
            "If the DEC falls like $γ^{−α}$, then ten times the price divides it by $10^α$. The "
            "larger $α$ is, the more slowly [[regret]] grows with the number of rounds $T$."
        ),
        table(["Class", "When", "$α$", "Regret grows like"], classes, "The classes of graphs"),
        prose(
            "A class describes its hardest $f̂$, and learning must be ready for that one. To get "
            "$α = ½$ takes a tie for best as well as a costly look: if Minnie looks with chance "
            "$p$, she pays in proportion to $p$, and Max's lie earns in proportion to $1/(γp)$. "
            "The best balance is in proportion to $1/\\sqrt{γ}$. With a clear favourite, a small "
            "lie changes nothing, and she can look far less often.",
            "A [near-tie](./graphs?bounds=0,1&f_hat=0.3,0.35,0.9&graph=0,0,0;0,0,0;1,1,1) acts as "
            "a tie until $γ$ is large, so the curve bends. A prediction on a bound of $f$ leaves "
            "Max less room to lie, and other slopes can appear.",
        ),
        reading("observability", "graphs"),
    )


def _snippet(game: Game) -> str:
    """Python that prints the numbers on the screen."""
    return (
        "from dec_demo import Game, solve\nfrom dec_demo.analysis import diagnose\n\n"
        f"{game_source(game)}\n"
        f"found = diagnose(game, gammas={_GAMMAS[_MEASURED].astype(int).tolist()})\n"
        'print(found.observability.kind)\nprint("alpha", found.alpha)\n'
        'print("DEC", solve(game).value)'
    )


PAGE = page(
    "graphs",
    Graphed,
    view,
    opening={**_scene(GRAPH_PRESETS["revealing_action"]), "bounds": keys.UNIT},
)
