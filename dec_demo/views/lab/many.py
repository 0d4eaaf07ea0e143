"""Too many actions to try: a continuum of asking prices, and thousands of embedded actions."""

import numpy as np

from dec_demo.game import Array
from dec_demo.kit.charts import Axis, Mark, categories, chart, fitted, line, points, rects, rule
from dec_demo.kit.markup import Rich, counted, say
from dec_demo.kit.nodes import Node
from dec_demo.kit.notation import shown
from dec_demo.views.lab.exhibit import (
    HEIGHT,
    LOW,
    Exhibit,
    paired_bars,
    regret_chart,
)
from dec_demo.views.lab.playback import Playback
from dec_demo.views.panels.looks import RULE_LOOKS, RULE_NAMES, RULE_TONES
from dec_demo.views.panels.marks import LOSSES
from dec_demo.views.panels.pending import pending_chart

_DOTS = 400  # of the cloud of actions
_HEAVIEST = 12


def _other_policy(run: Playback, top: float) -> Mark:
    """Shade the prices that the judged policy plays."""
    prices = run.picture["prices"]
    covered, half = prices[run.picture["target"] > 0], prices[0]
    ends = (covered[0] - half, covered[-1] + half)
    return rects(ends[0], ends[1], 0, top, tone="muted", opacity=0.2, name="the other policy")


def _atom(run: Playback) -> Array:
    """SmoothIGW's mass on its favourite, beyond the density of 1 that it has there."""
    trace = run.outcomes["smooth-igw"].trace
    favourite = trace.f_hat == trace.f_hat.min(axis=1, keepdims=True)
    return np.asarray(((trace.p - 1 / trace.p.shape[1]) * favourite).sum(axis=1))


def _densities(run: Playback) -> Node:
    """Chart each algorithm's density over the prices."""
    prices, now, top = run.picture["prices"], run.frames.of, 1.1 / run.knobs["h"]
    smooth = run.outcomes["smooth-igw"].trace
    return chart(
        "The density of $P$",
        Axis(0, 1, "asking price"),
        Axis(0, top, unit="density"),
        _other_policy(run, top),
        *(
            line(prices, now(len(prices) * o.trace.p), **RULE_LOOKS[n])
            for n, o in run.outcomes.items()
        ),
        points(
            now(prices[smooth.p.argmax(axis=1)]),
            now(len(prices) * smooth.p.max(axis=1)),
            tone=RULE_TONES["smooth-igw"],
        ),
        hint=say(
            "SmoothIGW's spike, or atom, is {atom:%} of $P$ on one asking price.",
            atom=now(_atom(run)),
        ),
        height=HEIGHT,
    )


def _takings(run: Playback) -> Node:
    """Chart the true and predicted loss at each asking price."""
    prices, trace, now = run.picture["prices"], run.watched.trace, run.frames.of
    return chart(
        "The ⟦loss⟧ at each asking price",
        Axis(0, 1, "asking price"),
        LOSSES,
        line(prices, run.picture["truth"], tone="f", name="the truth $f$"),
        line(prices, now(trace.f_hat), tone="fhat", dash="dash", name="$f̂$"),
        points(
            now(prices[trace.action]), now(trace.loss), shape="cross", name="the ⟦loss⟧ just seen"
        ),
        hint="The ⟦loss is 1 less|reward is⟧ the takings.",
        height=LOW,
    )


def _estimates(run: Playback) -> dict[str, Array]:
    """Return each log's estimate of the other policy's mean loss, at each frame."""
    return {name: o.measures["by_density"].mean / o.t for name, o in run.outcomes.items()}


def _offline(run: Playback) -> Node:
    """Chart those estimates against the true value."""
    t, truth, estimates = run.frames.grid, float(run.picture["target_loss"]), _estimates(run)
    return chart(
        "Judging the other policy from a log",
        Axis(0, t[-1], "round"),
        fitted(*estimates.values(), [1.3 * truth], title="estimated ⟦loss⟧ a round", unit="loss"),
        rule(
            y=truth, tone="f", width=7, opacity=0.35, name="its true ⟦loss⟧", reading=shown(truth)
        ),
        *(line(t, y, until=run.round, **RULE_LOOKS[name]) for name, y in estimates.items()),
        hint="⟦Logged losses|1 less the logged shortfalls⟧, reweighted by density; mean of the "
        "runs.",
        height=HEIGHT,
    )


def _continuum_words(run: Playback) -> Rich:
    """Compare the two logs' estimates with the truth."""
    estimates, now = _estimates(run), run.frames.of
    return say(
        "A policy that was never played truly ⟦loses⟧ **{truth}** a round. By round {round:int}, "
        "CappedIGW's log says **{capped}** and SmoothIGW's says **{smooth}**. Only the first can "
        "be trusted for every policy: SmoothIGW's atom, its lump on one asking price, has no "
        "[[density]].",
        truth=shown(run.picture["target_loss"]),
        round=run.round,
        capped=shown(now(estimates["capped-igw"])),
        smooth=shown(now(estimates["smooth-igw"])),
    )


