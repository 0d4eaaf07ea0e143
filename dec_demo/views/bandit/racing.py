"""Four rules race on the same draws: one run up close, beside many."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dec_demo.bandit import Outcome
from dec_demo.kit.bindings import Frames, bound, pick
from dec_demo.kit.charts import Drag, categories, chart, fitted, points
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, row, stack, strip, text
from dec_demo.kit.page import Section, View
from dec_demo.kit.params import Integer
from dec_demo.kit.work import streamed
from dec_demo.views.bandit import runs
from dec_demo.views.bandit.keys import Bandit
from dec_demo.views.bandit.settings import (
    FEW_ACTIONS,
    LOSS_AXIS,
    MODES,
    beside_the_bars,
    framed,
    price,
)
from dec_demo.views.panels.logs import log_offer
from dec_demo.views.panels.looks import (
    RULE_NAMES,
    RULE_TONES,
    introductions,
    rule_name,
)
from dec_demo.views.panels.pending import pending_chart
from dec_demo.views.panels.race import (
    SPEED,
    belief_chart,
    ledger_chart,
    p_chart,
    pulls_chart,
    regret_chart,
    round_frames,
    round_player,
)
from dec_demo.views.panels.snippets import call_source

_DOTS = 40  # shared among the actions
_BINS = 40
_VERDICTS = (
    "**Nothing to learn.** Every action has the same true ⟦loss⟧, so no rule can have regret.",
    "**Early days.** A few noisy ⟦losses⟧ say little, so every rule is still guessing.",
    "**The greedy trap.** [[greedy|Greedy]] stops trying an action that started badly, so it "
    "never learns that it was wrong.",
    "**Exploring has paid.** The DEC rule is ahead of [[greedy]].",
    "**Exploring is insurance,** and so far it has cost at least as much as it has saved.",
)


class Racing(Bandit):
    runs = Integer(100, 1, 300)
    speed = SPEED


def view(state: Racing) -> View:
    outcomes, watch, names = runs.race(state, state.runs), state.watch, state.names
    outcome = outcomes[watch]
    frames = round_frames(outcome)
    compared = {name: outcomes[name] for name in (watch, "dec" if watch == "greedy" else "greedy")}
    whose = rule_name(watch)
    beliefs, race = _beliefs(state, frames, outcome), regret_chart(frames, outcomes, height=280)
    few = len(names) <= FEW_ACTIONS
    chances = p_chart(frames, outcome.trace, names, height=107 if few else 130)
    pulls = pulls_chart(frames, compared, names, height=107 if few else 130)
    body = [
        introductions(outcomes),
        strip(round_player(frames), sticky=True),
        row(beliefs, stack(chances, pulls), race, weights=[1.15, 0.85, 1.5])
        if few
        else row(beliefs, race, weights=[1.6, 1]),
        text(_sentence(state, frames, outcomes), "live"),
        price(state),
        None if few else row(chances, pulls),
        row(
            ledger_chart(
                frames, outcome, title=say("The [[ledger]] of this run, for {rule}", rule=whose)
            ),
            _endings(outcomes, finished=outcome.t[-1] == state.rounds),
            weights=[2, 1.5],
        ),
        log_offer(whose),
    ]
    now = frames.index(state.round)
    return View(
        framed(state, "race", *body),
        runs.game_at(outcome.trace, now),
        _snippet(state, outcomes, now),
        files=runs.log(state),
    )


def _beliefs(state: Racing, frames: Frames, outcome: Outcome) -> Node:
    k = len(state.losses)
    count = min(_DOTS // k, 10)
    offsets = np.linspace(-0.36, 0.36, count + 2)[1:-1] * 1.2
    latest = runs.latest_losses(runs.watched(state, streamed), frames.grid, count)
    across = (np.arange(k)[:, None] + offsets).ravel()
    dots = frames.of(beside_the_bars(latest).reshape(len(latest), -1))
    return belief_chart(
        state.names,
        bound("losses"),
        frames.of(outcome.trace.f_hat.round(3)),
        points(across, dots, size=3.6, name="latest ⟦losses⟧"),
        edit=Drag("losses", low=0, high=1, costly=True),
        y=LOSS_AXIS,
        title="One run: $f̂$ chases the truth $f$",
        hint="Each pull ⟦loses⟧ 1 or 0. Drag the solid bars to set the chances.",
        height=280,
    )


def _sentence(state: Racing, frames: Frames, outcomes: Mapping[str, Outcome]) -> Rich:
    dec, greedy, losses = outcomes["dec"], outcomes["greedy"], state.losses
    ahead = dec.regret.mean < greedy.regret.mean
    cases = [
        np.full_like(ahead, min(losses) == max(losses)),
        frames.grid <= 5 * len(losses),
        ahead & (greedy.mistaken > dec.mistaken + 0.2),
        ahead,
    ]
    verdict = np.select(cases, list(range(len(cases))), len(cases))
    return say(
        "{verdict} In round {round:int} greedy's favourite is a wrong action in <bad|{greedy:%}> "
        "of runs. With the DEC rule, at $γ = {gamma}$, that is <p|{dec:%}>.",
        verdict=pick([say(words) for words in _VERDICTS], frames.of(verdict)),
        round=frames.of(frames.grid),
        greedy=frames.of(greedy.mistaken),
        gamma=frames.of(dec.trace.gamma),
        dec=frames.of(dec.mistaken),
    )


def _endings(outcomes: Mapping[str, Outcome], finished: bool) -> Node:
    title, height = "How the runs end", 170
    if not finished:
        return pending_chart(title, height)
    scale = fitted(*(o.final_regret for o in outcomes.values()), title="total pseudo-regret")
    width = scale.high / _BINS
    clouds = []
    for place, (name, outcome) in enumerate(reversed(list(outcomes.items()))):
        bins, counts = np.unique((outcome.final_regret / width).round(), return_counts=True)
        size = 14 * np.sqrt(counts / counts.sum())
        tone = RULE_TONES[name]
        clouds.append(points(bins * width, place, size=np.maximum(size, 2), tone=tone))
    return chart(
        title,
        replace(scale, low=-2 * width, high=scale.high + width),
        categories([RULE_NAMES[name] for name in reversed(list(outcomes))]),
        *clouds,
        hint="A bigger dot holds more runs. A lucky greedy run looks perfect: never judge by one.",
        height=height,
        data={
            "rule": [RULE_NAMES[name] for name, o in outcomes.items() for _ in o.final_regret],
            "run": [n + 1 for o in outcomes.values() for n in range(len(o.final_regret))],
            "total pseudo-regret": np.concatenate([o.final_regret for o in outcomes.values()]),
        },
    )


def _snippet(state: Racing, outcomes: Mapping[str, Outcome], now: int) -> str:
    keywords = runs.options(state) | {"runs": state.runs, "frames": state.rounds}
    return (
        "from dec_demo.bandit import race_bernoulli\n\n"
        f"race = {call_source('race_bernoulli', state.losses, list(outcomes), **keywords)}\n"
        f"now = {outcomes['dec'].t[now]} - 1  # rounds are stored from 0\n"
        "for name, outcome in race.items():\n"
        '    print(name, "mean regret", outcome.regret.mean[now])'
    )


SECTION = Section(MODES["race"], Racing, view)
