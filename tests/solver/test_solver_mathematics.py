"""Every formula and number in docs/mathematics.md."""

import numpy as np
import pytest
from pytest import approx

from dec_demo import Game, best_reply, objective, reply_to, solve, solve_batch, threats
from dec_demo.divergences import DIVERGENCES
from dec_demo.solver import best_response, penalty

F_HAT = np.array([0.2, 0.5, 0.9])
REVEALING = [[0, 0, 0], [0, 0, 0], [1, 1, 1]]
UNOBSERVABLE = [[0, 0, 0], [0, 0, 0], [0, 0, 1]]


@pytest.fixture(params=range(4))
def draw(request):
    rng = np.random.default_rng(request.param)
    k = int(rng.integers(3, 9))
    return rng.random(k), 10 ** rng.uniform(0, 2), *rng.dirichlet(np.ones(k), 2)


def test_free_reply_and_threats(draw):
    f_hat, gamma, p, q = draw
    game = Game(f_hat, gamma)
    reply = reply_to(game, p, q)
    assert reply.f == approx(f_hat + (p - q) / (2 * gamma * p))
    assert reply.value == approx((p - q) @ f_hat + ((q - p) ** 2 / p).sum() / (4 * gamma))
    assert reply.value == approx(reply.regret - gamma * reply.error)
    assert reply.value <= best_reply(game, p).value
    assert threats(game, p) == approx(p @ f_hat - f_hat + (1 / p - 1) / (4 * gamma))
    assert p @ threats(game, p) == approx((game.k - 1) / (4 * gamma))


def test_inverse_gap_weighting_levels_the_threats(draw):
    f_hat, gamma, _, _ = draw
    game = Game(f_hat, gamma)
    solution = solve(game)
    level = 1 / solution.p - 4 * gamma * (f_hat - f_hat.min())
    assert level == approx(level[0])
    assert 1 <= level[0] <= game.k
    assert solution.value == approx((game.k - 1) / (4 * gamma))
    assert threats(game, solution.p) == approx(solution.value)
    assert solution.prior.weights == approx(solution.p)
    assert solution.prior.f == approx(reply_to(game, solution.p, np.eye(game.k)).f)


def test_rewards_taken_for_losses_give_the_same_value_but_the_wrong_p():
    right, wrong = solve(Game(F_HAT, 10)), solve(Game(1 - F_HAT, 10))
    assert wrong.value == approx(right.value)
    assert (right.p.argmax(), wrong.p.argmax()) == (F_HAT.argmin(), F_HAT.argmax())


def test_a_max_who_shows_his_move_gets_nothing(draw):
    f_hat, gamma, f, q = draw
    assert best_response(Game(f_hat, gamma), [1], [q], [f]).value <= 0


def test_best_response_is_batched_and_keeps_to_floor_and_cap():
    game = Game(F_HAT, 2, p_min=0.1, p_max=0.6)
    q, f = np.eye(3)[:2], [[0.1, 0.5, 0.9], [0.6, 0.3, 0.9]]
    weights = np.array([[1, 0], [0.05, 0.95]])
    response = best_response(game, weights, q, f)
    table = objective(game, np.eye(3), q[:, None], np.array(f)[:, None]).total
    assert response.payoffs == approx(weights @ table)
    assert response.p == approx(np.array([[0.6, 0.3, 0.1], [0.3, 0.6, 0.1]]))
    assert response.value == approx((response.p * response.payoffs).sum(-1))
    tied = best_response(Game([0, 0, 1], 1), [1], [[1, 0, 0]], [[0, 0, 1]])
    assert tied.p == approx([0.5, 0.5, 0])


def test_beat_par():
    game = Game([0.4, 0.5], 10, bounds=[0, 1])
    assert best_reply(game, [[1, 0], [0.5, 0.5]]).value == approx([0.425, 0.075])
    assert solve(game).value == approx(0.025)
    assert solve(game).p == approx([0.809, 0.191], abs=5e-4)


def test_bounds_lower_the_value():
    assert solve(Game(F_HAT, 10, bounds=[0, 1])).value == approx(0.042, abs=5e-5)


def test_an_unplayed_action_lets_a_free_max_run():
    reply = best_reply(Game([0.4, 0.5], 10), [1, 0])
    assert (reply.value, reply.regret) == (np.inf, np.inf)
    assert reply.f == approx([0.45, -np.inf])
    assert reply.error == approx(0.05**2)


def test_an_unseen_action_with_its_fair_share_is_still_a_threat():
    game = Game(F_HAT, 1, spread=2, graph=[[0, 1, 1]] * 3)
    reply = best_reply(game, [0.5, 0.25, 0.25])
    assert reply.value == np.inf
    assert reply.q == approx([0, 0.5, 0.5])


