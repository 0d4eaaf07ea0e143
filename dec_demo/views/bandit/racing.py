"""Algorithms race on the same draws: one run up close, beside many."""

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
from dec_demo.kit.work import offloaded, streamed
from dec_demo.views.bandit import runs
from dec_demo.views.bandit.keys import RIVALS, Bandit, problem_of
from dec_demo.views.bandit.settings import (
    FEW_ACTIONS,
    LOSS_AXIS,
    MODES,
    beside_the_bars,
    framed,
    price,
)
from dec_demo.views.panels.logs import log_offer
from dec_demo.views.panels.looks import introductions, label_of, rule_name, tones
from dec_demo.views.panels.pending import pending_chart
from dec_demo.views.panels.race import (
    SPEED,
    belief_chart,
    ledger_chart,
    p_chart,
    pays_less,
    pulls_chart,
    regret_chart,
    regret_verdict,
    round_frames,
    round_player,
)
from dec_demo.views.panels.rivals import Rivals, lineup
from dec_demo.views.panels.snippets import call_source, listed_algorithms

_DOTS = 40  # shared among the actions
_BINS = 40
_VERDICTS = (
    "**Nothing to learn.** Every action has the same true ⟦loss⟧, so no rule can have regret.",
    "**Early days.** A few noisy ⟦losses⟧ say little, so every rule is still guessing.",
    "**The greedy trap.** [[greedy|Greedy]] stops trying an action that started badly, so it "
    "never learns that it was wrong.",
    "**Exploring has paid.** IGW is ahead of [[greedy]].",
    "**Exploring is insurance,** and so far it has cost more than it has saved.",
    "**No clear winner.** Luck could explain the difference between IGW and [[greedy]].",
)


class Racing(Bandit):
    """The race's own keys."""

    runs = Integer(100, 1, 300)
    speed = SPEED
    rivals = Rivals(list(RIVALS[1:]))


def view(state: Racing) -> View:
    """Show one run of the watched algorithm, beside everyone's means over many runs."""
    entries = runs.race(state, lineup(["dec"], [*state.rivals, state.watch]), state.runs)
    outcomes, names = entries.results, state.names
    if state.watch not in outcomes:
        state = state.replace(watch="dec")
    watch, outcome = state.watch, outcomes[state.watch]
    frames = round_frames(outcome)
    other = "greedy" if watch == "dec" else "dec"
    compared = {name: outcomes[name] for name in (watch, other) if name in outcomes}
    whose = rule_name(watch)
    beliefs, race = _beliefs(state, frames, outcome), regret_chart(frames, outcomes, height=280)
    few = len(names) <= FEW_ACTIONS
    chances = p_chart(frames, outcome.trace, names, height=107 if few else 130)
    pulls = pulls_chart(frames, compared, names, tones(outcomes), height=107 if few else 130)
    body = [
        introductions(outcomes),
        entries.notes(),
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
    """Chart the truth, the watched run's predictions, and its latest losses."""
    k = len(state.losses)
    count = min(_DOTS // k, 10)
    offsets = np.linspace(-0.36, 0.36, count + 2)[1:-1] * 1.2
    # The replay must go as far as the race, which may be whole even in a first picture.
    replay = runs.watched(state, offloaded if outcome.t[-1] == state.rounds else streamed)
    latest = runs.latest_losses(replay, frames.grid, count)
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
    """Compare IGW with greedy in the opening race. In any other, say who leads."""
    if set(outcomes) != set(RIVALS):
        said = regret_verdict(outcomes, frames)
        return say("Round {round:int}. {said}", round=frames.of(frames.grid), said=said)
    dec, greedy, losses = outcomes["dec"], outcomes["greedy"], state.losses
    ahead = pays_less(dec, greedy)
    cases = [
        np.full_like(ahead, min(losses) == max(losses)),
        frames.grid <= 5 * len(losses),
        ahead & (greedy.mistaken > dec.mistaken + 0.2),
        ahead,
        pays_less(greedy, dec),
    ]
    verdict = np.select(cases, list(range(len(cases))), len(cases))
    return say(
        "{verdict} In round {round:int} greedy's favourite is a wrong action in <bad|{greedy:%}> "
        "of runs. With IGW, at $γ = {gamma}$, that is <p|{dec:%}>.",
        verdict=pick([say(words) for words in _VERDICTS], frames.of(verdict)),
        round=frames.of(frames.grid),
        greedy=frames.of(greedy.mistaken),
        gamma=frames.of(dec.trace.gamma),
        dec=frames.of(dec.mistaken),
    )


def _endings(outcomes: Mapping[str, Outcome], finished: bool) -> Node:
    """Chart how the final regret of each algorithm is spread over the runs."""
    title, height = "How the runs end", max(170, 50 + 26 * len(outcomes))
    if not finished:
        return pending_chart(title, height)
    scale = fitted(*(o.final_regret for o in outcomes.values()), title="total pseudo-regret")
    width = scale.high / _BINS
    clouds = []
    for place, (name, outcome) in enumerate(reversed(list(outcomes.items()))):
        bins, counts = np.unique((outcome.final_regret / width).round(), return_counts=True)
        size = 14 * np.sqrt(counts / counts.sum())
        tone = tones(outcomes)[name]
        clouds.append(points(bins * width, place, size=np.maximum(size, 2), tone=tone))
    return chart(
        title,
        replace(scale, low=-2 * width, high=scale.high + width),
        categories([label_of(name) for name in reversed(list(outcomes))]),
        *clouds,
        hint="A bigger dot holds more runs. A lucky run can look perfect: never judge by one.",
        height=height,
        data={
            "rule": [label_of(name) for name, o in outcomes.items() for _ in o.final_regret],
            "run": [n + 1 for o in outcomes.values() for n in range(len(o.final_regret))],
            "total pseudo-regret": np.concatenate([o.final_regret for o in outcomes.values()]),
        },
    )


def _snippet(state: Racing, outcomes: Mapping[str, Outcome], now: int) -> str:
    """Return Python that prints the mean regrets at the frame `now`."""
    keywords = runs.options(state) | {"runs": state.runs, "frames": state.rounds}
    listed = listed_algorithms(outcomes, problem_of(state.losses))
    return (
        "from dec_demo.bandit import race_bernoulli\n\n"
        f"race = {call_source('race_bernoulli', state.losses, listed, **keywords)}\n"
        f"now = {outcomes['dec'].t[now]} - 1  # rounds are stored from 0\n"
        "for name, outcome in race.items():\n"
        '    print(name, "mean regret", outcome.regret.mean[now])'
    )


SECTION = Section(MODES["race"], Racing, view)
