"""From a setting to an algorithm: its rate, its audit, its formula, its race and its files."""

import json
import pickle
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from dec_demo import Game, best_reply, rules, solve
from dec_demo.algorithms import agent
from dec_demo.analysis import audit
from dec_demo.bandit import race_bernoulli
from dec_demo.figures import save_pdf
from dec_demo.inputs.errors import InputError
from dec_demo.settings import (
    Setting,
    SettingPlayer,
    dec_curve,
    formula_rule,
    items,
    race_setting,
    read_setting,
    suggest,
    typed,
    write_setting,
)
from dec_demo.settings.atlas import EXAMPLES, VARIANTS, figures
from dec_demo.settings.oracle import LeastSquares
from dec_demo.settings.recipe import pose, written_out
from dec_demo.solver import threats
from dec_demo.solver.monitoring import polytope

ROOT = Path(__file__).parents[2]
NOISY, RISING, GAMMAS = items(3, [0.5, 1, 2]), [0.2, 0.5, 0.9], [10, 100, 1000]


def example(key):
    return pose(EXAMPLES[key].recipe)


def test_the_curve_finds_the_tie_that_the_centre_hides():
    prices = example("prices")
    curve = dec_curve(prices, [100, 1000, 10_000])
    assert curve.alpha == pytest.approx(0.5, abs=0.05) and curve.values[1] > 0.002942
    centre = [solve(prices.game([1 / 3] * 3, gamma)).value for gamma in (1000, 10_000)]
    assert centre[0] / centre[1] == pytest.approx(10, rel=0.1)
    for gamma, theta_hat, found in zip(curve.gammas, curve.theta_hat, curve.values, strict=True):
        assert solve(prices.game(theta_hat, gamma)).value == pytest.approx(found, rel=1e-6)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_quick_curve_finds_that_tie_in_any_order_of_the_unknowns(order):
    prices = example("prices")
    limits = prices.limits[0][:, order], prices.limits[1]
    shows = [rows[:, order] for rows in prices.shows]
    shuffled = prices.replace(losses=prices.losses[:, order], shows=shows, limits=limits)
    assert dec_curve(shuffled, [1000, 10_000], quick=True).alpha == pytest.approx(0.5, abs=0.05)


def test_seeded_results_do_not_depend_on_the_basis_that_an_svd_picks(monkeypatch):
    def results():
        prices = example("prices").replace()
        race = race_setting(prices, [0.5, 0.2, 0.3], ["thompson"], rounds=20, runs=2, seed=1)
        return [*dec_curve(prices, [10, 100], quick=True).values, *race["thompson"].regret.mean]

    usual, null_space = results(), polytope.null_space
    monkeypatch.setattr(polytope, "null_space", lambda matrix: -null_space(matrix)[:, ::-1])
    assert results() == pytest.approx(usual)


def test_the_curve_says_when_the_grid_runs_out_and_only_then():
    grid = dec_curve(items(8).bounded().lipschitz(), [3, 10, 100, 1000], quick=True)
    assert (grid.grid_runs_out, round(grid.alpha, 2)) == (100, 1) and "run out" in grid.note
    assert grid.alpha_before_grid < 0.6
    for other in (items(8).bounded().convex(), items(8).bounded(), example("prices")):
        assert dec_curve(other, GAMMAS, quick=True).grid_runs_out is None


def test_the_curve_of_a_hopeless_a_trivial_and_a_distant_setting():
    assert dec_curve(items(2).graph([[1, 0], [1, 0]])).alpha == 0
    assert dec_curve(items(3).bounded().monotone(), GAMMAS).alpha == np.inf
    far = dec_curve(items(2).limited(-np.eye(2), [-5, -5]), GAMMAS)
    assert far.values == pytest.approx([0.025, 0.0025, 0.00025]) and far.theta_hat.min() >= 5


def test_an_audit_in_a_setting_gives_the_ratio_at_one_prediction():
    report = audit(rules.igw, setting=NOISY, gammas=GAMMAS)
    assert report.ratio[0] > 2.07 / 0.11317 and "3 actions and 3 unknowns" in report.game_name
    for n, gamma in enumerate(GAMMAS):
        game = NOISY.game(report.theta_hat[n], gamma)
        worst = best_reply(game, rules.igw(game.f_hat, gamma)).value
        assert report.ratio[n] == pytest.approx(worst / solve(game).value)
    assert 0 <= report.theta_hat.min() <= report.theta_hat.max() <= 1


def test_the_solver_passes_its_own_audit_even_where_the_dec_is_zero():
    apples = example("apples")

    def best(f_hat, gamma):
        return solve(apples.game(f_hat[::-1], gamma)).p

    assert audit(best, setting=apples, gammas=[10, 100]).ratio == pytest.approx(1, abs=1e-4)


