"""The price γ: from exploring everything to trusting the prediction."""

from dataclasses import dataclass

import numpy as np

from dec_demo import rules
from dec_demo.analysis.bound import best_gamma, least_regret, regret_bound
from dec_demo.game import Array, Game
from dec_demo.kit.bindings import Frames
from dec_demo.kit.charts import bars, categories, chart, fitted, line, points, rule
from dec_demo.kit.controls import field, presets
from dec_demo.kit.markup import Rich, say, say_each
from dec_demo.kit.nodes import Node, fold, prose, row, strip, text
from dec_demo.kit.page import View, page
from dec_demo.kit.params import Integer, Number
from dec_demo.kit.reuse import reused
from dec_demo.kit.work import cached
from dec_demo.solver import Solutions, reply_to, threats
from dec_demo.solver.tradeoff import Tradeoff, solve_and_split
from dec_demo.views import keys
from dec_demo.views.panels.certificate import certificate
from dec_demo.views.panels.looks import RULE_LOOKS
from dec_demo.views.panels.marks import CHANCES, marker, prediction_chart
from dec_demo.views.panels.prices import gamma_axis, gamma_frames, gamma_slider, go_to_best
from dec_demo.views.panels.settings import bounds_choice, game_settings, strike_choice
from dec_demo.views.panels.snippets import solving
from dec_demo.views.papers import reading
from dec_demo.views.verdicts import all_settled

PRESETS = {
    name: {"f_hat": f_hat, "bounds": bounds, "names": None, "strike": None}
    for name, f_hat, bounds in (
        ("Clear gaps", [0.2, 0.5, 0.9], None),
        ("A near tie stays explored", [0.4, 0.42, 0.9], None),
        ("A full tie stays uniform", [0.5, 0.5, 0.5], None),
        ("Bounds help at low prices", [0.2, 0.5, 0.9], keys.UNIT),
    )
}
_HEIGHT = 250


class Price(keys.Predicted):
    """The game, the horizon, the oracle's total error, and the action that Q is on."""

    horizon = Integer(1000, 1, 1e9)
    reg = Number(2.0, 0.01, 1e6)
    strike = Integer(0, 0, lambda earlier: len(earlier.f_hat))


@dataclass(frozen=True)
class _Sweep:
    """The game, solved at each price."""

    state: Price
    game: Game
    frames: Frames
    solutions: Solutions
    split: Tradeoff

    @property
    def constant(self) -> float:
        """C in DEC ≤ C/γ, which holds for every f̂."""
        return (self.game.k - 1) / 4


def view(state: Price) -> View:
    """Show how γ trades regret against error."""
    game = Game(state.f_hat, state.gamma, bounds=state.bounds)
    star = float(best_gamma((game.k - 1) / 4, 1, state.horizon, state.reg))
    # The axis makes room for γ*, wherever T and Reg put it.
    frames = gamma_frames(state.gamma, min(0.1, star / 4 or 1), max(1000, 4 * star))
    sweep = _Sweep(state, game, frames, *cached(_solved, state.f_hat, state.bounds, frames.grid))
    marks = {frames.grid[0]: "explore", frames.grid[-1]: "trust $f̂$"}
    strike = strike_choice(state.names, favourite=True)
    body = [
        strip(
            gamma_slider(frames, marks | ({star: "$γ^*$"} if star else {}), play=True),
            presets(PRESETS),
            sticky=True,
        ),
        row(_lie_chart(sweep), _p_chart(sweep), _bound_chart(sweep, star), weights=[1, 0.8, 1.4]),
        strip(
            text(_sentence(sweep), "live"),
            field("horizon", "Rounds $T$"),
            field("reg", "Oracle's total error Reg"),
            go_to_best(star, disabled=star == 0),
        ),
        row(_terms_chart(sweep), _frontier_chart(sweep), _rules_chart(sweep), weights=[1, 1, 1.4]),
        certificate(frames, sweep.solutions),
        game_settings(state.f_hat, bounds_choice(state.bounds), strike),
        _explanation(),
    ]
    return View(body, game, solving(game))


