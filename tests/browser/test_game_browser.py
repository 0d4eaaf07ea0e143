import csv

import pytest

from dec_demo import Game, best_reply, objective, solve


def game_of(state):
    return Game(state["f_hat"], state["gamma"], bounds=state.get("bounds"))


def equation(visitor):
    texts = visitor.page.locator(".equation .number").all_inner_texts()
    return [float(text.replace("−", "-")) for text in texts]


def stat(visitor, label):
    return visitor.page.inner_text(f'[data-stat="{label}"] .number')


@pytest.mark.parametrize("key", ["p", "q", "f", "f_hat"])
def test_the_equation_follows_a_drag_before_release(visit, key):
    visitor = visit("game")
    before = visitor.state[key]
    state = visitor.drag(f"{key}-2", 0.45, release=False).state
    assert state[key][2] == pytest.approx(0.44, abs=0.02) and state[key] != before
    assert sum(state["p"]) == pytest.approx(1) and sum(state["q"]) == pytest.approx(1)
    terms = objective(game_of(state), state["p"], state["q"], state["f"])
    assert equation(visitor)[3:] == pytest.approx([+terms.error, +terms.total], rel=5e-3)
    visitor.page.mouse.up()
    assert visitor.settle().store("screen.state") == state


def test_a_distribution_squeezed_to_nothing_comes_back(visit):
    visitor = visit("game").drag("p-0", 1, release=False)
    assert visitor.state["p"] == [1, 0, 0]
    visitor.page.mouse.move(*visitor.spot("p-0", y=0))
    assert visitor.state["p"] == [0, 0.667, 0.333]


def test_bars_move_by_keyboard_and_have_names(visit):
    visitor = visit("game")
    bar = visitor.page.get_by_role("slider", name="P: B")
    bar.press("ArrowUp")
    bar.press("PageUp")
    assert visitor.settle().state["p"][1] == 0.31
    assert bar.get_attribute("aria-valuenow") == "0.31"
    bar.press("Tab")
    assert visitor.page.get_attribute(":focus", "aria-label") == "P: C"


def test_by_hand_max_reaches_his_best_outside_0_and_1(visit):
    visitor = visit("game?f_hat=0.2,0.5,0.9&gamma=2.5&mode=max&q=1,0,0")
    best = best_reply(game_of(visitor.state), visitor.state["p"]).f
    assert best == pytest.approx([-0.2, 0.7, 1.1])
    for action, loss in enumerate(best):
        visitor.drag_to(f"f-{action}", loss)
    assert "at or near his best" in visitor.text


@pytest.mark.parametrize("preset", ["Beat par", "Level the threats", "A tie is shared"])
def test_by_hand_minnie_reaches_par(visit, preset):
    visitor = visit("game").choose("Presets", preset)
    best = solve(game_of(visitor.state)).p
    for action in [*range(len(best) - 1, 0, -1)] * 3:
        visitor.drag_to(f"p-{action}", best[action])
    assert "no weak spot" in visitor.text


def test_beat_par(visit):
    visitor = visit("game").choose("Presets", "Beat par")
    assert equation(visitor)[-1] == 0.425 and "the lie is free" in visitor.text
    visitor.click("Play it")
    assert visitor.state["p"] == pytest.approx([0.809, 0.191], abs=1e-3)
    assert equation(visitor)[-1] == 0.025 and stat(visitor, "Minnie above par") == "0"


def test_max_can_reach_his_best_against_a_fixed_p(visit):
    visitor = visit("game").click("Be Max")
    assert visitor.page.locator(".handle[data-id^='p-']").count() == 0
    state = visitor.click("Play it").state
    best = best_reply(game_of(state), state["p"]).value
    assert equation(visitor)[-1] == pytest.approx(best, rel=5e-3)
    assert stat(visitor, "Max short of best") == "0"


def test_infinity_is_drawn_and_explained(visit):
    visitor = visit("game").choose("Presets", "Greedy loses without limit")
    assert "no limit" in visitor.text and "∞" in visitor.page.inner_text(".equation")
    assert "Infinity" not in visitor.text and "NaN" not in visitor.page.inner_html(".dec")


