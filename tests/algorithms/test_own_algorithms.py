"""A user's algorithm, in one outside file: in every race, on the pages, and as an agent."""

import csv
import io
import json
import pickle
import subprocess
import sys
import traceback
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from screens import find, problems, show, words

from dec_demo import rules, serve
from dec_demo.algorithms import AlgorithmError, Learner, agent, load, names, register
from dec_demo.bandit import Bernoulli, race_bernoulli, run_scenario, simulate
from dec_demo.cli import main
from dec_demo.settings import Setting, write_setting
from dec_demo.tables import race_table, read_sheet
from dec_demo.views.data import job
from dec_demo.worlds import cheating_code, informative_arm, race_worlds, solve_worlds, write_worlds

KL_UCB = Path(__file__).with_name("kl_ucb.py")
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
TRAP = [0.3, 0.2, 0.1]
EVEN = """
class {name}:
    def __init__(self, problem, rng): self.k, self.t = problem.k, 0
    def probabilities(self, context):
        self.t += 1
        {fault}
        return [1 / self.k] * self.k
    def update(self, feedback): pass
"""


@pytest.fixture
def leaderboard(capsys, tmp_path):
    def run(*entries, problem=None):
        file = tmp_path / "problem.json"
        file.write_text(problem or write_worlds(informative_arm()))
        assert (
            main(["race", str(file), *map(str, entries), "--rounds=40", "--runs=5", "--seed=2"])
            == 0
        )
        return {
            row["algorithm"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))
        }

    return run


def readings(screen):
    return {
        words(line["name"]): line["reading"]
        for line in find(screen, mark="line")
        if "reading" in line
    }


def test_kl_ucb_in_one_outside_file_plays_everywhere(monkeypatch, leaderboard):
    (kl_ucb,) = load(KL_UCB)
    monkeypatch.setattr(serve, "serve", lambda **options: None)
    assert main(["--algorithm", str(KL_UCB)]) == 0

    def its(screen):
        assert (problems(screen), screen.notices) == ([], [])
        assert "KLUCB" in [option["value"] for option in find(screen, type="picker")[0]["options"]]
        (reading,) = (value for name, value in readings(screen).items() if "KL-UCB" in name)
        return reading

    bandit = race_bernoulli(TRAP, [kl_ucb, "ucb"], 300, 6, 3)
    assert bandit["KLUCB"].regret.mean[-1] < bandit["ucb"].regret.mean[-1]
    assert its(show("bandit", "rounds=300&runs=6")) == pytest.approx(
        bandit["KLUCB"].regret.mean[-1]
    )
    assert its(show("worlds", "show=own&race=1&rounds=20")) > 0
    monkeypatch.setitem(job._RUNS, "test", 2)
    assert its(show("data")) > 0

    expected = race_worlds(informative_arm(), [kl_ucb], 40, 5, 2)["KLUCB"].final_regret
    row = leaderboard(KL_UCB, "e2d")["KLUCB"]
    assert float(row["mean_regret"]) == pytest.approx(expected.mean())
    assert float(row["standard_error"]) == pytest.approx(expected.std(ddof=1) / 5**0.5)

    player, pulls = agent("KLUCB", k=2), [0, 0]
    for _ in range(60):
        player = pickle.loads(pickle.dumps(player))
        action, _ = player.choose()
        player.learn(action, 1 - action)
        pulls[action] += 1
    assert pulls[1] > 55
    # A worker process of the server finds it too.
    code = "from dec_demo.algorithms import names; print(*names())"
    assert "KLUCB" in subprocess.check_output([sys.executable, "-c", code], text=True)


class Spy:
    """Plays at random, and keeps all that it is told."""

    made = ()

    def __init__(self, problem, rng):
        self.problem, self.first, self.told = problem, rng.random(), []
        self.p = rng.dirichlet(np.ones(problem.k))
        Spy.made = (*Spy.made, self)

    def probabilities(self, context):
        return self.p

    def update(self, feedback):
        self.told.append(feedback)