def _solved(
    f_hat: list[float], bounds: list[float] | None, gammas: Array
) -> tuple[Solutions, Tradeoff]:
    """The game at each price, and the split of its value."""
    return solve_and_split(Game(f_hat, 1, bounds=bounds), gammas)


def _target(state: Price) -> int:
    """The action that Q is on: the visitor's choice, or else the favourite."""
    return int(state.strike - 1 if state.strike else np.argmin(state.f_hat))


def _lie_chart(sweep: _Sweep) -> Node:
    """Chart the prediction and Max's best truth."""
    target = _target(sweep.state)
    q = np.eye(sweep.game.k)[target]
    lies = reply_to(sweep.game, sweep.solutions.p, q, gamma=sweep.frames.grid).f
    name = say("Max's best $f$ with $Q$ on {name}", name=sweep.state.names[target])
    beside = np.arange(sweep.game.k) + 0.25  # clear of the bar's number
    lie = points(beside, sweep.frames.of(lies), shape="diamond", size=6, tone="f", name=name)
    title = "The prediction $f̂$, and Max's lie"
    return prediction_chart(
        sweep.state, lie, bounds=sweep.state.bounds, title=title, height=_HEIGHT
    )


def _p_chart(sweep: _Sweep) -> Node:
    """Chart Minnie's best P."""
    return chart(
        "Minnie's best $P$",
        categories(sweep.state.names),
        CHANCES,
        rule(y=1 / sweep.game.k, tone="muted", dash="dot", name="uniform"),
        bars(sweep.frames.of(sweep.solutions.p), tone="p", name="$P$", legend=False),
        hint="Solved exactly at each price.",
        height=_HEIGHT,
    )


def _bound_chart(sweep: _Sweep, star: float) -> Node:
    """Chart the regret bound and its two terms against the price."""
    gammas, horizon, reg = sweep.frames.grid, sweep.state.horizon, sweep.state.reg
    bound = regret_bound(gammas, sweep.constant, 1, horizon, reg)
    least = float(least_regret(sweep.constant, 1, horizon, reg))
    exploring = horizon * sweep.constant / gammas
    return chart(
        "Regret over $T$ rounds is at most $T·DEC + γ·Reg$",
        gamma_axis(gammas),
        fitted([0.0, 4 * least], unit="regret"),
        line(gammas, exploring, tone="p", dash="dash", width=1.5, name="$T·DEC$"),
        line(gammas, gammas * reg, tone="gamma", dash="dot", width=1.8, name="$γ·Reg$"),
        line(gammas, bound, tone="regret", width=3, name="the bound"),
        rule(x=star, label=say("$γ^* = {star}$", star=star), dash="dash") if star else None,
        marker(sweep.frames, bound, "regret"),
        hint=say("Now {now}; at best {least}.", now=sweep.frames.of(bound), least=least),
        height=_HEIGHT,
        study=True,
    )


def _sentence(sweep: _Sweep) -> Rich:
    """The live sentence under the pictures."""
    f_hat, favourite, p = sweep.game.f_hat, int(sweep.game.f_hat.argmin()), sweep.solutions.p
    tied = f_hat == f_hat.min()
    verdicts = (
        "No action is predicted to be better, so $P$ is uniform at any price.",
        "Lies are cheap beside the gaps in $f̂$, so Minnie plays almost uniformly.",
        "Lies cost a lot, so Minnie trusts $f̂$: she is almost [[greedy]], but never quite.",
        "Minnie leans on **{name}**, with chance {chance:%}, and keeps checking the rest.",
    )
    holds = np.ones((len(verdicts), len(p)), dtype=bool)
    holds[0], holds[1], holds[2] = tied.all(), p.max(-1) < 1.3 / len(tied), p @ ~tied < 0.05
    ending = " Max makes {regret} of regret from {error} of error, and keeps {kept}."
    whole = [verdict + ending for verdict in verdicts]
    return say_each(
        sweep.frames,
        [whole[first] for first in holds.argmax(0).tolist()],
        name=sweep.state.names[favourite],
        chance=p[:, favourite],
        regret=all_settled(sweep.split.regret),
        error=sweep.split.error,
        kept=all_settled(sweep.solutions.value),
    )