def test_the_reward_view_changes_only_what_is_shown(visit):
    visitor = visit("game").unfold()
    losses, state = equation(visitor), visitor.state
    rewards = equation(visitor.click("rewards (1 − loss)"))
    assert rewards == pytest.approx([1 - losses[1], 1 - losses[0], *losses[2:]])
    assert visitor.state == {**state, "view": "reward"}
    assert visitor.type("f_hat", "90%, 0.5, 0").state["f_hat"] == [0.1, 0.5, 1]
    assert visitor.drag("f_hat-2", 1).state["f_hat"][2] == 0


def test_a_reward_is_dragged_and_exported_in_the_papers_terms(visit):
    visitor = visit("price?bounds=0,1&f_hat=0.2,0.5,0.9&view=reward&words=papers")
    assert visitor.drag("f_hat-2", 1).state["f_hat"] == [0.2, 0.5, 0]
    table = visitor.exported("the adversary's deviation", "CSV").decode("utf-8-sig")
    heading, *rows = csv.reader(table.splitlines())
    assert heading[-1] == "reward" and [row[-1] for row in rows[:3]] == ["0.8", "0.5", "1"]


def test_p_can_be_dragged_on_the_triangle(visit):
    visitor = visit("game").drag("p-simplex", y=0.98)
    assert visitor.state["p"][2] > 0.95


def test_bad_input_is_answered_beside_its_field(visit):
    visitor = visit("game")
    good = visitor.state
    for key, typed, cause in [
        ("p", "0.5, 0.5", "3 numbers"),
        ("p", "-1, 1, 1", "negative"),
        ("f", "0.1, tea, 0.3", "tea"),
        ("gamma", "0", "above 0"),
    ]:
        assert visitor.type(key, typed).state == good
        assert cause in visitor.page.inner_text(f".field[data-id={key}] .refused")
    assert visitor.type("p", "2 1 1").state["p"] == [0.5, 0.25, 0.25]
    assert "normalised" in visitor.page.inner_text(".field[data-id=p] .message")


def test_a_pasted_spreadsheet_column(visit):
    visitor = visit("game", permissions=["clipboard-read", "clipboard-write"]).unfold()
    visitor.page.evaluate("navigator.clipboard.writeText('0,2\\r\\n0,5\\r\\n0,25\\r\\n1\\r\\n')")
    for press in ("ControlOrMeta+a", "ControlOrMeta+v", "Enter"):
        visitor.page.press("input[name=f_hat]", press)
    assert visitor.settle().state["f_hat"] == [0.2, 0.5, 0.25, 1]


def test_playing_gamma_shows_solved_frames_and_never_blanks(visit):
    visitor = visit("price?f_hat=0.2,0.5,0.9&gamma=0.1")
    visitor.page.get_by_role("button", name="Play").click()
    frames = visitor.page.evaluate(
        """async () => {
          const seen = [];
          while (document.querySelector(".dec").store.state.gamma < 5) {
            await new Promise(requestAnimationFrame);
            const bars = document.querySelectorAll("[data-mark=P] .note");
            seen.push({
              gamma: document.querySelector(".dec").store.state.gamma,
              p: [...bars].map((bar) => Number(bar.textContent)),
              charts: document.querySelectorAll(".picture").length,
            });
          }
          return seen;
        }"""
    )
    for frame in frames:
        assert frame["p"] == pytest.approx(solve(Game([0.2, 0.5, 0.9], frame["gamma"])).p, rel=5e-3)
        assert frame["charts"] == 6


def test_plotly_reads_out_a_curve_from_our_own_server(visit):
    visitor = visit("price").with_plotly()
    chart = visitor.page.locator("figure", has_text="other rules")
    chart.locator(".plot").hover()
    chart.locator(".study.current").wait_for()
    chart.locator(".plot").hover(position={"x": 200, "y": 100})
    chart.locator(".hoverlayer .legend").wait_for()
    assert "SquareCB" in chart.locator(".hoverlayer").text_content()
