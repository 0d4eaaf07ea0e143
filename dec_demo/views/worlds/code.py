"""The cheating code: code arms spell out the best arm, and only E2D will pay to read them."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from dec_demo.bandit import Outcome
from dec_demo.kit.charts import Axis, bars, categories, chart, fitted, line, points, rule
from dec_demo.kit.controls import choice, toggle
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Choice, Flag
from dec_demo.kit.state import Patch
from dec_demo.kit.work import eventually
from dec_demo.views.panels.class_race import (
    RIVALS,
    race,
    race_log,
    race_result,
    race_source,
    regrets,
)
from dec_demo.views.panels.logs import log_offer
from dec_demo.views.panels.looks import RULE_LOOKS, RULE_NAMES, RULE_TONES
from dec_demo.views.panels.pending import RUNNING, pending_chart
from dec_demo.views.worlds.shared import ENTRY, Raced, footing, picture_of, price, scene, source
from dec_demo.worlds import cheating_code
from dec_demo.worlds.dec import hellinger

ARMS = (4, 8, 16, 32, 64)
ROUNDS, LONG_ROUNDS, FEW_RUNS = 300, 1000, 12
PRICES = (1.0, 2.0, 3.0, 4.0, 6.0, 20.0, 100.0)
# Below this price, a lie about a best arm that is already known still pays Max: gap ¼ > γ·H².
CAUTIOUS = 0.25 / float(hellinger(np.array([0.5, 0.5]), np.array([0.25, 0.75])))
_HEIGHT = 280
_CHECKING = "◂ keeps checking"
_CHARTS = {"race": "Race", "pulls": "Who asks?", "arms": "More arms", "prices": "Every price"}
PREMISE = (
    "The hunt as a table, with a row for each hiding place. The diagonal is the good arm, and the "
    "last columns are the code arms."
)


class Code(Raced):
    arms = Choice("16", [str(arms) for arms in ARMS])
    noisy = Flag(False)
    chart = Choice("race", list(_CHARTS))


def view(state: Code) -> View:
    worlds = cheating_code(int(state.arms), state.noisy)
    picture = picture_of(worlds, state)
    result, verdict = _result(state)
    sizes = {str(arms): f"{arms} arms" for arms in ARMS}
    moved = {str(arms): {"world": min(6, arms), "action": arms + 2} for arms in ARMS}
    controls = [
        choice("arms", "Arms", sizes, also=moved, menu=True, hide_label=True),
        toggle("noisy", "Noisy code"),
        price(picture.frames, {CAUTIOUS: _CHECKING}),
    ]
    drawn = picture.map("A dot means “yes”.")
    switch = choice("chart", "Chart", _CHARTS, hide_label=True)
    body = [
        *scene(picture, PREMISE, controls, result, verdict, drawn, switch),
        *footing(
            picture,
            state,
            "Down any code arm's column, half of the worlds say yes, so each answer halves the "
            "class. A noisy code arm gives no clean answer: it ⟦loses⟧ half of the time for no, "
            "and ⟦always|never⟧ for yes.",
        ),
    ]
    python = source(f"cheating_code({state.arms}, noisy={state.noisy})", "race_worlds")
    python += race_source(state.gamma, ROUNDS, state.seed)
    log = race_log(worlds, state.gamma, ROUNDS, state.seed)
    return View(
        [*body, log_offer("E2D")], python=python if state.chart == "race" else None, files=log
    )


def _overdone(state: Code, ours: float) -> Rich:
    return say(
        "At $γ$ below {cautious}, Max can still afford to lie about an arm that E2D already knows "
        "is the best. So it **never stops checking**, and pays {ours}.",
        cautious=CAUTIOUS,
        ours=ours,
    )


def _result(state: Code) -> tuple[Node, Rich]:
    if state.chart == "race":
        worlds = cheating_code(int(state.arms), state.noisy)
        return race_result(worlds, state.gamma, ROUNDS, state.seed, partial(_verdict, state))
    # These show how races end, so their first rounds would mislead.
    title, draw = _SUMMARIES[state.chart]
    return eventually(partial(draw, state, title)) or (pending_chart(title, _HEIGHT), RUNNING)


def _verdict(state: Code, outcomes: Mapping[str, Outcome]) -> Rich:
    paid, asked = regrets(outcomes), outcomes["e2d"].pulls[int(state.arms) :].sum()
    if state.gamma < CAUTIOUS:
        return _overdone(state, paid["e2d"])
    return say(
        "E2D pulls code arms {asked} times, and pays **{ours}** in all. Thompson and UCB must "
        "test the arms one by one, and have paid **{theirs}** and **{ucb}** by round {rounds:int}.",
        asked=asked,
        ours=paid["e2d"],
        theirs=paid["posterior"],
        ucb=paid["ucb"],
        rounds=ROUNDS,
    )


def _pulls(state: Code, title: str) -> tuple[Node, Rich]:
    outcomes = race(cheating_code(int(state.arms), state.noisy), state.gamma, ROUNDS, state.seed)
    asked = {name: o.pulls[int(state.arms) :].sum() for name, o in outcomes.items()}
    drawn = chart(
        title,
        categories([RULE_NAMES[name] for name in asked], unit="algorithm"),
        fitted([*asked.values(), 1], unit="pulls"),
        bars([*asked.values()], tone=[RULE_TONES[n] for n in asked], name="pulls", legend=False),
        hint=say("Pulls of any code arm in {rounds:int} rounds, on average.", rounds=ROUNDS),
        height=_HEIGHT,
    )
    return drawn, say(
        "Thompson and UCB play only what is best in some world, so they **never** ask. The gap "
        "rule asks {stray} times by accident, since it gives every action a small chance. "
        "E2D asks {asked} times, on purpose.",
        stray=asked["igw"],
        asked=asked["e2d"],
    )


def _arms(state: Code, title: str) -> tuple[Node, Rich]:
    each = [
        regrets(
            race(
                cheating_code(arms, state.noisy),
                state.gamma,
                LONG_ROUNDS,
                state.seed,
                runs=FEW_RUNS,
            )
        )
        for arms in ARMS
    ]
    paid = {name: [row[name] for row in each] for name in ("e2d", *RIVALS)}
    drawn = chart(
        title,
        Axis(0, ARMS[-1], "arms", ticks=ARMS),
        fitted(*paid.values(), unit="total regret"),
        *(line(ARMS, y, **RULE_LOOKS[name] | {"reading": y[-1]}) for name, y in paid.items()),
        *(points(ARMS, y, size=3.5, tone=RULE_TONES[name]) for name, y in paid.items()),
        hint=say(
            "After {rounds:int} rounds; means of {runs:int} runs. UCB levels off only because "
            "the rounds run out.",
            rounds=LONG_ROUNDS,
            runs=FEW_RUNS,
        ),
        height=_HEIGHT,
    )
    ours, theirs = paid["e2d"], paid["posterior"]
    if state.gamma < CAUTIOUS:
        return drawn, _overdone(state, ours[-1])
    return drawn, say(
        "From 4 arms to 64, E2D's regret goes from {a} to **{b}**: doubling the arms adds just "
        "one code arm to read. Thompson's goes from {c} to **{d}**, since it has to try them all.",
        a=ours[0],
        b=ours[-1],
        c=theirs[0],
        d=theirs[-1],
    )


def _prices(state: Code, title: str) -> tuple[Node, Rich]:
    worlds = cheating_code(int(state.arms), state.noisy)
    each = [regrets(race(worlds, gamma, ROUNDS, state.seed)) for gamma in PRICES]
    ours, theirs = [row["e2d"] for row in each], each[0]["posterior"]
    drawn = chart(
        title,
        Axis(PRICES[0], PRICES[-1], "price $γ$", log=True),
        fitted(ours, [theirs], unit="total regret"),
        line(PRICES, ours, **RULE_LOOKS["e2d"]),
        points(PRICES, ours, size=3.5, tone="p"),
        line(PRICES, [theirs] * len(PRICES), **RULE_LOOKS["posterior"]),
        rule(x=CAUTIOUS, label=_CHECKING, tone="gamma", dash="dot"),
        hint=say("After {rounds:int} rounds.", rounds=ROUNDS),
        height=_HEIGHT,
    )
    return drawn, say(
        "Below $γ = {cautious}$, Max can afford to lie even about an arm that E2D knows is the "
        "best, so it never stops checking. It pays **{low}** at $γ = 1$, and **{high}** at "
        "$γ = 20$.",
        cautious=CAUTIOUS,
        low=ours[0],
        high=ours[PRICES.index(20)],
    )


_SUMMARIES: dict[str, tuple[str, Callable[[Code, str], tuple[Node, Rich]]]] = {
    "pulls": ("Who pulls the code arms?", _pulls),
    "arms": ("Regret against the number of arms", _arms),
    "prices": ("E2D's regret at each price", _prices),
}


def _preset(**scene: object) -> Patch:
    return ENTRY | dict.fromkeys(("arms", "noisy", "chart")) | scene


SECTION = Section(
    "The cheating code",
    Code,
    view,
    {
        "Four questions, and done": _preset(),
        "Only E2D asks on purpose": _preset(chart="pulls"),
        "Twice the arms, one more question": _preset(chart="arms"),
        "A noisy code still pays": _preset(noisy=True),
        "At a low price, it never stops checking": _preset(gamma=2),
    },
    ENTRY,
)