def _terms_chart(sweep: _Sweep) -> Node:
    """Chart the regret and the error of best play against the price."""
    gammas, regret, error = sweep.frames.grid, sweep.split.regret, sweep.split.error
    return chart(
        "Both terms fall as the price rises",
        gamma_axis(gammas),
        fitted(regret, error, log=True, unit="value"),
        line(gammas, regret, tone="regret", name="regret"),
        line(gammas, error, tone="f", dash="dash", name="estimation error"),
        marker(sweep.frames, regret, "regret"),
        marker(sweep.frames, error, "f"),
        hint="When both play their best, on average.",
        study=True,
    )


def _frontier_chart(sweep: _Sweep) -> Node:
    """Chart the regret of best play against its error."""
    regret, error = sweep.split.regret, sweep.split.error
    return chart(
        "Regret against error, at every price",
        fitted(error, title="estimation error", log=True),
        fitted(regret, title="regret", log=True),
        line(error, regret, tone="regret", name="frontier", legend=False),
        points(sweep.frames.of(error), sweep.frames.of(regret), size=6, tone="gamma"),
        hint="Max can make regret only by buying error.",
        study=True,
    )


def _rules_chart(sweep: _Sweep) -> Node:
    """Chart the DEC and other rules' worst cases against the price."""
    game, gammas, value = sweep.game, sweep.frames.grid, sweep.solutions.value
    epsilon, eta = (cached(best, game.k, gammas) for best in (rules.best_epsilon, rules.best_eta))
    played = {
        "greedy": rules.greedy(game.f_hat),
        "epsilon-greedy": rules.epsilon_greedy(game.f_hat, epsilon),
        "softmax": rules.softmax(game.f_hat, eta),
        "squarecb": rules.squarecb(game.f_hat, gammas),
    }
    every = np.stack(np.broadcast_arrays(*played.values()))
    worst = dict(zip(played, threats(game, every, gamma=gammas).max(-1), strict=True))
    formula = sweep.constant / gammas
    return chart(
        "The DEC, and other rules' worst cases",
        gamma_axis(gammas),
        fitted(value, formula, [1.0], log=True, unit="worst case"),
        line(gammas, formula, tone="muted", width=8, opacity=0.25, name="$(K − 1)/(4γ)$"),
        *(line(gammas, worst[name], **RULE_LOOKS[name]) for name in played),
        line(gammas, value, tone="p", width=3, name="DEC"),
        marker(sweep.frames, value, "p"),
        hint="Greedy is at ∞: Max lies freely about what it never plays."
        if np.isinf(worst["greedy"]).any()
        else "In one round, no rule gets below the DEC.",
        study=True,
    )


@reused
def _explanation() -> Node:
    """The folded explanation of the mathematics."""
    return fold(
        "Why the bound is a U",
        prose(
            "$γ$ is ⟪a price|the exploration parameter⟫: what Max pays for each unit of error. In "
            "each round, regret is at most the [[DEC]] plus $γ$ times that round's [[estimation "
            "error]]. If the [[oracle]] errs by at most Reg in all $T$ rounds together, adding up "
            "gives",
        ),
        text(
            r"$regret ≤ T · \frac{K − 1}{4γ} + γ · Reg$,   least at   "
            r"$γ^* = \sqrt{\frac{T(K − 1)}{4 Reg}}$",
            "formula",
        ),
        prose(
            "A low price explores for ever; a high one pays heavily for each of the oracle's "
            "mistakes. The bound uses the DEC of free $f$, which holds for any $f̂$, since $f̂$ "
            "changes from round to round.",
            "At a high price Max can still tell a big lie about an action that Minnie rarely "
            "plays: move $Q$ above to see it. It adds little error, because error is averaged "
            "under $P$.",
            "At each price, ε-greedy and softmax get the one setting that is best over all $f̂$ in "
            "[0, 1]. SquareCB plays $1/(K + 4γΔ_a)$ on each action but the favourite; its paper "
            "writes $γ$ for our $4γ$, while the DEC's own papers use our $γ$.",
        ),
        reading("squarecb", "notes"),
    )


PAGE = page("price", Price, view, opening={"gamma": 5}, carries=list(keys.Predicted.params))
