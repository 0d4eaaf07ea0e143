"""The lesson as a student, a lecturer and a booth use it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dec_demo.views.lesson.steps import ORDER

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
IDLE_MS = 1000 * int(re.search(r"resumes after (\d+) seconds", GUIDE)[1])
LESSON = "resolved().body.children[0]"


def mood(visitor):
    return visitor.page.locator(".answer").get_attribute("class").split()[-1]


def reach(visitor, condition):
    """Runs the page's paused clock a little at a time, so that Python can answer in between."""
    for _ in range(3000):
        if visitor.store(condition):
            return
        # On a clock that ran ahead, a slow answer would time out and be asked for again.
        visitor.page.clock.run_for(20 if visitor.store("waiting") else 700)
        visitor.page.wait_for_timeout(15)
    pytest.fail(f"never reached: {condition}")


def with_clock(visit, address, **options):
    visitor = visit(None, **options)
    visitor.page.clock.install(time=0)
    return visitor.open(address)


def open_booth(visit, step, **options):
    """The clock stops before the loop starts, so a slow machine cannot miss a move."""
    visitor = with_clock(visit, f"?step={step}", **options)
    visitor.page.clock.pause_at(3600)
    visitor.store("ask({ set: { booth: true }, quiet: true })")
    return visitor


def test_quick_pulls_all_count_and_a_bet_lifts_the_covers(visit):
    visitor = visit("")
    visitor.page.get_by_role("button", name="Pull A").click(click_count=3)
    assert visitor.click("Pull B").state["pulls"] == "AAAB"
    expect(visitor.page.locator(".dots i")).to_have_count(4)
    expect(visitor.page.locator(".gauge.true .level")).to_have_count(0)
    assert "never pulled C" in visitor.click("Bet on A").text
    expect(visitor.page.locator(".cover.lifted")).to_have_count(3)
    assert visitor.address == "?step=pull&pulls=AAAB&bet=A"


def test_a_wrong_drag_is_answered_and_show_me_mends_it(visit):
    visitor = visit("?step=par").drag("p-1", 0.5)
    assert (mood(visitor), "Too much exploring" in visitor.text) == ("again", True)
    visitor.page.get_by_role("button", name="Show me").click()
    visitor.page.wait_for_url("**p=0.809,0.191")
    assert mood(visitor.settle()) == "right"


def fits(visitor):
    box = visitor.page.locator(".lesson").bounding_box()
    return box["y"] + box["height"] + visitor.page.evaluate("scrollY") <= 720


def test_every_goal_is_reached_by_hand_without_scrolling(visit):
    visitor = visit("")
    for step in ORDER:
        assert (visitor.state["step"], fits(visitor)) == (step, True)
        for move in visitor.store(f"{LESSON}.demo"):
            key, to = move["key"], move["to"]
            if key == "pulls":
                visitor.click(f"Pull {to[-1]}")
            elif key == "bet":
                options = visitor.store(f"{LESSON}.bets.child.options.map((o) => o.value)")
                visitor.page.locator(".coach .segments button").nth(options.index(to)).click()
            elif key in "pqf":
                for a, height in [*enumerate(to)] * 2:
                    if mood(visitor.drag_to(f"{key}-{a}", height)) in ("right", "seen"):
                        break
            else:
                stops = visitor.store(f"screen.grids.{key}.map(Number)")
                nearest = min(range(len(stops)), key=lambda i: abs(stops[i] - to))
                visitor.slide(key, nearest / (len(stops) - 1))
            visitor.settle()
        assert mood(visitor) in ("right", "seen") and fits(visitor), step
        if step != ORDER[-1]:
            visitor.click("Next")


def test_a_step_is_one_history_entry_and_reopens_as_it_was_left(visit):
    visitor = visit("?step=compare").drag_to("q-1", 1).click("Next").drag_to("p-1", 0.5)
    assert mood(visitor.click("Back")) == "right"
    assert visitor.back().state["step"] == "error"
    assert visitor.back().state["q"] == pytest.approx([0, 1, 0], abs=0.01)
    assert mood(visitor.open("?step=mix").click("Next")) == "right"
    # But a lecturer does not walk into the answers of a rehearsal.
    assert mood(visitor.open("?step=mix&present=1").click("Answer").click("Next")) == "waiting"


