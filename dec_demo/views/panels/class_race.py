"""Races in a class of worlds: running them, and their picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dec_demo.bandit import Outcome
from dec_demo.kit.charts import Axis, band, chart, fitted, line
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, text
from dec_demo.kit.work import offloaded, streamed
from dec_demo.views.panels.logs import Files, log_file
from dec_demo.views.panels.looks import RULE_LOOKS, RULE_NAMES, RULE_TONES
from dec_demo.views.panels.pending import RUNNING
from dec_demo.worlds import Worlds, race_worlds

RIVALS = ("posterior", "ucb", "igw")
RUNS, MANY_RUNS = 20, 100
_FRAMES = 60

Verdict = Callable[[Mapping[str, Outcome]], Rich]


def race(
    worlds: Worlds,
    gamma: float,
    rounds: int,
    seed: int,
    rivals: Sequence[str] = RIVALS,
    run: Callable[..., dict[str, Outcome]] = offloaded,
    **options: Any,
) -> dict[str, Outcome]:
    """E2D and its rivals. They do not play by γ, so a new price replays E2D alone."""
    size = {"rounds": rounds, "runs": RUNS, "seed": seed, "frames": _FRAMES, **options}
    ours = run(race_worlds, worlds, ["e2d"], gamma=gamma, **size)
    return ours | run(race_worlds, worlds, list(rivals), **size)


def race_result(
    worlds: Worlds, gamma: float, rounds: int, seed: int, verdict: Verdict, runs: int = RUNS
) -> tuple[Node, Rich]:
    """A race's chart, whose first rounds may come early, and its verdict, which needs them all."""
    outcomes = race(worlds, gamma, rounds, seed, run=streamed, runs=runs)
    said = verdict(outcomes) if _finished(outcomes, rounds) else RUNNING
    return race_chart(outcomes, gamma, rounds), said


def _finished(outcomes: Mapping[str, Outcome], rounds: int) -> bool:
    return all(outcome.t[-1] == rounds for outcome in outcomes.values())


def race_log(worlds: Worlds, gamma: float, rounds: int, seed: int) -> Files:
    """E2D's log, for a view's `files`."""
    return log_file("e2d", (), race_worlds, worlds, ["e2d"], rounds, 1, seed, gamma=gamma)


def regrets(outcomes: Mapping[str, Outcome]) -> dict[str, float]:
    return {name: float(outcome.final_regret.mean()) for name, outcome in outcomes.items()}


def race_chart(
    outcomes: Mapping[str, Outcome], gamma: float, rounds: int, height: int = 280
) -> Node:
    bands, means, finished = [], [], _finished(outcomes, rounds)
    for name, outcome in outcomes.items():
        t, regret, spread = outcome.t, outcome.regret, f"{RULE_NAMES[name]}, middle half of runs"
        tone = RULE_TONES[name]
        bands.append(
            band(t, regret.p25, regret.p75, tone=tone, opacity=0.1, name=spread, legend=False)
        )
        look = RULE_LOOKS[name] | {"reading": regret.mean[-1]} if finished else RULE_LOOKS[name]
        means.append(line(t, regret.mean, **look))
    ends = [part for o in outcomes.values() for part in (o.regret.mean, o.regret.p75)]
    hint: Rich = say(
        "Means of {runs:int} runs, with the middle half shaded. E2D has $γ = {gamma}$.",
        runs=len(outcome.final_regret),
        gamma=gamma,
    )
    return chart(
        "The race: total [[regret]]. Lower is better.",
        Axis(0, rounds, "round"),
        fitted(*ends, unit="total regret"),
        *bands,
        *means,
        hint=hint,
        height=height,
    )


def who_races() -> Node:
    return text(
        "<p|**E2D**> is the lesson's recipe: it solves the game for these worlds each round, and "
        "plays its $P$. The <regret|**gap rule**> is only the lesson's formula for plain machines, "
        "[[inverse gap weighting]]. <good|**Thompson**> sampling draws a likely world, and plays "
        "its best action. **UCB** plays the best action of the rosiest plausible world. All four "
        "know the possible worlds, and weigh them by Bayes' rule.",
        "hint",
    )


def race_source(gamma: float, rounds: int, seed: int, runs: int = RUNS) -> str:
    """Python that prints the race's final regrets, for a class called `worlds`."""
    return (
        f"race = race_worlds(worlds, rounds={rounds}, runs={runs}, seed={seed}, gamma={gamma!r})\n"
        "for outcome in race.values():\n"
        "    print(outcome.name, outcome.final_regret.mean())"
    )
