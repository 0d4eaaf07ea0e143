"""Restrict Minnie: a floor and a cap on her chances, and what they cost."""

import numpy as np

from dec_demo.game import Game
from dec_demo.kit.bindings import Frames, bound, linear_frames
from dec_demo.kit.charts import band, bars, categories, chart, fitted, line, rule
from dec_demo.kit.controls import slider
from dec_demo.kit.markup import say_each
from dec_demo.kit.nodes import Node, fold, prose, row, stat, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.reuse import reused
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, solve_batch
from dec_demo.views.infinite.shared import HEIGHT, Limited, settings
from dec_demo.views.keys import UNIT
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.marks import CHANCES, marker, prediction_chart
from dec_demo.views.panels.prices import gamma_axis, gamma_frames, gamma_slider
from dec_demo.views.panels.snippets import solving
from dec_demo.views.verdicts import ROUNDING, all_settled


def view(state: Limited) -> View:
    """Show what a floor and a cap on P cost."""
    game = Game(state.f_hat, state.gamma, p_min=state.p_min, p_max=state.p_max)
    body = _body(state.without("gamma"), gamma_frames(state.gamma, 1, 1000, 2))
    return View(body, game, solving(game))


@reused
def _body(state: Limited, frames: Frames) -> list[Node]:
    """The controls, pictures and words, for every price in `frames`."""
    floor, cap, free = state.p_min, state.p_max, Game(state.f_hat, 1)
    game = Game(state.f_hat, 1, p_min=floor, p_max=cap)
    solved, best = (cached(solve_batch, each, gamma=frames.grid) for each in (game, free))
    floors = linear_frames("p_min", 0, 100 // game.k / 100, 0.01, floor)
    caps = linear_frames("p_max", -(-100 // game.k) / 100, 1, 0.01, cap)
    binding = [_binds(game, p) for p in best.p.tolist()]
    limited = np.where([limits != "" for limits in binding], solved.value, best.value)
    return [
        strip(
            slider(floors, "floor", tone="p", share=True),
            slider(caps, "cap", tone="p", share=True),
            gamma_slider(frames, play=True),
            sticky=True,
        ),
        row(
            prediction_chart(state, bounds=UNIT, height=HEIGHT),
            _p_chart(state, frames, solved, best),
            _value_chart(frames, solved, best),
            weights=[0.9, 1.1, 1.3],
        ),
        strip(
            text(say_each(frames, [_sentence(limits) for limits in binding]), "live"),
            stat("DEC with limits", frames.of(limited), "p"),
            stat("without", frames.of(best.value), "muted"),
            stat("they cost", frames.of(all_settled(limited - best.value)), "regret"),
        ),
        certificate(frames, solved),
        settings(state),
        _explanation(),
    ]


def _binds(game: Game, p: list[float]) -> str:
    """The limits that Minnie's unrestricted best P would break."""
    broken = {"floor": min(p) < game.p_min - ROUNDING, "cap": max(p) > game.p_max + ROUNDING}
    return " and ".join(name for name, breaks in broken.items() if breaks)


def _sentence(binding: str) -> str:
    """The live sentence under the pictures, given the limits that bind."""
    return {
        "": "Minnie's best $P$ already keeps to these limits, so they cost nothing. Raise the "
        "floor, lower the cap, or raise the price.",
        "floor": "The floor makes Minnie play bad actions more than she needs to. She pays for "
        "that in every round, and raising $γ$ does not make it go away.",
        "cap": "The cap stops Minnie from trusting her favourite, and pushes the spare chance onto "
        "worse actions. Raising $γ$ does not make that cost go away.",
        "floor and cap": "Minnie's best $P$ would break both the floor and the cap. She must play "
        "worse actions more than she needs to, and raising $γ$ does not remove that cost.",
    }[binding]


def _p_chart(state: Limited, frames: Frames, solved: Solutions, best: Solutions) -> Node:
    """Chart Minnie's best P."""
    across = [-0.5, len(state.names) - 0.5]
    return chart(
        "Minnie's best $P$",
        categories(state.names),
        CHANCES,
        band(across, 0, bound("p_min"), tone="muted"),
        band(across, bound("p_max"), 1, tone="muted"),
        rule(y=bound("p_min"), dash="dash", name="floor"),
        rule(y=bound("p_max"), dash="dot", name="cap"),
        bars(frames.of(solved.p), slot=(0, 2), tone="p", name="with limits"),
        bars(
            frames.of(best.p),
            slot=(1, 2),
            style="outline",
            numbers=False,
            tone="muted",
            name="without",
        ),
        hint="Every chance must end between the two lines, clear of the shade.",
        height=HEIGHT,
    )


def _value_chart(frames: Frames, solved: Solutions, best: Solutions) -> Node:
    """Chart the DEC against the price, with and without the limits."""
    gammas = frames.grid
    return chart(
        "What the limits cost, at every price",
        gamma_axis(gammas),
        fitted(solved.value, best.value, log=True, unit="DEC"),
        band(gammas, best.value, solved.value, tone="regret"),
        line(gammas, solved.value, tone="p", width=3, name="DEC with limits"),
        line(gammas, best.value, tone="muted", dash="dash", name="without"),
        marker(frames, solved.value, "p"),
        hint="Shaded: their cost. A DEC that stops falling means regret that never stops growing.",
        height=HEIGHT,
        study=True,
    )


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why anyone would tie Minnie's hands",
        prose(
            "A **floor** makes sure that every action is tried, so that the logs can later judge "
            "any other policy. A **cap** keeps any one action from being overused. Restricting Max "
            "can only lower the [[DEC]]; restricting Minnie can only raise it.",
            "Max can always leave $f = f̂$, pay no fine, and put $Q$ on the favourite. So with "
            "$Δ_a$ the gap from $f̂(a)$ to the best prediction, at every price",
        ),
        text(r"$DEC ≥ E_P Δ ≥ \text{floor} · Σ_a Δ_a$", "formula"),
        prose(
            "Over $T$ rounds a fixed floor therefore costs regret in proportion to $T$. A floor "
            "that shrinks as $γ$ grows can be free. Here $f$ is free too."
        ),
    )


SECTION = Section(
    "Restrict Minnie",
    Limited,
    view,
    {
        name: {"f_hat": None, "names": None, "p_min": floor, "p_max": cap, "gamma": gamma}
        for name, floor, cap, gamma in (
            ("A floor wastes plays", 0.1, 1, 100),
            ("A cap blocks the favourite", 0, 0.6, 100),
            ("At a low price, both are free", 0.1, 0.6, 1),
        )
    },
    starts={"p_min": 0.08, "gamma": 100},
)