def test_a_clicker_answers_and_walks_steps_that_fit_the_projector_and_r_resets(visit):
    visitor = visit("?present=1")
    keyboard = visitor.page.keyboard
    for step in ORDER[:-1]:
        assert (visitor.state["step"], mood(visitor), fits(visitor)) == (step, "waiting", True)
        keyboard.press("PageDown")
        assert mood(visitor.settle()) in ("right", "seen") and fits(visitor), step
        keyboard.press("PageDown")
        visitor.settle()
    assert fits(visitor)
    visitor.go("?step=mix")
    for _ in range(6):
        keyboard.press("PageDown")
    assert visitor.settle().state["step"] == ORDER[ORDER.index("mix") + 3]
    assert visitor.go("?step=price").slide("gamma", 0.9).state["gamma"] > 100
    keyboard.press("r")
    assert visitor.settle().address == "?step=price&present=1"


def test_on_a_phone_show_me_brings_the_move_into_sight(visit):
    visitor = visit("?step=fine", phone=True, reduced_motion="reduce").click("Show me")
    expect(visitor.page.locator(".answer.right")).to_be_in_viewport(ratio=1)
    move, answer = (visitor.page.locator(part).bounding_box() for part in (".pointed", ".answer"))
    assert 0 <= move["y"] < move["y"] + move["height"] <= answer["y"]


def test_on_a_phone_the_answer_is_in_sight_and_next_starts_at_the_top(visit):
    visitor = visit("?step=error", phone=True).drag("p-1", 0.0)
    assert mood(visitor) == "seen"
    expect(visitor.page.locator(".answer")).to_be_in_viewport(ratio=1)
    expect(visitor.click("Next").page.locator("h1")).to_be_in_viewport()


def test_the_booth_demonstrates_wraps_round_yields_and_resumes(visit):
    visitor = open_booth(visit, "design")
    entries = visitor.page.evaluate("history.length")
    reach(visitor, "state.bet === 'both'")
    reach(visitor, "state.step === 'pull' && document.querySelector('.dots i') !== null")
    assert (visitor.page.evaluate("history.length"), visitor.store("trail.undos.length")) == (
        entries,
        0,
    )
    visitor.page.keyboard.press("Shift")
    expect(visitor.page.locator(".booth")).to_contain_text("Your turn")
    reach(visitor, "edits.length === 0")
    link = visitor.store("screen.link")
    visitor.page.clock.run_for(IDLE_MS - 5000)
    assert (visitor.store("screen.link"), visitor.store("edits")) == (link, [])
    reach(visitor, "state.pulls === ''")
    expect(visitor.page.locator(".booth")).to_contain_text("Playing by itself")
    reach(visitor, "state.bet === 'C'")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_the_booth_glides_unless_motion_is_reduced(visit, motion, glides):
    visitor = open_booth(visit, "compare", reduced_motion=motion)
    reach(visitor, "state.q[1] > 0.34")
    assert (visitor.state["q"][1] < 1) == glides
    reach(visitor, "state.step === 'error'")


def test_a_kiosk_comes_back_from_a_page_that_a_visitor_left_open(visit):
    visitor = with_clock(visit, "?step=pull&booth=1&present=1")
    visitor.page.locator(".way a").click()
    visitor.settle("map").page.clock.fast_forward(IDLE_MS + 1000)
    assert visitor.settle("lesson").state["booth"]


def test_the_booth_stays_stopped_after_a_trip_to_another_page(visit):
    visitor = with_clock(visit, "?step=pull&booth=1").click("Pull A").click("Next").click("Stop")
    assert visitor.click("Back").state["pulls"] == "A"
    visitor.page.locator(".way a").click()
    visitor.settle("map").page.clock.fast_forward(2 * IDLE_MS)
    assert visitor.settle().store("screen.page") == "map"
    for _ in range(3):
        assert visitor.back().state["booth"] is False
    assert not visitor.navigate("Lesson").page.locator(".booth").count()