def test_published_rules_pass_in_the_games_that_they_were_made_for():
    small = audit(rules.fastcb, game=Game([0.5] * 3, 1, bounds=(0, 1), divergence="triangular"))
    assert small.ratio.max() < 2.1 and small.game_name == "3 actions, triangular error, f in [0, 1]"
    capped = audit(partial(rules.capped_igw, h=1 / 3), game=Game([0] * 6, 1, spread=2, p_max=0.5))
    assert capped.ratio == pytest.approx(1) and "Q at most 1/2" in capped._repr_html_()
    assert audit(rules.igw).game_name == "3 actions, squared error, free f"


@pytest.mark.parametrize(
    ("name", "power"), [("σ", 1), ("spread of it", 2), ("gap", -1), ("precision", -2)]
)
def test_the_formula_for_noise_is_found_whatever_the_trait_is_called(name, power):
    noise = np.array([0.5, 2, 1, 1.5, 0.8])
    traits = {"age": [3, 1, 4, 1, 5], name: noise**power}
    setting = Setting(np.eye(5), np.diag(1 / noise), traits=traits)
    guess, f_hat = suggest(setting), [0.3, 0.9, 0.1, 0.5, 0.5]
    assert guess.ratio == pytest.approx(1, abs=1e-4) and "age" not in guess.formula
    assert guess.rule(f_hat, 7) == pytest.approx(solve(setting.game(f_hat, 7)).p, abs=1e-5)
    assert formula_rule(setting, guess.formula)(f_hat, 7) == pytest.approx(guess.rule(f_hat, 7))


def test_formulas_come_from_the_games_and_not_from_names():
    assert suggest(items(4)).formula == "1 / (lambda + 4*gamma*gap)"
    misnamed = Setting(np.eye(3), np.eye(3) / 2, traits={"noise": [1, 2, 3]})
    assert suggest(misnamed).formula == "1 / (lambda + gamma*gap)"
    assert suggest(NOISY.replace(traits=None)) is None


def test_the_atlas_has_the_known_rates_and_capped_igw_solves_sets():
    slow = {"lipschitz", "revealing", "labels", "prices"}
    for key, entry in (*EXAMPLES.items(), *((None, variant) for variant in VARIANTS)):
        assert figures(entry).alpha == pytest.approx(0.5 if key in slow else 1, abs=0.05), key
    sets, f_hat = example("sets"), np.array([0.3, 0.4, 0.5, 0.6, 0.7])
    on_items = solve(sets.game(f_hat, 10)).p @ sets.losses
    assert on_items == pytest.approx(2 * rules.capped_igw(f_hat, 10, 0.4), abs=1e-4)


def test_fitted_dials_beat_their_neighbours():
    guess = suggest(items(3), "1 / (K + c*gamma*gap)", "rest")
    for c in (1, 2.5, 5):
        other = formula_rule(items(3), guess.formula, "rest", c=c)
        assert audit(other, setting=items(3), gammas=GAMMAS).ratio.max() > guess.ratio


@pytest.mark.parametrize("key", ["noise", "duels", "prices", "revealing"])
def test_the_ledger_holds_in_every_round_and_is_the_solvers(key):
    setting, theta = example(key), EXAMPLES[key].theta_hat
    race = race_setting(setting, theta, rounds=60, runs=3, seed=1)
    for outcome in race.values():
        trace = outcome.trace
        assert (trace.regret <= trace.worst + trace.fine + 1e-9).all() and trace.legal.all()
    trace = race["e2d"].trace
    for t in (5, 59):  # The trace holds θ̂ after each round's update.
        game = setting.game(trace.oracle["theta_hat"][t - 1], trace.gamma[t])
        assert trace.worst[t] == pytest.approx(solve(game).value, rel=1e-5, abs=1e-8)
        assert threats(game, trace.p[t]).max() == pytest.approx(trace.worst[t], abs=1e-8)


def test_a_truth_beyond_the_limits_has_no_guarantee_and_frames_change_nothing():
    bounded = items(2).bounded()
    assert not race_setting(bounded, [0.5, 3], ["e2d"], 20, 2)["e2d"].guaranteed.any()
    few, many = (
        race_setting(bounded, [0.2, 0.6], ["igw"], 80, 3, frames=n)["igw"] for n in (2, 80)
    )
    assert few.final_regret == pytest.approx(many.final_regret)


def test_e2d_learns_where_thompson_and_optimism_never_look():
    race = race_setting(example("labels"), [0.8, 0.2], rounds=1500, runs=10, ledger=False, frames=9)
    assert race["thompson"].pulls[2] == race["ucb"].pulls[2] == 0 < race["e2d"].pulls[2]
    assert race["e2d"].final_regret.mean() < race["thompson"].final_regret.mean() / 2


def test_the_oracle_is_least_squares_within_the_limits():
    oracle, rng = LeastSquares(items(3).monotone(), 1), np.random.default_rng(0)
    for t in range(6000):
        oracle.observe(np.array([t % 3]), np.array([[[0.6, 0.2, 0.9][t % 3] + rng.normal() / 10]]))
    assert oracle.theta_hat[0] == pytest.approx([0.4, 0.4, 0.9], abs=0.01)


