"""Every exercise can be solved with its control, and its words agree with the solver."""

import itertools

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from screens import distinct

from dec_demo import Game, best_reply, objective, rules, solve, threats
from dec_demo.analysis import classify
from dec_demo.inputs.vectors import InputError
from dec_demo.kit.page import View
from dec_demo.kit.validate import Surroundings, validate
from dec_demo.views.exercises.controls import written
from dec_demo.views.exercises.tasks import EXERCISES, fresh_seed, mark, problem
from dec_demo.views.keys import SEEDS

SLOW = {"half", "blind", "epsilon", "thompson", "twice", "pace", "repeat", "samples"}
PIXELS = 170  # the height of a bar chart's plot
every = pytest.mark.parametrize("key", EXERCISES)


def problems(key, count=40):
    return distinct(problem(key, seed) for seed in range(count // 4 if key in SLOW else count))


def of_kind(kind):
    return [key for key in EXERCISES if problem(key, 1).control.kind == kind]


def slots(words, names):
    """The numbers in a sentence's slots, by name."""
    found = [words.values[name] for name in names.split()]
    return found if len(found) > 1 else found[0]


def given(posed):
    return [np.asarray(mark.props["values"]) for mark in posed.given.props["marks"]]


def test_every_sandbox_page_has_exercises():
    pages = "game price bandit order errors infinite graphs build lab regret"
    assert {exercise.page for exercise in EXERCISES.values()} >= set(pages.split())


@every
def test_the_solution_passes_and_the_start_gets_a_reply(key):
    for posed in problems(key):
        assert posed.check(posed.control.solution).right
        wrong = posed.check(posed.control.start)
        assert not wrong.right
        assert wrong.pictures


@every
def test_it_is_drawn_under_any_key_and_marked_from_text_without_a_page(key):
    posed = problem(key, 5)
    control = posed.control
    assert (
        validate(View([posed.given, control.draw("own", control.start)]), Surroundings({"own"}))
        == []
    )
    assert mark(key, 5, written(control.solution)).right
    assert not mark(key, 5, control.start).right
    assert len(posed.working) >= 3
    for junk in ("banana", [[[]]], {}, None, "nan"):
        with pytest.raises(InputError):
            mark(key, 5, junk)


@every
def test_new_numbers_are_new(key):
    def numbers(posed):
        return repr(
            (
                posed.task,
                posed.working,
                posed.control.start,
                [dict(m.props) for m in posed.given.props["marks"]],
            )
        )

    for seed in (0, 1, 2, SEEDS - 1):
        assert numbers(problem(key, seed)) != numbers(problem(key, fresh_seed(key, seed)))


def test_a_seed_keeps_its_numbers():
    assert problem("par", 1).game == Game([0.4, 0.3], 5, bounds=[0, 1])


@pytest.mark.parametrize("key", of_kind("mix"))
def test_dragging_one_bar_at_a_time_by_whole_pixels_gets_there(key):
    for posed in problems(key, 20):
        p, wanted = np.array(posed.control.start), posed.control.solution
        for a in [*range(len(p))] * 3:
            height = round(wanted[a] * PIXELS) / PIXELS
            others = np.where(np.arange(len(p)) == a, 0, p if p.sum() > p[a] else 1)
            p = others / others.sum() * (1 - height)
            p[a] = height
        assert posed.check(p.tolist()).right


@pytest.mark.parametrize("key", of_kind("losses") + of_kind("dial"))
def test_the_solution_is_on_a_stop_of_its_control(key):
    for move in (posed.control for posed in problems(key)):
        stops = move.stops or [step / 100 for step in range(101)]
        assert set(np.atleast_1d(move.solution)) <= set(stops)


@pytest.mark.parametrize("key", [key for key in of_kind("mix") if problem(key, 1).game])
def test_neither_a_pure_nor_an_even_mix_passes(key):
    for posed in problems(key, 12):
        k = posed.game.k
        assert not any(posed.check(list(p)).right for p in [*np.eye(k), np.full(k, 1 / k)])


@pytest.mark.parametrize("key", of_kind("number"))
def test_a_number_that_is_a_tenth_out_fails(key):
    for posed in problems(key, 12):
        assert not any(posed.check(posed.control.solution * by).right for by in (0.9, 1.1))


@pytest.mark.parametrize("key", ["par", "level", "round", "context", "prior"])
def test_the_working_of_inverse_gap_weighting_gives_the_solvers_p(key):
    for posed in problems(key):
        (line,) = (line for line in posed.working if "offsets" in getattr(line, "values", ()))
        offsets, shift = slots(line, "offsets shift")
        assert 1 / (shift + offsets) == pytest.approx(solve(posed.game).p, abs=1e-6)


@pytest.mark.parametrize("key", ["value", "linear"])
def test_the_worked_value_is_the_solvers(key):
    for posed in problems(key):
        assert slots(posed.working[-1], "dec") == pytest.approx(solve(posed.game).value, rel=1e-5)


def test_the_worked_lie_is_the_parabolas_peak():
    for posed in problems("lie"):
        p, gamma = given(posed)[0], slots(posed.task, "price")
        q = np.eye(3)["ABC".index(slots(posed.task, "name"))]
        assert slots(posed.working[1], "lies").off == pytest.approx((p - q) / (2 * gamma * p))


def test_a_shown_move_is_worked_by_the_objective():
    for posed in problems("first"):
        f_hat, f = given(posed)
        q = np.eye(3)["ABC".index(slots(posed.task, "name"))]
        totals = objective(Game(f_hat, slots(posed.task, "price")), np.eye(3), q, f).total
        assert slots(posed.working[0], "totals") == pytest.approx(totals)
        assert "ABC"[totals.argmin()] == slots(posed.working[1], "name") != "ABC"[f.argmin()]
        assert totals.argmin() == abs(f - f_hat).argmax()


def test_the_worked_price_gives_the_wanted_chance():
    for posed in problems("trust"):
        game = Game(given(posed)[0], slots(posed.working[-1], "best"))
        assert solve(game).p.max() == pytest.approx(slots(posed.task, "share"))


def least_bound(k, rounds, reg):
    def bound(log):
        return rounds * (k - 1) / (4 * np.exp(log)) + np.exp(log) * reg

    found = minimize_scalar(bound, (0, 5))
    return np.exp(found.x), found.fun


def test_the_worked_bounds_match_a_search():
    for posed in problems("tune", 12):
        rounds, k, reg = slots(posed.task, "rounds k reg")
        worked = slots(posed.working[1], "best"), slots(posed.working[2], "least")
        assert worked == pytest.approx(least_bound(k, rounds, reg), rel=1e-5)
    for posed in problems("horizon", 12):
        (k, reg, mean), rounds = slots(posed.task, "k reg mean"), slots(posed.working[1], "best")
        assert least_bound(k, rounds, reg)[1] / rounds == pytest.approx(mean)
    for posed in problems("exponent"):
        alpha, growth, power = slots(posed.working[1], "a growth power")
        assert power == pytest.approx((1 - growth) / (1 + alpha))


def test_the_worked_tau_minimises_expectile_loss_at_the_safe_loss():
    for posed in problems("risk", 12):
        (safe, chance), tau = slots(posed.task, "safe chance"), slots(posed.working[-1], "best")
        e = np.linspace(0, 1, 1001)
        loss = tau * chance * (1 - e) ** 2 + (1 - tau) * (1 - chance) * e**2
        assert e[loss.argmin()] == pytest.approx(safe)


def test_small_losses_make_minnie_greedier():
    for posed in problems("small", 12):
        assert solve(posed.game).p.max() > slots(posed.working[0], "p").max()


def test_the_worked_budget_and_models_match_the_solver():
    for posed in problems("budget", 12):
        game, (difference, roots) = posed.game, slots(posed.working[1], "difference roots")
        p = solve(game).p
        assert np.ptp(roots) == pytest.approx(difference, rel=1e-4)
        assert threats(game, p) == pytest.approx(p @ game.f_hat - game.f_hat + game.epsilon * roots)
    for posed in problems("models", 12):
        top, bottom, chance = slots(posed.working[2], "top bottom chance")
        assert top / bottom == pytest.approx(chance, rel=1e-5)


def test_only_one_spread_passes():
    for posed in problems("spread", 3):
        assert [m for m in posed.control.stops if posed.check(m).right] == [posed.control.solution]


def test_the_two_attacks_on_epsilon_greedy():
    for posed in problems("epsilon"):
        (k, gamma), u = slots(posed.task, "k price"), slots(posed.working[2], "share")
        near = (k - 2) * u + (1 / u - 1) / (4 * gamma)
        wide = (k - 1) * u + (1 / (1 - (k - 1) * u) - 1) / (4 * gamma)
        assert max(near, wide) == pytest.approx(slots(posed.working[3], "least"))
    for posed in problems("attack"):
        (epsilon, gamma), f_hat = slots(posed.task, "chance price"), posed.control.solution
        p = rules.epsilon_greedy(f_hat, epsilon)
        earned = slots(posed.working[1], "added") + p @ f_hat - f_hat[1]
        assert earned == pytest.approx(best_reply(Game(f_hat, gamma), p).value)


def test_the_conditions_of_a_task_are_enforced():
    trap, outside = problem("trap", 1), problem("outside", 1)
    assert not trap.check(
        [0 if loss > min(trap.control.start) else 1 for loss in trap.control.start]
    ).right
    assert not outside.check([1, 1]).right
    models = np.array(given(outside))
    assert not outside.check(models.mean(axis=0).tolist()).right
    assert outside.check([models[1, 0], models[0, 1]]).right
    blind = problem("blind", 1)
    assert not blind.check((1 - np.eye(len(blind.control.start))).tolist()).right


def test_any_graph_with_the_right_slope_passes():
    posed = next(posed for posed in problems("half") if len(posed.control.start) == 3)
    f_hat = given(posed)[0]
    tied = np.ix_(f_hat == f_hat.min(), f_hat == f_hat.min())
    graphs = np.array(list(itertools.product((0.0, 1.0), repeat=9))).reshape(-1, 3, 3)
    graphs = np.random.default_rng(0).permutation(graphs)
    costly_look = np.array([not classify(g).unseen and not g[tied].any(0).all() for g in graphs])
    assert all(posed.check(graph.tolist()).right for graph in graphs[costly_look][:10])
    assert not any(posed.check(graph.tolist()).right for graph in graphs[~costly_look][:10])


def test_a_near_miss_does_not_read_as_the_goal():
    posed = problem("par", 1)
    goal = slots(posed.task, "goal")
    edge = brentq(
        lambda p: best_reply(posed.game, [p, 1 - p]).value - goal, 0.05, solve(posed.game).p[0]
    )
    verdict = posed.check([edge - 1e-5, 1 - edge + 1e-5])
    assert not verdict.right
    assert slots(verdict.words, "value").values == {"side": "over", "goal": goal}
