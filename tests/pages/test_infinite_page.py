"""Every claim that the page on infinitely many actions makes."""

import base64
import json

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from screens import find, mark, press, sentence, show

from dec_demo import Game, best_reply, rules, solve, threats
from dec_demo.views.infinite import SECTIONS, cap, grid

approx = pytest.approx


def preset(section, name):
    return show("infinite", f"show={section}", {"set": SECTIONS[section].presets[name]})


def stats(screen):
    return [node["value"] for node in find(screen, type="stat")]


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize(
    "link",
    [
        "curve=0,0&cells=2&h=0.001&actions=0,0;0,0&slope=0,0&f_hat=0,0&p_min=0.5&p_max=0.5",
        "curve=0,1&cells=7&h=1&gamma=0.001&actions=1,1;-1,-1&basis=bowl&f_hat=0,1&models=1,0",
        "curve=1,0,1,0&cells=333&gamma=1e5&basis=line&slope=-1,1&f_hat=0,1,1,0,1,1,0&p_max=0.15",
    ],
)
def test_the_corners_draw_without_a_gap(section, link):
    screen = show("infinite", f"show={section}&{link}")
    assert screen.notices == []
    assert '"nan"' not in screen.encode()


@pytest.mark.parametrize(
    "more",
    [{"p_min": 0.2}, {"p_max": 0.6}, {"models": [[0.3, 0.2]], "p_min": 0.1}],
)
def test_a_bare_game_opens_the_section_that_shows_it(more):
    game = {"f_hat": [0.1, 0.6], "gamma": 3, **more}
    screen = show("infinite", "", {"load": base64.b64encode(json.dumps(game).encode()).decode()})
    assert screen.view.game == Game.from_dict(game)


@pytest.mark.parametrize("link", ["gamma=10", "gamma=3&curve=0.9,0.1,0.4,0.4&cells=37"])
def test_the_dec_is_the_formula_whatever_is_drawn(link):
    screen = show("infinite", link)
    line = mark(screen, "line", "$f$ free")
    cells = np.array(line["x"])
    assert cells[-1] == 5000
    assert line["y"] == approx((cells - 1) / (4 * screen.values["gamma"]))


def test_cells_read_the_curve_at_their_middles():
    assert show("infinite", "curve=0,1&cells=4").view.game.f_hat == approx(
        [1, 3, 5, 7] / np.array(8)
    )


def test_p_tends_to_uniform_and_every_cell_is_an_equal_threat():
    coarse, fine = (preset("grid", name) for name in list(SECTIONS["grid"].presets)[:2])
    assert max(mark(coarse, "line", "$P$")["y"]) > 4
    assert np.array(mark(fine, "line", "$P$")["y"]) == approx(1, abs=0.01)
    assert "promise is empty" in sentence(fine)[0]
    assert "promise is empty" in sentence(preset("grid", "A high price only delays it"))[0]
    game = coarse.view.game
    p = solve(game).p
    assert threats(game, p) == approx([0.225] * 10)
    hole = game.f_hat.max() - (1 / p.min() - 1) / 20
    assert find(coarse, mark="segments")[0]["y1"] == approx(hole)


@pytest.mark.parametrize("gamma", [1, 100])
def test_bounds_level_the_dec_off_at_the_predicted_loss(gamma):
    screen = show("infinite", f"gamma={gamma}&cells=5000")
    bounded = mark(screen, "line", "$f$ in [0, 1]")["y"]
    assert bounded[-1] == approx(bounded[-2], rel=0.02)
    assert 0.99 * screen.view.game.f_hat.min() <= bounded[-1] <= 1


@pytest.mark.parametrize("cells", [7, 200, 2000])
def test_a_cap_on_q_bounds_the_dec_on_any_grid(cells):
    screen = show("infinite", f"show=cap&cells={cells}")
    best, smooth, capped = (
        find(screen, mark="line", name=name)[1] for name in ("best $P$", "SmoothIGW", "CappedIGW")
    )
    h = np.array(best["x"])
    assert capped["y"] == approx((1 / h - 1) / 40, abs=1e-9)
    assert (np.array(best["y"]) <= np.minimum(smooth["y"], capped["y"]) + 1e-6).all()


def test_a_flat_curve_meets_the_bound():
    screen = preset("cap", "A flat curve is the hardest")
    assert stats(screen) == approx([0.225] * 3)
    assert "lines overlap" in sentence(screen)[0]


