"""Typed text, gestures and drafts outlive whatever a visitor does next."""

import gzip
import json
import random
from itertools import product

import pytest
from screens import SLUGS
from walks import SHORT_LINKS

from dec_demo.course.assignments import Assignment, Task
from dec_demo.views.assignment.keys import address
from dec_demo.views.exercises.tasks import problem

SHEET = Assignment("Essays", True, (Task(question="Why?"), Task(question="How?")))
ESSAYS = address("assignment", SHEET).removeprefix("./") + "&student=1"
# Where a page's opening scene has no field, one that has.
STARTS = {"assignment": ESSAYS, "talk": "talk?talk=demo", "worlds": "worlds?show=own"}
SHORT_OPENINGS = {slug: f"{slug}?{link}" for slug, link in SHORT_LINKS.items()}
NO_FIELDS = {"lesson", "reference", "room", "marking"}
SEEN = """() => {
  const { store } = document.querySelector(".dec");
  const fields = [...store.root.querySelectorAll("[data-field]")];
  if (!store.taken) {
    const receive = store.receive.bind(store);
    store.taken = [store.screen.state];
    store.receive = (screen, request) => (store.taken.push(screen.state), receive(screen, request));
  }
  return {
    fields: fields.map((f) => [f.value, f.closest(".field, .paste").lastChild.textContent]),
    accepted: JSON.stringify(store.taken),
    notices: store.root.querySelector(":scope > .notices").textContent,
    refused: store.typing.refused.length > 0,
    address: store.screen.address,
  };
}"""


def field(visitor, key):
    return visitor.unfold().page.locator(f"[data-field][name='{key}']").first


@pytest.mark.parametrize("slug", [slug for slug in SLUGS if slug not in NO_FIELDS])
def test_random_gestures_never_lose_typed_text_without_a_message(visit, slug):
    rng, visitor = random.Random(slug), visit(STARTS.get(slug) or SHORT_OPENINGS.get(slug, slug))
    page, typed, online = visitor.page, {}, True

    def any_of(selector):
        page.evaluate("document.querySelectorAll('.fold').forEach((f) => (f.open = true))")
        found = page.locator(f".dec:not(.inset) > .body {selector}:visible:not(.inset *)")
        return found.nth(rng.randrange(count)) if (count := found.count()) else None

    def type_in():
        if box := any_of("[data-field]"):
            text = f"zq{rng.randrange(10**6)}" + rng.choice(["", "(", "x" * 3000])
            box.fill(text)
            typed[box.get_attribute("name")] = text[:8]
            if rng.random() < 0.3:
                box.press("Tab")

    def click(selector):
        if target := any_of(selector):
            target.dispatch_event("click")  # As a finger does, which leaves the focus in a field.

    def reload():
        # The document's part in a reload is the same on every page, so these few cover it.
        page.reload() if slug in STARTS else visitor.remount()
        visitor.offline(False) if not online else visitor.settle()

    gestures = {
        "type": type_in,
        "press": lambda: click("button[data-press]:not([aria-disabled], .strip .strip *)"),
        "tab": lambda: click(".segments > button[aria-pressed=false]"),
        "undo": lambda: page.get_by_role("button", name="Undo").dispatch_event("click"),
        "reload": reload,
        "offline": lambda: visitor.offline(online),
    }
    done, before = [], page.evaluate(SEEN)
    for name in ["type", *rng.choices(list(gestures), [4, 3, 2, 2, 1, 1], k=11), "reload"]:
        done.append(name)
        gestures[name]()
        was_online = online
        online = not online if name == "offline" else online or name == "reload"
        if not online:
            told = page.locator(".dec > .notices").first.text_content()
            for key in [key for key, text in typed.items() if text in told]:
                del typed[key]
            continue
        visitor.settle()
        now = page.evaluate(SEEN)
        if before["refused"] and was_online and name in ("press", "tab"):
            assert now["address"] == before["address"] or "First correct" in now["notices"], done
        for key, text in list(typed.items()):
            shown = [message for value, message in now["fields"] if text in value]
            told = text in now["notices"] or "is still there" in now["notices"]
            assert shown or told or text in now["accepted"], (done, key, now["notices"])
            if not shown or text in now["accepted"]:
                del typed[key]
        before = now


def test_a_refused_answer_stays_with_its_message_and_stops_check(visit):
    student = visit("exercises?exercise=twice")
    field(student, "answer").fill("1 / (K + 4*gama*gap)")
    for _ in range(2):
        assert student.click("Check").state.get("checked") is None
        assert "gama" in student.page.inner_text(".message.refused")
        assert field(student.reload(), "answer").input_value() == "1 / (K + 4*gama*gap)"
    assert field(student.click("Discard").click("Dismiss"), "answer").input_value() == "0.1 / K"
    assert "Not yet" in student.click("Check").text