@pytest.mark.parametrize("name", DIVERGENCES)
def test_a_divergence_agrees_with_its_own_derivatives(name):
    entry, h = DIVERGENCES[name], 1e-6
    lie, rest = np.array([-0.3, -0.1, 0.2, 0.5]), (np.array(0.4), np.array(0.8))
    assert entry.error(0 * lie, *rest) == approx(0)
    for formula, derivative in ((entry.error, entry.slope), (entry.slope, entry.curvature)):
        change = (formula(lie + h, *rest) - formula(lie - h, *rest)) / (2 * h)
        assert change == approx(derivative(lie, *rest) + 0 * lie)
    assert entry.lie(entry.slope(lie, *rest), *rest) == approx(lie)


@pytest.mark.parametrize("name", [name for name in DIVERGENCES if DIVERGENCES[name].tangent])
def test_a_tangent_passes_through_its_point(name):
    entry, rest = DIVERGENCES[name], (np.array(0.4), np.array(0.8))
    x, depth = np.array([[-0.3], [0.0], [0.5]]), np.array([0.01, 0.3, 2])
    lie = entry.tangent(x, depth, *rest)
    assert (lie < np.minimum(x, 0)).all()
    assert entry.error(lie, *rest) + entry.slope(lie, *rest) * (x - lie) + depth == approx(0)


def test_replies_under_other_divergences(draw):
    f_hat, gamma, p, q = draw
    s, game = (p - q) / (gamma * p), Game(f_hat, gamma, divergence="expectile", tau=0.8)
    assert reply_to(game, p, q).f == approx(f_hat + s / np.where(s > 0, 1.6, 0.4))
    assert penalty(game, [f_hat + 1, f_hat - 1])[:, 0] == approx([0.8, 0.2])
    game = Game(f_hat, gamma, divergence="triangular", bounds=[0, 1])
    assert reply_to(game, p, q).f == approx(np.clip(2 * f_hat / np.sqrt(1 - s) - f_hat, 0, 1))
    assert penalty(game, q) == approx((q - f_hat) ** 2 / (q + f_hat))
    assert reply_to(game, p, q, gamma=1e-9).f == approx(1.0 * (p > q), abs=1e-3)


def test_triangular_error_scales_with_the_losses():
    game, scale = Game(F_HAT, 20, bounds=[0, 1], divergence="triangular"), np.array([1, 0.1, 1e-3])
    value = solve_batch(game, f_hat=scale[:, None] * [0.4, 0.6, 0.9]).value
    assert value == approx(scale * value[0], rel=1e-5)


def test_expectile_error_is_bounded_by_its_lighter_side(draw):
    f_hat, gamma, _, _ = draw
    tau, game = np.array([0.1, 0.5, 0.8]), Game(f_hat, gamma, divergence="expectile", tau=0.5)
    value = solve_batch(game, tau=tau).value
    assert (value <= (game.k - 1) / (4 * np.minimum(tau, 1 - tau) * gamma) + 1e-7).all()
    assert value[1] == approx((game.k - 1) / (2 * gamma))