class Leader:
    def __init__(self, problem, rng):
        self.sums, self.counts = np.zeros(problem.k), np.zeros(problem.k)

    def probabilities(self, context):
        means = np.where(self.counts < 30, self.counts - 1e6, self.sums / self.counts.clip(1))
        return np.arange(len(means)) == means.argmin()

    def update(self, feedback):
        self.sums[feedback.action] += feedback.loss
        self.counts[feedback.action] += 1


class Mine(SettingPlayer):
    setting = NOISY


def test_a_users_class_sees_the_noise_and_the_player_is_e2d():
    race = race_setting(NOISY, [0, 5, 5], ["e2d", Mine, Leader], rounds=150, runs=2)
    assert race["Leader"].pulls.tolist() == [90, 30, 30]
    trace = race["Leader"].trace
    assert 1.4 < trace.loss[trace.action == 2].std() < 2.6
    assert race["Mine"].final_regret == pytest.approx(race["e2d"].final_regret, rel=1e-4)
    assert race_bernoulli([0.3, 0.2, 0.1], [Mine], rounds=20, runs=1)["Mine"].t[-1] == 20
    with pytest.raises(ValueError, match="has 3 actions"):
        race_bernoulli([0.3, 0.2], [Mine])


def test_an_agent_takes_the_loss_or_asks_for_the_outcome():
    player = agent("e2d", setting=NOISY)
    for _ in range(200):
        action, _ = player.choose()
        player.learn(action, [3, 0, 3][action])
    assert pickle.loads(pickle.dumps(player)).choose()[0] == 1
    duellist = agent("e2d", setting=example("duels"))
    duellist.learn(1, 0.5, outcome=[0.2])
    with pytest.raises(ValueError, match="give its outcome"):
        duellist.learn(1, 0.5)


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_setting_survives_a_file_and_being_written_out(key):
    setting, theta_hat = example(key), np.array(EXAMPLES[key].theta_hat)
    file = read_setting(write_setting(setting, theta_hat, 20).encode())
    assert file.setting == setting and file.game == setting.game(theta_hat, 20)
    recipe, order = written_out(setting)
    again = solve(pose(recipe).game(theta_hat[order], 20))
    assert again.value == pytest.approx(solve(file.game).value, rel=1e-6)


def test_the_first_version_of_the_file_opens():
    file = read_setting((Path(__file__).parent / "fixtures" / "setting-v1.json").read_bytes())
    assert file.setting == NOISY.bounded(-9, 9) and file.theta.tolist() == [0.5, 0.5, 0.1]
    assert solve(file.game).value == pytest.approx(0.11317, rel=1e-4)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer"),
        ({"format": "dec-talk"}, "no setting"),
        ({"shows": None}, "shows"),
        ({"traits": [["a"]]}, "pairs"),
        ({"theta": [1]}, "theta must have 3"),
        ({"limit_names": 5}, "limit_names"),
        ({"names": ["A"]}, "names"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_bad_file_is_refused_by_name(change, words):
    with pytest.raises(InputError, match=words):
        read_setting(json.dumps(json.loads(write_setting(NOISY)) | change).encode())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x*y", "not linear"),
        ("x/0", "not linear"),
        ("x**2", "not linear"),
        ("print(x)", "not linear"),
        ("x.real", "not linear"),
        ("__import__('os')", "cannot be read"),
        ("0,5x", "with a point"),
        ("(" * 300 + "x" + ")" * 300, "cannot be read"),
        ("1e299*1e299*x", "too large"),
    ],
)
def test_typed_text_is_linear_or_refused(text, words):
    with pytest.raises(InputError, match=words):
        typed.parse_linear(text)


def test_typed_limits_chain_and_equalities_count_twice():
    limits = [limit for limit, _ in typed.parse_limits("0 ≤ 2x1 <= y; x1 + 1e-1y = 1")]
    a, constants = typed.as_rows(limits, ["x1", "y"])
    assert np.c_[a, constants].tolist() == [[-2, 0, 0], [2, -1, 0], [1, 0.1, -1], [-1, -0.1, 1]]


def test_figures_are_saved_as_pdf_at_the_size_asked_for(tmp_path):
    race = race_setting(NOISY, RISING, ["e2d", "igw"], 20, 3)
    results = solve(NOISY.game(RISING, 10)), dec_curve(NOISY, GAMMAS), audit(rules.igw), race
    for result, word in zip(results, ("DEC", "largest", "squared", "igw"), strict=True):
        save_pdf(result, tmp_path / "figure.pdf", (4, 3))
        (page,) = PdfReader(tmp_path / "figure.pdf").pages
        assert page.mediabox.upper_right == (288, 216) and word in page.extract_text()


def test_the_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = json.loads((ROOT / "docs/examples/your-own-setting.ipynb").read_bytes())["cells"]
    names = {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    assert read_setting((tmp_path / "clinic.json").read_bytes()).setting == names["clinic"]
    assert names["guess"].ratio < 1.03 and (tmp_path / "race.pdf").exists()