@pytest.fixture
def spies(monkeypatch):
    monkeypatch.setattr(Spy, "made", ())
    return lambda: Spy.made


def test_a_class_gets_its_own_run_and_never_the_truth(spies):
    trace = race_worlds(cheating_code(4), [Spy], 30, 3, seed=1, truth=2)["Spy"].trace
    first = spies()[0]
    assert (first.problem.k, first.problem.rounds, first.problem.truth) == (6, 30, None)
    assert first.problem.worlds.n == 4 and len({spy.first for spy in spies()}) == 3
    action, loss, chance, context, outcome = map(list, zip(*first.told, strict=True))
    assert (action, loss, set(context)) == (trace.action.tolist(), trace.loss.tolist(), {None})
    assert chance == pytest.approx(first.p[action])
    assert cheating_code(4).chances[2, action, outcome].min() > 0
    race_worlds(cheating_code(4), [Spy], 30, 1, seed=1, truth=2, first_run=2)
    assert spies()[3].told == spies()[2].told


def test_a_class_gets_the_context(spies):
    trace = run_scenario("linear", guests=[Spy], rounds=10, runs=2).outcomes["Spy"].trace
    assert np.array([told.context for told in spies()[0].told]) == pytest.approx(trace.context)


def test_a_rule_gets_the_usual_oracle_and_gamma_in_every_race():
    def mine(f_hat, gamma):
        assert f_hat.ndim == 1 and isinstance(gamma, float)
        return [Fraction(p) for p in rules.igw(f_hat, gamma)]

    for race in (
        race_bernoulli(TRAP, ["dec", mine], 30, 3),
        simulate(Bernoulli(TRAP), ["igw", mine], 30, 3),
        race_worlds(cheating_code(4), ["igw", mine], 30, 3),
    ):
        ours, theirs = race.values()
        assert theirs.final_regret == pytest.approx(ours.final_regret)
    played = race_table(read_sheet(b"a,b\n" + b"1,0\n0,3\n5,1\n" * 9), ["dec", mine], runs=3).played
    assert played["mine"].total == pytest.approx(played["dec"].total)


def test_a_users_function_is_not_replaced_by_the_built_in_of_its_name():
    def softmax(f_hat, gamma):
        return [1, 0, 0]

    assert race_bernoulli(TRAP, [softmax], 10, 1)["softmax"].pulls.tolist() == [10, 0, 0]
    with pytest.raises(ValueError, match="built-in"):
        register(softmax)


def faulty(answer):
    class Faulty(Spy):
        def probabilities(self, context):
            return answer() if len(self.told) == 6 else self.p

    return Faulty


def test_an_error_names_the_algorithm_and_the_round_and_keeps_its_traceback():
    with pytest.raises(
        AlgorithmError, match=r"'Faulty' failed in round 7: Zero.*line \d+"
    ) as caught:
        race_bernoulli(TRAP, ["dec", faulty(lambda: 1 / 0)], 20, 2)
    assert "1 / 0" in "".join(traceback.format_exception(caught.value))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "answer",
    [
        None,
        1,
        [0.5, 0.5],
        [1, 1, 1],
        [2, -1, 0],
        [np.nan, 0, 1],
        ["1", "0", "0"],
        [[1, 0, 0]],
        [1, [0], 0],
    ],
)
def test_anything_but_a_distribution_is_refused(answer):
    with pytest.raises(AlgorithmError, match="round 7: it did not return probabilities"):
        race_bernoulli(TRAP, [faulty(lambda: answer)], 20, 2)


def test_the_batched_form_plays_as_the_built_in_does():
    class Mine(Learner):
        def probabilities(self, turn):
            return rules.greedy(turn.f_hat)

    mine, ours = race_bernoulli(TRAP, [Mine, "greedy"], 50, 9).values()
    assert np.array_equal(mine.final_regret, ours.final_regret)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [(dict, "no `probabilities`"), (3, "a name, a class"), ("e2d", "needs a class of worlds")],
)
def test_what_cannot_play_says_why(entry, cause):
    with pytest.raises(ValueError, match=cause):
        race_bernoulli(TRAP, [entry], 5, 1)