@pytest.mark.parametrize("k", [8, 64, 4096])
def test_smoothing_tames_any_grid(k):
    h, gamma, f_hat = 1 / 4, 10, np.random.default_rng(k).random(k)
    game, limit = Game(f_hat, gamma, spread=k // 4), (1 / h - 1) / (4 * gamma)
    assert solve(game).value <= limit + 1e-12
    assert solve(game.replace(f_hat=0 * f_hat)).value == approx(limit)
    capped = solve(game.replace(p_max=4 / k))
    assert capped.value == approx(limit)
    beta = (f_hat - (4 / k / capped.p - 1) / (4 * gamma))[f_hat.argmax()]
    assert capped.p == approx(4 / k / (1 + 4 * gamma * np.maximum(f_hat - beta, 0)))


def test_a_smoothed_value_can_be_negative():
    assert solve(Game([0] + [1] * 7, 10, spread=2)).value == approx(-0.0988, abs=5e-5)


def test_linear_threats(draw):
    f_hat, gamma, p, _ = draw
    features = np.random.default_rng(0).normal(size=(len(p), 2))
    away, inverse = features - p @ features, np.linalg.inv(features.T * p @ features)
    expected = p @ f_hat - f_hat + (away @ inverse * away).sum(1) / (4 * gamma)
    assert threats(Game(f_hat, gamma, features=features), p) == approx(expected)


@pytest.mark.parametrize("k", [5, 20, 200])
def test_a_linear_game_follows_d_and_minimises_the_log_determinant(k):
    rng, gamma = np.random.default_rng(k), 10
    features, f_hat = np.c_[np.ones(k), rng.normal(size=(k, 2))], rng.random(k)
    solution = solve(Game(f_hat, gamma, features=np.c_[features, features.sum(1)]))
    assert solution.value == approx(2 / (4 * gamma))
    inverse = np.linalg.inv(features.T * solution.p @ features)
    gradient = f_hat - (features @ inverse * features).sum(1) / (4 * gamma)
    assert solution.p @ gradient == approx(gradient.min(), abs=1e-7)


def test_linear_threats_are_infinite_only_outside_the_span_that_is_played():
    game = Game([0, 0, 0], 1, features=[[1, 0], [2, 0], [0, 1]])
    assert threats(game, [1, 0, 0]) == approx([0, 0.25, np.inf])
    assert best_reply(game, [1, 0, 0]).f[2] == -np.inf


def test_graph_threats(draw):
    f_hat, gamma, p, _ = draw
    graph = np.random.default_rng(0).random((len(p), len(p)))
    reach = ((p - np.eye(len(p))) ** 2 / (graph.T @ p)).sum(1) / (4 * gamma)
    assert threats(Game(f_hat, gamma, graph=graph), p) == approx(p @ f_hat - f_hat + reach)


@pytest.mark.parametrize(
    ("graph", "values", "alpha"),
    [
        (np.eye(3), approx([4.72e-3, 4.72e-4, 4.72e-5], rel=2e-3), 1),
        (REVEALING, approx([5.49e-2, 1.73e-2, 5.48e-3], rel=2e-3), 0.5),
        (UNOBSERVABLE, approx([0.5025, 0.5002, 0.5000], abs=6e-5), 0),
    ],
)
def test_the_three_exponents(graph, values, alpha):
    game = Game([0.3, 0.3, 0.9], 1, bounds=[0, 1], graph=graph)
    value = solve_batch(game, gamma=[1e2, 1e3, 1e4]).value
    assert value == values
    assert np.log10(value[1] / value[2]) == approx(alpha, abs=0.01)


def test_a_cheap_revealing_action_hides_the_square_root():
    game = Game([0.3, 0.3, 0.3], 1, bounds=[0, 1], graph=REVEALING)
    value = solve_batch(game, gamma=[1e3, 1e4]).value
    assert np.log10(value[0] / value[1]) == approx(1, abs=0.01)


def test_an_unobservable_free_game_is_unbounded():
    solution = solve(Game(F_HAT, 10, graph=UNOBSERVABLE))
    assert (solution.status, solution.value, solution.prior) == ("unbounded", np.inf, None)


def test_constrained_values():
    flat = solve(Game([0.5] * 3, epsilon=0.1))
    assert flat.value == approx(0.141421, abs=1e-6)
    assert (flat.lower, flat.prior) == (None, None)
    assert set(flat.to_dict()) == {"value", "status", "p", "upper"}
    solutions = solve_batch(Game(F_HAT, epsilon=1), epsilon=[0.05, 0.1, 0.2])
    assert solutions.value == approx([0.019993, 0.070999, 0.210771], abs=1e-6)


def test_constrained_reply_spends_the_budget(draw):
    f_hat, _, p, _ = draw
    game = Game(f_hat, epsilon=0.1)
    assert threats(game, p) == approx(p @ f_hat - f_hat + 0.1 * np.sqrt(1 / p - 1))
    reply = best_reply(game, p)
    assert reply.error == approx(0.01)
    assert reply.value == approx(threats(game, p).max())
    assert best_reply(game, np.eye(game.k)[0]).value == np.inf


@pytest.mark.parametrize("k", [1, 2, 3, 10, 300])
def test_the_constrained_search_is_global(k):
    rng, epsilon = np.random.default_rng(k), np.geomspace(1e-9, 1e9, 19)
    t = np.sqrt(k) * np.geomspace(1e-12, 1, 1500)[:, None]
    for f_hat in (rng.random(k), rng.integers(2, size=k), np.arange(k) > 0):
        game, gap = Game(1.0 * f_hat, epsilon=1), 1.0 * f_hat - f_hat.min()
        for size, value in zip(epsilon, solve_batch(game, epsilon=epsilon).value, strict=True):
            least = 1 / (1 + (t + gap / size) ** 2)
            fits = np.delete(least, gap.argmin(), 1).sum(1) <= (t * t / (1 + t * t))[:, 0]
            assert value <= (size * t[:, 0] + least @ gap)[fits].min() * (1 + 1e-9) + 1e-14
            assert 0 <= value <= size * np.sqrt(k - 1) * (1 + 1e-9)


def test_no_p_on_a_grid_beats_the_constrained_answer():
    a, b = np.triu_indices(301)
    game = Game(F_HAT, epsilon=0.2)
    best = threats(game, np.stack([a, b - a, 300 - b], 1) / 300).max(-1).min()
    assert best - 0.01 <= solve(game).value <= best


@pytest.mark.parametrize(
    "keys",
    [{}, {"bounds": [0, 1]}, {"spread": 2}, {"p_max": 0.4}, {"graph": np.ones((4, 4))}],
    ids=str,
)
def test_tied_actions_are_treated_alike(keys):
    p = solve_batch(Game([0.3, 0.8, 0.3, 0.8], 1, **keys), gamma=[0.01, 1, 100]).p
    assert p[:, :2] == approx(p[:, 2:], abs=1e-6)