def test_an_essay_shows_its_limit_and_is_kept_past_it_and_through_a_reload(visit, screenshot):
    student = visit(ESSAYS)
    field(student, "a1").fill("é" * 2900)
    assert "2,900 of 3,000 characters" in student.text
    assert student.reload().state["a1"] == "é" * 2900
    field(student, "a1").fill("é" * 3060)
    assert student.click("Next").click("Hand in").state["task"] == 1
    screenshot(student, "essay-refused")
    assert "is still there" in student.navigate("Reference").text
    assert field(student.back(), "a1").input_value() == "é" * 3060 and "3,060" in student.text
    assert student.click("Reset").click("Cancel").state["student"] == "1"
    assert "sheet" not in student.click("Reset").click("Yes, reset").state


def test_drags_made_offline_are_undone_one_by_one(visit):
    visitor = visit("game").offline()
    scenes = [visitor.state["p"]]
    for height in (0.2, 0.5, 0.9):
        scenes.append(visitor.drag("p-0", height, release=False).state["p"])
        visitor.page.mouse.up()
    visitor.offline(False)
    assert [visitor.click("Undo").state["p"] for _ in range(3)] == scenes[-2::-1]


def test_undo_earns_a_right_answer_but_does_not_unsee_the_solution(visit):
    def result():
        return student.page.get_attribute(".exercise-progress [aria-current]", "data-result")

    student = visit("exercises?exercise=value").offline()
    for answer in (problem("value", 1).control.solution, 99):
        student.page.fill("[name=answer]", str(answer))
        student.page.keyboard.press("Enter")
    assert "Not yet" in student.offline(False).text and result() == "tried"
    assert "Solved" in student.click("Undo").text and result() == "solved"
    student.go("exercises?exercise=linear").click("Solution").click("Undo")
    student.type("answer", str(problem("linear", 1).control.solution))
    assert result() == "helped"


def test_each_tab_is_as_it_was_left(visit):
    visitor = visit("errors").type("gamma", "100").type("tau", "0.3")
    assert visitor.click("Risk").state["tau"] == 0.3
    visitor.type("tau", "0.9").click("Small losses").click("Three penalties")
    assert (visitor.state["gamma"], visitor.state["tau"]) == (100, 0.3)
    assert visitor.click("Risk").state["tau"] == 0.9


def test_a_double_click_removes_one(visit):
    lecturer = visit("assign")
    for _ in range(3):
        lecturer.click("Add the exercise")
    lecturer.page.get_by_role("button", name="Remove 1").dblclick(delay=150)
    assert len(lecturer.settle().state["tasks"]) == 2
    lecturer.go("talk?talk=demo").page.get_by_role("button", name="Remove").dblclick()
    assert len(lecturer.settle().state["talk"]["scenes"]) == 3


def test_a_race_plays_on_through_new_draws_and_a_drag_and_stays_finished(visit):
    visitor = visit("bandit?losses=0.3,0.2,0.1&round=300&speed=slow&seed=77").click("Step")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.get_by_role("button", name="New draws").click()
    visitor.until("store.screen.state.seed === 78").drag("losses-0", 0.8, release=False)
    visitor.page.mouse.up()
    start = visitor.until("store.screen.state.losses[0] > 0.7").state["round"]
    visitor.until(f"store.state.round > {start}")
    assert start >= 300 and visitor.store("ui.playing")
    visitor.click("Pause").slide("round", 1).type("rounds", "1500")
    visitor.until("store.screen.state.round === 1500")


def test_a_button_that_sets_the_price_stops_its_sweep(visit):
    visitor = visit("price?f_hat=0.2,0.5,0.9&gamma=0.1")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.get_by_role("button", name="Go to").click()
    assert visitor.until("!store.ui.playing").settle().state["gamma"] == 15.81


def test_a_change_of_size_on_another_page_is_announced(visit):
    visitor = visit("game").navigate("The price γ").type("f_hat", "0.1, 0.6")
    assert "scaled up to 1" in visitor.navigate("The game").page.inner_text(".notices")


def test_a_scenario_opens_whatever_its_file_is_called(visit):
    visitor, forms = visit("game"), product(["utf-8", "utf-8-sig", "utf-16"], ["", "\r\n" * 9])
    for gamma, (encoding, start) in enumerate(forms, 1):
        scene = start + json.dumps({"version": 1, "page": "price", "f_hat": [0, 1], "gamma": gamma})
        assert visitor.load(scene.encode(encoding), "scene.txt").state["gamma"] == gamma, encoding


def test_a_compressed_table_is_no_scenario_though_its_date_holds_a_brace(visit):
    table = gzip.compress(b"red,blue\n0,1\n1,1\n0,1\n", mtime=ord("{"))
    assert visit("game").load(table, "clicks.csv.gz").store("screen.page") == "data"