@pytest.mark.parametrize(
    "name", ["A wide Q: the DEC is negative", "A narrow valley is easy to win"]
)
def test_a_negative_dec_is_drawn_and_explained(name):
    screen = preset("cap", name)
    value = stats(screen)[0]
    assert find(screen, title="What Max wins against each")[0]["y"]["low"] <= value < 0
    assert "negative" in sentence(screen)[0]
    assert max(mark(screen, "line", "best $P$")["y"]) > 1 / screen.values["h"]


def test_minnie_beats_cappedigw_only_by_passing_its_cap():
    screen = show("infinite", "show=cap&h=0.3")
    game = screen.view.game
    assert "past CappedIGW's cap" in sentence(screen)[0]
    assert solve(game).p.max() > 1 / game.spread
    held = solve(game.replace(p_max=1 / game.spread))
    assert held.p == approx(rules.capped_igw(game.f_hat, 10, 0.3), abs=1e-4)


def test_the_two_rules_are_their_formulas():
    screen = show("infinite", "show=cap&cells=20&h=0.25")
    f_hat = screen.view.game.f_hat
    gaps, rest = f_hat - f_hat.min(), f_hat > f_hat.min()
    smooth, capped = (
        np.array(mark(screen, "line", name)["y"][::2]) for name in ("SmoothIGW", "CappedIGW")
    )
    assert smooth[rest] == approx(1 / (1 + 4 * 0.25 * 10 * gaps[rest]))
    beta = f_hat.max() - (4 / capped.min() - 1) / 40
    assert capped == approx(4 / (1 + 40 * np.maximum(f_hat - beta, 0)))
    assert capped.mean() == approx(1)
    shaded = mark(screen, "rects", "the best $Q$ allowed")
    assert np.sum(np.subtract(shaded["x1"], shaded["x0"])) == approx(0.25)


@pytest.mark.parametrize(
    ("name", "k", "d"),
    [
        ("A dozen actions", 12, 3),
        ("Sixty actions, the same DEC", 60, 3),
        ("In a line, d drops to 2", 9, 2),
        ("More features cost more", 24, 6),
    ],
)
def test_the_dec_follows_d_and_spanner_plays_few(name, k, d):
    screen = preset("linear", name)
    words, slots = sentence(screen)
    actions, dials, value, played = (slots[key] for key in ("actions", "d", "dec", "played"))
    assert (actions, dials, "too aligned" in words) == (k, d, d == 2)
    assert value == approx((d - 1) / 40, abs=1e-6)
    assert d <= played == sum(mark(screen, "points", "SpannerIGW plays")["opacity"]) <= d + 2
    free, _, spanner = mark(screen, "bars", "value")["values"]
    assert free == approx((k - 1) / 40)
    assert value < spanner < (6 * d + 1) / 20


def test_only_points_on_the_outside_are_played():
    screen = press(show("infinite", "show=linear"), "More actions")
    actions, p = screen.values["actions"], np.array(mark(screen, "bars", "best $P$")["values"])
    assert len(actions) == 18
    assert p[ConvexHull(actions).vertices].sum() == approx(1, abs=1e-4)


def test_max_takes_the_model_that_earns_most():
    screen = show("infinite", "show=models")
    p, f_hat = np.array(mark(screen, "bars", "this class")["values"]), screen.view.game.f_hat
    earned = [p @ f - f.min() - 10 * p @ (f - f_hat) ** 2 for f in screen.view.game.models]
    assert mark(screen, "bars", "regret less fine")["values"] == approx(earned)
    assert sentence(screen)[1] == approx(
        {"models": "3 models", "dec": max(earned), "free": 0.05}, abs=1e-6
    )
    assert min(mark(screen, "line", "this class")["y"]) > -1e-6  # f̂ is the first model


def test_a_surely_bad_action_is_played_for_what_it_tells():
    screen = preset("models", "A bad action tells all")
    game, p = screen.view.game, mark(screen, "bars", "this class")["values"]
    assert (game.models.argmax(axis=1) == 2).all()
    assert p[2] > 2 * mark(screen, "bars", "$f$ free")["values"][2]
    assert best_reply(game, p).value < best_reply(game, [0.5, 0.5, 0]).value - 0.01


def test_models_that_agree_need_no_exploring():
    screen = preset("models", "Models that agree need no exploring")
    assert mark(screen, "bars", "this class")["values"] == approx([1, 0, 0], abs=1e-4)


def test_a_class_without_f_hat_can_be_negative():
    screen = preset("models", "No model fits: a negative DEC")
    assert "negative" in sentence(screen)[0]
    assert max(mark(screen, "bars", "regret less fine")["values"]) < 0


