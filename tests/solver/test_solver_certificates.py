"""One suite for every kind of game: whatever the method, its certificate must stand rechecking."""

import json
from pathlib import Path

import numpy as np
import pytest
from independent import check_certificate, upper_bound
from random_games import KINDS, random_game

from dec_demo import Game, best_reply, objective, solve, solve_batch, threats
from dec_demo.solver import best_response, methods, optimal_p
from dec_demo.solver.batch import single
from dec_demo.solver.certificate import certify
from dec_demo.solver.interior import interior_point
from dec_demo.solver.kinds import kind_of
from dec_demo.solver.priors import Strategies

REFERENCE = json.loads(Path(__file__).with_name("games.json").read_text(encoding="utf-8"))


def checked(game):
    solution = solve(game)
    answer = json.loads(json.dumps(solution.to_dict(), allow_nan=False))
    if solution.status == "unbounded":
        assert answer["value"] is None
        assert game.bounds is None
        assert not game.graph.any(0).all()
        assert best_reply(game, solution.p).value == np.inf
    else:
        check_certificate(game.to_dict(), answer)
    return solution


def test_there_are_28_reference_games():
    assert len(REFERENCE) == 28


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["name"])
def test_reference_game(case):
    game = Game.from_dict(case["game"])
    solution = checked(game)
    assert solution.status == "optimal"
    assert solution.value == pytest.approx(case["value"], abs=1e-7)
    assert solution.p == pytest.approx(case["one_optimal_p"], abs=2e-3)
    general = interior_point(kind_of(game), single(game))
    assert general.upper[0] == pytest.approx(case["value"], abs=1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_ordinary_games_are_optimal(kind):
    for seed in range(10):
        game = random_game(kind, seed)
        solution = checked(game)
        assert solution.status != "inexact", seed
        if solution.status == "optimal":
            reply, prior = best_reply(game, solution.p), solution.prior
            close = pytest.approx(solution.value, rel=1e-6, abs=1e-6)
            assert reply.value == close
            assert objective(game, solution.p, reply.q, reply.f).total == close
            assert best_response(game, prior.weights, prior.q, prior.f).value == close


@pytest.mark.parametrize("kind", KINDS)
def test_hard_games_are_certified(kind):
    for seed in [*range(12), 15, 57]:
        assert checked(random_game(kind, seed, hard=True)).status != "inexact", seed


@pytest.mark.parametrize("kind", KINDS)
def test_reply_to_any_p_matches_a_search(kind):
    rng = np.random.default_rng(0)
    for seed in range(3):
        game = random_game(kind, seed)
        p = rng.dirichlet(np.ones(game.k))
        value = best_reply(game, p).value
        assert np.sort(threats(game, p))[-game.spread :].mean() == pytest.approx(value)
        if np.isfinite(value):
            assert value == pytest.approx(upper_bound(game.to_dict(), p), abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_zeros_in_p_give_no_nan(kind):
    rng = np.random.default_rng(1)
    for seed in range(6):
        game = random_game(kind, seed, hard=True)
        sparse = rng.random(game.k) * (rng.random(game.k) < 0.5) + np.eye(game.k)[0]
        tiny = np.r_[1, np.full(game.k - 1, 1e-310)]
        p = np.vstack([np.eye(game.k), sparse / sparse.sum(), tiny])
        reply = best_reply(game, p)
        parts = reply.q, reply.f, reply.value, reply.regret, reply.error
        assert not any(np.isnan(part).any() for part in parts)
        worst = np.sort(threats(game, p))[:, -game.spread :].mean(-1)
        assert reply.value == pytest.approx(worst, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_is_the_same_alone_and_in_a_batch(kind):
    game = random_game(kind, 0)
    f_hat, gamma = np.stack([game.f_hat, game.f_hat[::-1]]), np.array([[0.5], [3000]])
    together = solve_batch(game, f_hat=f_hat, gamma=gamma)
    assert together.p.shape == (2, 2, game.k)
    assert optimal_p(game, f_hat=f_hat, gamma=gamma) == pytest.approx(together.p, abs=1e-12)
    for i, j in np.ndindex(2, 2):
        alone = solve(game.replace(f_hat=f_hat[j], gamma=gamma[i, 0]))
        assert together.status[i, j] == alone.status
        assert together.value[i, j] == pytest.approx(alone.value, abs=1e-9)
        assert together.p[i, j] == pytest.approx(alone.p, abs=1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_no_p_on_a_grid_does_better(kind):
    game = next(g for seed in range(99) if (g := random_game(kind, seed)).k == 3)
    game = game.replace(gamma=2)
    a, b = np.triu_indices(61)
    grid = np.stack([a, b - a, 60 - b], 1) / 60
    grid = grid[((grid >= game.p_min) & (grid <= game.p_max)).all(1)]
    best, value = best_reply(game, grid).value.min(), solve(game).value
    assert value - 1e-7 <= best <= value + 0.05 * max(1, value)


LEVELLED = ["bounds", "triangular", "expectile", "expectile bounds"]


@pytest.mark.parametrize("kind", LEVELLED)
def test_the_search_for_a_level_needs_no_help(kind, monkeypatch):
    monkeypatch.setattr(methods, "interior_point", lambda *_: pytest.fail("the search did not do"))
    for seed in range(10):
        game = random_game(kind, seed)
        on_bounds = np.r_[0, game.f_hat[1:-1], 1]
        f_hat = np.stack([game.f_hat, on_bounds, game.f_hat.round(1), game.f_hat / 100])
        solved = solve_batch(game, f_hat=f_hat, gamma=np.logspace(-1, 4, 11)[:, None])
        assert (solved.status == "optimal").all()


@pytest.mark.parametrize(
    "kind", ["free", *LEVELLED, "spread", "capped spread", "graph", "features"]
)
def test_fast_paths_and_the_general_method_agree(kind):
    compared = 0
    for seed in range(15):
        game = random_game(kind, seed)
        if kind == "capped spread":
            game = game.replace(p_max=1 / game.spread)
        max_ = kind_of(game)
        fast = max_.fast_path()
        if fast is None or solve(game).status == "unbounded":
            continue
        batch = single(game.replace(gamma=min(game.gamma, 30) if kind == "graph" else game.gamma))
        quick, general = certify(max_, batch, fast(batch)), interior_point(max_, batch)
        assert quick.upper == pytest.approx(general.lower, abs=1e-6)
        assert quick.lower == pytest.approx(general.upper, abs=1e-6)
        compared += 1
    assert compared >= 8


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("kind", ["free", "bounds", "triangular", "spread"])
def test_a_graph_of_self_loops_is_the_plain_bandit(kind, hard):
    for seed in range(8):
        plain = random_game(kind, seed, hard)
        game = plain.replace(graph=np.eye(plain.k))
        assert kind_of(game).fast_path() is kind_of(plain).fast_path() is not None
        general = interior_point(kind_of(game), single(game))
        assert checked(game).value == pytest.approx(general.upper.item(), rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("capped", [False, True])
def test_a_q_that_must_be_uniform_needs_no_general_method(capped, hard, monkeypatch):
    for seed in range(20):
        game = random_game("free", seed, hard)
        game = game.replace(spread=game.k, p_max=1 / game.k if capped else 1)
        general = interior_point(kind_of(game), single(game))
        with monkeypatch.context() as patch:
            if not hard:
                patch.setattr(methods, "interior_point", lambda *_: pytest.fail("It was needed"))
            solution = checked(game)
        assert solution.value == pytest.approx(general.upper.item(), rel=1e-5, abs=1e-6)


@pytest.mark.parametrize(("k", "d"), [(30, 2), (45, 3), (60, 6)])
def test_the_reduced_method_holds_up_to_its_most_actions(k, d):
    rng = np.random.default_rng(k)
    features = rng.normal(size=(k, d))
    game = Game(features @ rng.normal(size=d) / 5, 10, features=features)
    assert kind_of(game).fast_path() is not None
    general = interior_point(kind_of(game), single(game))
    assert checked(game).value == pytest.approx(general.lower.item(), abs=1e-6)


@pytest.mark.parametrize("constant", [False, True])
def test_many_actions_in_the_plane(constant):
    rng = np.random.default_rng(2)
    points = rng.normal(size=(120, 2))
    features = np.c_[points, np.ones(120)] if constant else points
    for f_hat in (points @ [0.1, 0.2], rng.random(120)):
        assert checked(Game(f_hat, 10, features=features)).status == "optimal"


@pytest.mark.parametrize(
    "keys",
    [
        {"bounds": [0.5, 0.5]},
        {"bounds": [0.5, 0.5], "divergence": "triangular"},
        {"features": [[0], [0], [0]]},
        {"features": [[1], [1], [1]]},
        {"p_min": 1 / 3},
        {"p_max": 1 / 3},
        {"p_min": 0.3333333333},
        {"p_max": 0.3333333334, "spread": 2},
        {"spread": 3, "graph": [[1, 1, 0], [0, 0, 0], [1, 0, 0]]},
        {"bounds": [0, 1], "graph": np.zeros((3, 3))},
        {"models": [[0.5, 0.5, 0.5]] * 2},
    ],
    ids=str,
)
def test_degenerate_games(keys):
    for gamma in (1e-3, 10, 1e6):
        assert checked(Game([0.5, 0.5, 0.5], gamma, **keys)).status == "optimal"


@pytest.mark.parametrize("kind", KINDS)
def test_the_limits_of_size_give_strict_json_and_an_honest_status(kind):
    game = random_game(kind, 1)
    for gamma, size in ((1e-12, 1e12), (1e12, 1e12), (1e12, 1e-300)):
        scaled = {
            key: size * np.array(value)
            for key, value in game.to_dict().items()
            if key in ("f_hat", "bounds", "models")
        }
        solution = solve(game.replace(gamma=gamma, **scaled))
        json.dumps(solution.to_dict(), allow_nan=False)
        assert solution.p.min() >= 0
        assert solution.p.sum() == pytest.approx(1)
        if solution.status == "optimal":
            assert abs(solution.upper - solution.lower) <= 1e-6 * max(1, abs(solution.value))


def test_a_bad_answer_is_called_inexact(monkeypatch):
    def guess(kind, batch):
        uniform = np.full((1, 3), 1 / 3)
        return certify(kind, batch, Strategies(uniform, uniform, np.zeros((1, 2, 3))))

    monkeypatch.setattr(methods, "interior_point", guess)
    solution = checked(Game([0.2, 0.5, 0.9], 10, p_min=0.1))
    assert solution.status == "inexact"
    assert solution.lower < 0.10625 < solution.upper


@pytest.mark.parametrize(
    "keys", [{}, {"bounds": [0, 1]}, {"spread": 5000}, {"p_max": 1e-3}], ids=str
)
def test_large_games_do_not_write_out_their_prior(keys):
    k = 5000 if "p_max" in keys else 100_000
    solution = solve(Game(np.random.default_rng(0).random(k), k, **keys))
    assert solution.status == "optimal"
    assert solution.to_dict()["prior"] is None
    with pytest.raises(ValueError, match="2,048"):
        _ = solution.prior


def test_a_long_batch_is_solved_in_pieces():
    gamma = np.geomspace(1, 100, 30)
    game = Game(np.linspace(0, 1, 2000), 1)
    assert solve_batch(game, gamma=gamma).value == pytest.approx(1999 / (4 * gamma))
    assert solve_batch(game, gamma=[]).p.shape == (0, 2000)