CONTINUUM = Exhibit(
    subject="any asking price",
    question="Can you learn an asking price, and reuse the log?",
    pictures=lambda run: [_densities(run), _offline(run), regret_chart(run, "Smoothed regret")],
    more=lambda run: [_takings(run)],
    game=lambda run: {"spread": round(run.knobs["h"] * len(run.picture["prices"]))},
    sentence=_continuum_words,
    knob="target",
    presets={
        "The atom spoils SmoothIGW's log": {},
        "A policy far from the atom": {"target": 0.15},
    },
    frames=50,
    aside="[[Smoothed regret]] is against the best policy spread over a width $h$, so it can be "
    "negative.",
    notes=(
        "You name an asking price between 0 and 1, and a random buyer takes it or leaves it. "
        "Afterwards you ask of the log: what would another [[policy]] have ⟦lost⟧? [[Importance "
        "weighting]] tells you. Multiply each logged ⟦loss|shortfall, 1 − reward,⟧ by that "
        "policy's density at your asking price, divide by the density that was played, and "
        "average⟦|: that is its shortfall⟧.",
        "SmoothIGW plays its favourite far more often than its density says, so the estimate "
        "counts those rounds too heavily wherever the other policy covers that asking price.",
    ),
    papers=("smooth_igw", "capped_igw"),
)


def _supports(run: Playback, name: str) -> list[str]:
    """Return, for each frame, how many actions an algorithm's P covers."""
    return [counted(int(n), "action") for n in (run.outcomes[name].trace.p > 0).sum(axis=1)]


def _cloud(run: Playback, name: str) -> Node:
    """Draw the actions by two of their features, with P on the likeliest."""
    trace, now, side = run.outcomes[name].trace, run.frames.of, Axis(-1.1, 1.1, hidden=True)
    x, y = run.picture["features"][:, 1:3].T
    heaviest = np.argpartition(-trace.p, _HEAVIEST, axis=1)[:, :_HEAVIEST]
    mass, best = np.take_along_axis(trace.p, heaviest, axis=1), trace.truth.argmin(axis=1)
    everywhere = bool((trace.p > 0).all())
    return chart(
        say("{rule}: $P$ on {support}", rule=RULE_NAMES[name], support=now(_supports(run, name))),
        side,
        side,
        points(x[:_DOTS], y[:_DOTS], size=2.4, tone="p" if everywhere else "muted", opacity=0.45),
        points(
            now(x[heaviest]), now(y[heaviest]), size=now(18 * np.sqrt(mass)), tone="p", name="$P$"
        ),
        points(now(x[best]), now(y[best]), shape="diamond", tone="f", name="best"),
        points(now(x[trace.action]), now(y[trace.action]), shape="cross", name="played"),
        hint=say("Dots: {count:int} actions, placed by two features.", count=min(len(x), _DOTS)),
        height=HEIGHT,
        square=True,
        data={
            "action, of the twelve likeliest": now(heaviest + 1),
            "feature 1": now(x[heaviest]),
            "feature 2": now(y[heaviest]),
            "chance": now(mass),
        },
    )


def _finals(run: Playback) -> dict[str, Array]:
    """Return each algorithm's final regret with few actions and with many."""
    return {name: run.picture[f"sweep_{name}"].mean(axis=1) for name in run.outcomes}


def _growth(run: Playback) -> Node:
    """Chart those final regrets."""
    title = "Final regret as $K$ grows"
    if not run.finished:
        return pending_chart(title, HEIGHT)
    finals = _finals(run)
    return chart(
        title,
        categories([f"{k:,.0f}" for k in run.picture["sweep"]], "actions, $K$"),
        fitted(*finals.values(), unit="final pseudo-regret"),
        *paired_bars(finals),
        hint=say("With $d = {d}$ features in both.", d=run.knobs["d"]),
        height=HEIGHT,
    )


def _embedded_words(run: Playback) -> Rich:
    """Say how each algorithm's regret grows with the number of actions."""
    finals = _finals(run)
    spanner, square, (few, many) = finals["spanner-igw"], finals["squarecb"], run.picture["sweep"]
    return say(
        "This round SpannerIGW spreads $P$ over **{support}**, and SquareCB over "
        "**{everything}**. Going from {few:int} actions to {many:int} takes SpannerIGW's final "
        "regret from {spanner_few} to {spanner_many}, and SquareCB's from {square_few} to "
        "{square_many}.",
        support=run.frames.of(_supports(run, "spanner-igw")),
        everything=run.frames.of(_supports(run, "squarecb")),
        few=few,
        many=many,
        spanner_few=spanner[0],
        spanner_many=spanner[1],
        square_few=square[0],
        square_many=square[1],
    )


EMBEDDED = Exhibit(
    subject="thousands of actions",
    question="Must you try thousands of actions?",
    pictures=lambda run: [
        *(_cloud(run, name) for name in run.outcomes),
        _growth(run),
        regret_chart(run),
    ],
    weights=(1, 1, 0.9, 1.2),
    sentence=_embedded_words,
    knob="d",
    presets={
        "Two thousand actions, four features": {},
        "With eight features it still beats SquareCB": {"d": 8},
        "More actions cost SpannerIGW little": {"actions": 5000},
    },
    frames=50,
    aside="Each rule keeps the one $γ$ that its own bound asks for.",
    notes=(
        "Each of the $K$ actions is described by $d$ numbers, its features, and its ⟦loss⟧ is "
        "linear in them. A small network reads the [[context]] and predicts the $d$ weights. "
        "Learning about a few well-spread actions then teaches the oracle about all the rest.",
    ),
    papers=("spanner_igw",),
)