def test_the_maps_prior_proves_the_value_and_the_class_can_be_raced():
    screen = show("infinite", "models=0.35,0.45,0.5;0.45,0.35,0.9;0.45,0.35,0.9&f_hat=0.4,0.4,0.7")
    game, prior = screen.view.game, mark(screen, "grid", "mean loss")["prior"]
    models = game.models
    payoffs = models - models.min(axis=1, keepdims=True) - 10 * (models - game.f_hat) ** 2
    assert (prior @ payoffs).min() == pytest.approx(solve(game).value, abs=1e-6)
    raced = press(screen, "Race it")
    assert (raced.page.slug, raced.notices) == ("worlds", [])
    assert mark(raced, "grid", "mean loss")["values"] == models.tolist()


def test_models_are_added_and_removed():
    start = show("infinite", "show=models")
    added = press(start, "Add a model")
    assert (len(added.values["models"]), added.values["model"]) == (4, 4)
    assert press(added, "Remove it").values["models"] == start.values["models"]


def test_a_floor_costs_its_gaps_at_every_price():
    screen = preset("limits", "A floor wastes plays")
    limited = np.array(mark(screen, "line", "DEC with limits")["y"])
    assert (limited >= 0.1 * (0.3 + 0.7)).all()
    assert limited[-1] == approx(0.1, abs=0.005)
    assert (limited >= np.array(mark(screen, "line", "without")["y"]) - 1e-6).all()
    assert sentence(screen)[0].startswith("The floor")
    value, free, cost = stats(screen)
    assert cost == approx(value - free)


def test_a_cap_costs_and_slack_limits_do_not():
    capped = preset("limits", "A cap blocks the favourite")
    assert max(mark(capped, "bars", "with limits")["values"]) == approx(0.6, abs=1e-5)
    assert min(mark(capped, "line", "DEC with limits")["y"]) >= 0.4 * 0.3
    assert sentence(capped)[0].startswith("The cap")
    slack = preset("limits", "At a low price, both are free")
    value, free, cost = stats(slack)
    assert (value, cost) == (approx(free, abs=1e-6), 0)
    assert "cost nothing" in sentence(slack)[0]


@pytest.mark.parametrize("gamma", [1, 30, 1000])
def test_a_floor_that_shrinks_with_the_price_is_free(gamma):
    game = Game([0.2, 0.5, 0.9], gamma, p_min=1 / (3 + 4 * gamma))
    assert solve(game).value == approx(2 / (4 * gamma), abs=1e-6)


@pytest.mark.parametrize(
    ("link", "section"),
    [("gamma=3", "grid"), ("f_hat=0,1", "limits"), ("p_min=0.1&models=0,1,1", "models")],
)
def test_a_link_opens_the_section_that_reads_its_keys(link, section):
    assert show("infinite", link).values["show"] == section


def test_adding_an_action_keeps_edited_models():
    grown = press(show("infinite", "models=0.1,0.2,0.3;0.6,0.5,0.4"), "Add an action")
    assert [model[:3] for model in grown.values["models"]] == [[0.1, 0.2, 0.3], [0.6, 0.5, 0.4]]


def test_the_tab_for_limits_opens_on_a_limit_that_costs():
    start = show("infinite")
    *_, tab = find(start, key="show")[0]["options"]
    assert stats(show("infinite", start.link, {"set": dict(tab["changes"])}))[2] > 0.05


def test_equal_values_cannot_round_apart():
    screen = show("infinite", "show=cap&curve=0.5,0.5&h=0.01")
    assert stats(screen) == [sentence(screen)[1]["bound"]] * 3
    assert stats(screen)[0] == approx(2.475)


def test_one_dial_is_singular_and_its_dec_is_zero():
    slots = sentence(show("infinite", "actions=0.3,0.3;0.3,0.3"))[1]
    assert (slots["dials"], slots["dec"]) == ("1 dial", 0)


@pytest.mark.parametrize(
    ("section", "typed", "place"), [(grid, "cells=37", 4), (cap, "h=0.07", 3)], ids=["grid", "cap"]
)
def test_a_typed_stop_is_the_only_one_solved(section, typed, place, nothing_cached, monkeypatch):
    def values(link):
        screen = show("infinite", f"show={section.__name__.split('.')[-1]}&{link}")
        return find(screen, mark="line", tone="p")[-1]["y"]

    usual, solved, solve_one = values(""), [], section._solved
    monkeypatch.setattr(section, "_solved", lambda *args: solved.append(args) or solve_one(*args))
    with_typed = values(typed)
    assert len(solved) == 1 and with_typed[:place] + with_typed[place + 1 :] == usual
    assert with_typed in (sorted(with_typed), sorted(with_typed, reverse=True))