def test_a_faulty_algorithm_leaves_a_note_and_the_rest_of_the_race():
    broken = faulty(lambda: 1 / 0)
    broken.label = "**<b>$"
    register(broken)
    assert "Faulty" in names()
    for slug, link in (("bandit", "rounds=20&runs=2&watch=Faulty"), ("worlds", "show=code&arms=4")):
        screen = show(slug, link)
        assert "**<b>$ failed in round 7" in words(find(screen, type="text", style="warn"))
        assert "IGW" in readings(screen) and problems(screen) == []
        templates = json.loads(screen.encode())["templates"].values()
        assert not any("<b>" in template["source"] for template in templates)


def test_a_folder_of_hand_ins_gets_a_row_each_whatever_they_do(leaderboard, tmp_path):
    folder = tmp_path / "hand-ins"
    folder.mkdir()
    faults = {
        "ann": "print('noise')",
        "=bob": "assert self.t < 3, 'oops'",
        "cy": "import os; os._exit(3)",
        "di": "import time; time.sleep(600)",
    }
    for name, fault in faults.items():
        (folder / f"{name}.py").write_text(EVEN.format(name="Mine", fault=fault))
    (folder / "numpy.py").write_text("def (")
    with (folder / "ann.py").open("a") as file:
        file.write("def second(f_hat, gamma): return [0, 0, 1]\ndef helper(x): pass")
    rows = leaderboard(folder, "uniform", "--time-limit=4")
    assert rows["ann.py: Mine"]["mean_regret"] == rows["uniform"]["mean_regret"]
    assert list(rows)[2] == "ann.py: second"
    notes = {name: row["note"] for name, row in rows.items() if not row["mean_regret"]}
    assert (
        notes.pop("'=bob.py: Mine") == "failed in round 3: AssertionError: oops (=bob.py, line 6)"
    )
    assert "status 3" in notes.pop("cy.py: Mine")
    assert "timed out" in notes.pop("di.py: Mine")
    assert "SyntaxError" in notes.pop("numpy.py") and not notes


def test_the_commands_take_a_setting_and_a_class(leaderboard, tmp_path, capsys):
    setting = Setting(np.eye(2), [[1, 0], [0, 1]])
    rows = leaderboard("igw", "exp3", problem=write_setting(setting, [0.2, 0.7], 10))
    assert float(rows["igw"]["mean_regret"]) > 0
    assert main(["solve", str(tmp_path / "problem.json")]) == 0
    assert json.loads(capsys.readouterr().out)["value"] == pytest.approx(1 / 40, abs=1e-6)
    assert main(["solve", str(EXAMPLES / "noisy-code.json"), "--gamma=3"]) == 0
    expected = solve_worlds(cheating_code(8, noisy=True), 3).value
    assert json.loads(capsys.readouterr().out)["value"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["race", "{class}", "thomson"], "none of"),
        (["race", "{class}", "missing.py"], "No such file"),
        (["race", "{class}", "ucb", "--rounds=0"], "rounds"),
        (["race", "{game}", "ucb"], "class of worlds or a setting"),
        (["--algorithm", "{game}"], "defines no algorithm"),
    ],
)
def test_bad_arguments_get_one_line(arguments, cause, tmp_path, capsys):
    (tmp_path / "game.json").write_text('{"f_hat": [0, 1], "gamma": 1}')
    files = {"class": EXAMPLES / "noisy-code.json", "game": tmp_path / "game.json"}
    assert main([argument.format_map(files) for argument in arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_assignments_targets_can_be_met_and_the_starter_does_not_meet_them():
    entries = [*load(EXAMPLES / "my_algorithm.py"), "thompson", "ids"]
    race = race_worlds(cheating_code(8, noisy=True), entries, runs=30, frames=1)
    starter, thompson, ids = (outcome.final_regret.mean() for outcome in race.values())
    assert ids < 2 / 3 * thompson < thompson < starter
