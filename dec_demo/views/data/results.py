"""What a file gives, as a picture and a sentence, in its own units."""

from collections.abc import Sequence

import numpy as np

from dec_demo.kit.charts import Axis, Look, Mark, categories, chart, fitted, line, points, segments
from dec_demo.kit.markup import Rich, Text, counted, say
from dec_demo.kit.nodes import Node
from dec_demo.tables import Evaluation, FileRace, LogReplay
from dec_demo.tables.learners import FULL_INFORMATION
from dec_demo.views.panels.looks import RULE_LOOKS
from dec_demo.views.panels.pending import RUNNING

HEIGHT = 290
_LOOKS = RULE_LOOKS | {FULL_INFORMATION: Look(name="given every label", tone="good", dash="dash")}
_NO_BOUND = "No bound is claimed: real rows need not fit the oracle's model."


def _finished(race: FileRace) -> bool:
    return len(race.played["dec"].curve) == len(race.t)


def race_chart(race: FileRace) -> Node:
    unit = "total reward" if race.rewards else "total loss"
    unit = "right guesses" if FULL_INFORMATION in race.played else unit
    means = {name: played.curve.mean(axis=1) for name, played in race.played.items()}
    best = Look(name=say("always “{best}”", best=race.best), tone="ink", dash="dash", width=1.4)
    runs = len(race.played["dec"].total)
    hint = "{way} is better. Means of {runs:int} runs. " + _NO_BOUND
    t, lines = race.t[: len(means["dec"])], []
    for name, y in means.items():
        look = _LOOKS[name] | {"reading": y[-1]} if _finished(race) else _LOOKS[name]
        lines.append(line(t, y, **look))
    return chart(
        "The race on these very rows",
        Axis(0, race.rows, "row"),
        fitted(race.best_curve, *means.values(), title=unit),
        line(race.t, race.best_curve, **best | {"reading": race.best_curve[-1]}),
        *lines,
        hint=say(hint, way="Higher" if race.rewards else "Lower", runs=runs),
        height=HEIGHT,
        study=True,
    )


def race_sentence(race: FileRace) -> Rich:
    if not _finished(race):
        return RUNNING
    totals = {name: played.total.mean() for name, played in race.played.items()}
    if FULL_INFORMATION in totals:
        words = (
            "Told only whether it was right, the DEC rule gets **{dec:int} of {rows:int}** right, "
            "and greedy {greedy:int}. The same oracle gets {full:int} when it is given every label."
        )
        full = totals[FULL_INFORMATION]
        return say(words, dec=totals["dec"], rows=race.rows, greedy=totals["greedy"], full=full)
    words = "The DEC rule collects **{dec} of a possible {most}**, which is what always playing "
    if not race.rewards:
        words = "The DEC rule loses **{dec}, against {most}**, which is what always playing "
    words += "**{best}**, the best column in hindsight, gives. Playing at random gives {uniform}."
    if (totals["thompson"] > totals["dec"]) == race.rewards:
        words += (
            " Thompson does well, as no column tells of another: [see where it fails](./worlds)."
        )
    most = race.best_curve[-1]
    return say(words, dec=totals["dec"], most=most, best=race.best, uniform=totals["uniform"])


def verdicts_chart(
    verdicts: Sequence[Evaluation], title: Rich, unit: str, *marks: Mark, y: Axis | None = None
) -> Node:
    """Each policy's estimate in its interval. Those that the log cannot judge have no estimate."""
    x, judged = np.arange(len(verdicts)), np.array([v.can_judge for v in verdicts])
    low, high = np.array([verdict.interval for verdict in verdicts]).T
    snips = np.where(judged, [verdict.snips for verdict in verdicts], np.nan)
    names = [verdict.target for verdict in verdicts]
    sure = Look(tone="p", width=3, name="95% interval")
    unsure = Look(tone="muted", width=3, dash="dot", name="cannot judge")
    return chart(
        title,
        categories(names, "policy: uniform play, or always one action"),
        y or fitted(low, high, title=f"mean {unit}"),
        segments(x[judged], low[judged], x[judged], high[judged], **sure) if judged.any() else None,
        None
        if judged.all()
        else segments(x[~judged], low[~judged], x[~judged], high[~judged], **unsure),
        points(x, snips, size=6, tone="p", name="estimate (SNIPS)"),
        *marks,
        height=HEIGHT,
        data={
            "policy": names,
            "can judge": ["yes" if able else "no" for able in judged],
            f"SNIPS, mean {unit}": snips,
            f"IPS, mean {unit}": np.where(judged, [v.ips for v in verdicts], np.nan),
            "interval, low": low,
            "interval, high": high,
            "effective rows": [verdict.effective_rows for verdict in verdicts],
        },
    )


def log_sentence(verdict: Evaluation, replay: LogReplay | None) -> Text:
    policy = say("uniform play" if verdict.target == "uniform" else "always {a}", a=verdict.target)
    low, high = verdict.interval
    if not verdict.can_judge:
        words = (
            "**This log cannot judge {policy}.** Its logger could not have played much of what "
            "that plays, so all it shows is a mean from {low:down} to {high:up}."
        )
        return say(words, policy=policy, low=low, high=high)
    words = (
        "The logger averaged {logged}. With **{policy}** expect **{snips}** (IPS: {ips}), from "
        "{low:down} to {high:up}: the log is worth {worth:int} of its {rows:int} rows. {learner}"
    )
    learner: Rich = ""
    if replay and replay.can_judge and replay.mean is not None:
        kept = counted(round(replay.kept.mean()), "row")
        learner = say(
            "Replayed, the DEC rule keeps {kept}, its first rounds, and averages {mean}.",
            kept=kept,
            mean=replay.mean,
        )
    elif replay:
        learner = "It keeps too few rows to judge a learner."
    numbers = {"snips": verdict.snips, "ips": verdict.ips, "worth": verdict.effective_rows}
    rest = {"logged": verdict.logged_mean, "rows": verdict.rows, "low": low, "high": high}
    return say(words, policy=policy, learner=learner, **numbers, **rest)
