"""A new race's first rounds are drawn first, and are the very rounds of the whole race."""

import base64
import json

import pytest
from screens import drawn, find, parts
from walks import shorten_example_files

from dec_demo.bandit import SCENARIOS, race_bernoulli
from dec_demo.kit import work
from dec_demo.kit.work import FIRST_ROUNDS
from dec_demo.session.respond import answer
from dec_demo.simulation.run import stopping_after
from dec_demo.tables import race_table, read_sheet
from dec_demo.views.data.examples import headlines
from dec_demo.worlds import cheating_code, race_worlds


@pytest.mark.parametrize("schedule", ["growing", "tuned"])
def test_a_race_that_stops_early_is_the_start_of_the_whole(schedule):
    race = ([0.3, 0.2, 0.1], ["dec", "thompson"], 400, 8, 1)
    whole = race_bernoulli(*race, schedule=schedule, frames=80)
    with stopping_after(50):
        start = race_bernoulli(*race, schedule=schedule, frames=80)
    for name, outcome in start.items():
        assert 40 < outcome.t[-1] <= 50
        assert outcome.regret.mean == pytest.approx(whole[name].regret.mean[: len(outcome.t)])


@pytest.mark.parametrize(
    ("slug", "link"),
    [("bandit", "seed=77&rounds=200&runs=5"), ("lab", "scenario=linear&seed=77&rounds=200&runs=3")],
)
def test_a_preview_comes_first_and_only_until_the_whole_is_known(slug, link, nothing_cached):
    def asked(preview):
        text = answer({"page": slug, "link": link, "preview": preview})
        assert any(part == "chart" for part in parts(drawn(text)[0]))
        screen = json.loads(text)
        return screen.get("partial", False), screen["grids"]["round"][-1]

    partial, last = asked(True)
    assert partial and last <= FIRST_ROUNDS
    assert asked(False) == asked(True) == (False, 200)


def test_watching_another_rival_of_a_whole_race_needs_no_second_try(nothing_cached, caplog):
    race = "rounds=100&runs=3&rivals=ucb"
    answer({"page": "bandit", "link": race})
    request = {"page": "bandit", "link": f"{race}&watch=ucb"}
    first = answer(request | {"preview": True})
    assert caplog.records == [] and json.loads(first)["partial"] is False
    assert repr(drawn(first)) == repr(drawn(answer(request)))


def test_a_fault_in_a_first_picture_is_logged_and_the_whole_is_sent(
    nothing_cached, caplog, monkeypatch
):
    monkeypatch.setattr(work, "_first_rounds", None)
    screen = json.loads(answer({"page": "bandit", "link": "rounds=99&runs=2", "preview": True}))
    assert (screen["notices"], screen["grids"]["round"][-1]) == ([], 99)
    assert caplog.messages == ["A first picture failed"]


def test_a_race_of_worlds_that_stops_early_is_the_start_of_the_whole():
    race = (cheating_code(4), ["e2d", "posterior", "ucb", "igw"], 120, 4, 1)
    whole = race_worlds(*race)
    with stopping_after(30):
        start = race_worlds(*race)
    for name, outcome in start.items():
        assert outcome.regret.mean == pytest.approx(whole[name].regret.mean[:30])


@pytest.mark.parametrize("link", ["show=arm", "show=code&arms=4", "show=own&race=1&rounds=100"])
def test_the_first_rounds_of_a_race_of_worlds_get_no_verdict(link, nothing_cached):
    def asked(gamma, preview):
        request = {"page": "worlds", "link": f"{link}&seed=77&gamma={gamma}", "preview": preview}
        text = answer(request)
        return json.loads(text).get("partial", False), "still running" in text

    assert asked(20, True) == (True, True)
    assert asked(20, False) == asked(20, True) == (False, False)
    # At a new price the rivals are whole already, and E2D alone is cut short.
    assert asked(30, True) == (True, True)


@pytest.mark.parametrize(
    ("slug", "link", "words"),
    [
        ("bandit", "rounds=100&runs=3", "On its way"),
        *(("lab", f"scenario={name}&rounds=100&runs=2", "still running") for name in SCENARIOS),
        ("worlds", "show=code&arms=4&chart=pulls", "still running"),
        ("worlds", "show=code&arms=4&chart=prices", "still running"),
        ("floor", "show=two&rounds=20", "Working out"),
        ("floor", "show=habits&who=ucb", "still running"),
        ("floor", "show=sandwich&arms=2", None),
        ("regret", "step=test&longest=800", "still running"),
        ("build", "family=formula&raced=1", "still running"),
        ("build", "example=plain&step=race&rivals=", "still running"),
        ("data", "show=file&example=table", "still running"),
        ("data", "show=file&example=labelled", "still running"),
    ],
)
def test_a_first_picture_has_every_chart_s_place_and_no_verdict(
    slug, link, words, nothing_cached, monkeypatch
):
    monkeypatch.setattr("dec_demo.views.build.workshop.race.ROUNDS", 100)
    shorten_example_files(monkeypatch)
    first, whole, again = (
        answer({"page": slug, "link": link, "preview": preview}) for preview in (True, False, True)
    )
    assert json.loads(first)["partial"] and not json.loads(first)["notices"]
    places = [[(c["name"], c["height"]) for c in find(s, type="chart")] for s in (first, whole)]
    assert places[0] == places[1]
    assert words is None or (words in first and words not in whole)
    assert not json.loads(again)["partial"]
    assert repr(drawn(again)) == repr(drawn(whole))  # A gap in the data is NaN.


@pytest.mark.parametrize("scenario", ["small-losses", "embedded"])
def test_a_first_picture_charts_no_final_regret(scenario, nothing_cached):
    screen = answer({"page": "lab", "link": f"scenario={scenario}", "preview": True})
    assert "On its way" in screen and "final pseudo-regret" not in screen


def test_a_race_that_keeps_only_its_last_round_stops_early_too():
    race = ([0.3, 0.2, 0.1], ["dec"], 400, 8, 1)
    with stopping_after(50) as cut:
        start = race_bernoulli(*race, frames=1)["dec"]
    assert cut == [400] and start.t.tolist() == [50]
    whole = race_bernoulli(*race, frames=400)["dec"]
    assert start.regret.mean[0] == pytest.approx(whole.regret.mean[49])


def test_a_simulated_example_file_is_whole_in_a_first_picture(nothing_cached):
    screen = answer({"page": "data", "link": "show=file&example=log", "preview": True})
    assert not json.loads(screen)["partial"] and "1,000 rows" in screen


@pytest.mark.parametrize(("rows", "cut"), [(FIRST_ROUNDS, False), (FIRST_ROUNDS + 1, True)])
def test_a_visitor_s_file_is_streamed_if_it_is_long_and_is_never_kept(rows, cut, nothing_cached):
    table = "\n".join(headlines().splitlines()[: rows + 1])
    file = {"tag": "a1", "name": "mine.csv", "data": base64.b64encode(table.encode()).decode()}
    link = "show=file&file=a1&more=better"
    screen = answer({"page": "data", "link": link, "file": file, "preview": True})
    assert json.loads(screen)["partial"] == ("still running" in screen) == cut
    assert not work._cache


def test_a_race_down_a_table_that_stops_early_is_the_start_of_the_whole():
    sheet = read_sheet("\n".join(headlines().splitlines()[:400]))
    whole = race_table(sheet, runs=3)
    with stopping_after(50) as cut:
        start = race_table(sheet, runs=3)
    assert cut == [399]
    for name, played in start.played.items():
        assert played.curve.tolist() == whole.played[name].curve[:50].tolist()
