"""Making, giving and printing a talk."""

import copy
import io
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from dec_demo.course import library
from dec_demo.course.exercises import EXERCISES
from dec_demo.views.lesson.steps import ORDER

FROZEN = (Path(__file__).parents[1] / "talks" / "fixtures" / "talk-1.json").read_bytes()
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".dec, section")]
  .map((box) => box.scrollHeight - box.clientHeight).filter((extra) => extra > 1)"""


def add(visitor):
    visitor.page.locator(".teach > summary").click()
    return visitor.click("Add to my talk").settle("talk")


def clicks(visitor, *keys):
    for key in keys:
        visitor.page.keyboard.press(key)
    return visitor.settle()


def links(visitor):
    return [scene["link"].partition("?")[0] for scene in visitor.state["talk"]["scenes"]]


@pytest.mark.parametrize("host", ["streamlit", "site"])
def test_a_talk_is_made_kept_and_given(visit):
    visitor = add(visit("game?f_hat=0.4,0.5&gamma=10").drag("p-0", 0.9))
    visitor.page.get_by_label("Caption").fill(r"Is it $\sqrt{T}$?")
    visitor.click("Handout and slides").click("Back to the talk")
    # Another visit, with nothing in its address.
    add(visitor.open("?step=par")).choose("Place", "1")
    assert links(visitor) == ["lesson", "game"]
    assert links(visitor.click("Remove")) == ["game"]
    assert links(visitor.click("Undo").open(visitor.address)) == ["lesson", "game"]
    saved = json.loads(visitor.downloaded(lambda: visitor.click("Download the file")))
    assert saved["scenes"][1]["caption"] == r"Is it $\sqrt{T}$?"

    clicks(visitor.click("Give the talk"), "PageDown")
    assert visitor.state["slide"] == 1 and "when both play perfectly" in visitor.text
    scene = clicks(visitor, "PageDown").state
    assert scene["p"][0] > 0.8 and visitor.page.locator(".slide-caption msqrt").count() == 1
    assert visitor.page.evaluate(OVERFLOW) == []
    assert visitor.back().state["slide"] == 1
    assert clicks(visitor, "PageDown", "PageDown").drag("p-0", 0.2).state != scene
    assert clicks(visitor.open(visitor.address), "r").state == scene
    assert "slide" not in clicks(visitor, "Escape").address


@pytest.mark.parametrize("name", [name for name, talk in library.named().items() if talk.scenes])
def test_a_clicker_gives_a_shipped_talk_without_a_scroll(visit, name):
    visitor, seen = visit(f"talk?talk={name}").click("Give the talk"), []
    count = len(library.named()[name].scenes)
    while count not in seen:
        seen.append(clicks(visitor, *["PageDown"] * bool(seen)).store("state.slide"))
        assert visitor.page.evaluate(OVERFLOW) == [] and visitor.store("notices") == []
        assert seen[-3:] != [seen[-1]] * 3
    assert name != "lecture" or seen == sorted([*range(1, count + 1)] * 2)[:-1]


def test_the_second_window_shows_notes_and_the_next_scene_and_takes_the_clicker(visit):
    visitor = visit("game").load(FROZEN).click("Give the talk")
    assert visitor.page.inner_text("h1") == "<img src=x onerror=alert(1)> **Par**"
    assert "From $5 to $6: [a link](./game), {slot}" in visitor.text
    assert "Ask first" not in visitor.text and visitor.state["view"] == "reward"
    with visitor.page.expect_popup() as popup:
        visitor.click("Notes")
    notes = popup.value
    notes.get_by_text("Ask first.").wait_for()
    notes.locator(".inset [data-chart='The error is an area'] svg.picture").wait_for()
    for _ in range(2):
        notes.keyboard.press("PageDown")
    notes.get_by_text("Next: The price γ").wait_for()
    assert visitor.settle("game").state["slide"] == 2


def test_another_talk_does_not_wipe_the_draft(visit):
    visitor = add(visit("price")).choose("Start from", "demo").click("Remove").open("talk")
    visitor.page.get_by_text("Earlier drafts").click()
    assert links(visitor.click("My talk (1)")) == ["price"]


def test_the_booth_loops_a_talk(visit):
    visitor = visit("game").load(FROZEN)
    visitor.page.clock.install()
    visitor.click("Loop")
    seen = [1]
    while len(seen) < 4:
        visitor.page.clock.fast_forward(5000)
        if (slide := visitor.settle().state["slide"]) != seen[-1]:
            seen.append(slide)
    assert seen == [1, 2, 3, 1]


@pytest.mark.parametrize("host", ["streamlit"])
def test_the_handout_has_each_figure_with_its_answer_caption_and_link(visit):
    visitor = visit("talk?talk=demo&part=handout", dark=True)
    visitor.page.get_by_text("4 of 4 drawn").wait_for()
    pages = visitor.page.locator(".handout > section")
    for page, scene in zip(pages.all(), library.named()["demo"].scenes, strict=True):
        assert page.locator(".inset[data-theme=light] svg.picture").count() > 0
        assert scene.caption in page.inner_text()
        assert page.locator("> a").inner_text().endswith(scene.link.removeprefix("lesson"))
    assert "no weak spot" in pages.nth(1).inner_text()


def test_a_talk_that_was_only_viewed_is_not_added_to(visit):
    visitor = add(visit("talk?talk=demo").go("price"))
    assert links(visitor) == ["price"]
    assert links(add(visitor.choose("Start from", "why").go("game"))) == ["price", "game"]


def test_two_tabs_share_one_draft(visit):
    first = add(visit("price"))
    second = copy.copy(first)
    second.page = first.context.new_page()
    add(second.open("game"))
    first.until("store.state.talk.scenes.length === 2").type("talk.1.heading", "Mine")
    second.until("store.state.talk.scenes[0].heading === 'Mine'")
    assert links(add(second.go("order"))) == ["price", "game", "order"]


def test_one_figure_keeps_its_reveal_and_only_its_own_sentence(visit, screenshot):
    figures = {
        "lesson?step=par": "any",
        "exercises?exercise=par": "any",
        "game?f_hat=0.2,0.5,0.9&mode=minnie": "the-error-is-an-area",
    }
    scenes = [{"link": link, "figure": figure} for link, figure in figures.items()]
    talk = json.dumps({"format": "dec-talk", "version": 1, "scenes": scenes}).encode()
    visitor = visit("game").load(talk).click("Give the talk")
    for number, revealed in enumerate(["when both play perfectly", "Solved"], 1):
        assert revealed not in visitor.text and revealed in clicks(visitor, "PageDown").text
        screenshot(visitor, f"one-figure-{number}")
        clicks(visitor, "PageDown")
    assert visitor.page.locator("p.live").count() == 0
    assert clicks(visitor, "PageDown").state["p"][0] > 0.8


def test_presented_steps_and_solutions_fit_the_screen(visit, screenshot):
    visitor = visit("?present=1")
    for step in ORDER[-2:]:
        assert visitor.go(f"?step={step}").page.evaluate(OVERFLOW) == []
    assert clicks(visitor, "PageDown", "PageDown").page.locator("h1").bounding_box()["y"] >= 0
    for key in EXERCISES:
        visitor.go(f"exercises?exercise={key}").click("Answer")
        assert visitor.page.evaluate(OVERFLOW) == [], key
    screenshot(visitor, "presented-solution")


@pytest.mark.parametrize("talk", [False, True])
def test_an_idle_booth_returns_to_presenter_mode(visit, talk):
    visitor = visit("talk?talk=demo")
    visitor.page.clock.install()
    visitor.click("Loop") if talk else visitor.go("?booth=1&present=1")
    assert not visitor.click("Leave (Esc)").state["present"]
    visitor.page.clock.fast_forward(46_000)
    assert (visitor.settle().state["present"], visitor.state["slide"]) == (True, int(talk))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_talk_becomes_slide_sized_figures_and_a_beamer_file_that_compiles(visit, tmp_path):
    visitor = visit("talk?talk=demo&part=handout")
    visitor.page.get_by_text("4 of 4 drawn").wait_for()
    data = visitor.downloaded(visitor.page.get_by_role("button", name="Download for Beamer").click)
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    for scene in range(1, 5):
        boxes = [PdfReader(f).pages[0].mediabox for f in tmp_path.glob(f"figures/0{scene}*")]
        assert sum(box.width for box in boxes) == pytest.approx(840, abs=30)
        assert [float(box.height) for box in boxes] == pytest.approx([380] * len(boxes), abs=2)
    command = ["pdflatex", "-halt-on-error", "talk.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len(PdfReader(tmp_path / "talk.pdf").pages) == 5


def test_a_figure_takes_the_chosen_size_and_keeps_letters_that_the_fonts_lack(visit):
    # An Armenian letter, which the browser has in DejaVu.
    visitor = visit("price?f_hat=0.2,0.5,0.9&gamma=10&names=ա,B,C")
    chart = visitor.page.locator("figure").first
    chart.locator("summary").click()
    chart.get_by_label("Size").select_option("340 × 260")
    data = visitor.downloaded(chart.get_by_role("button", name="PDF").click)
    (page,) = PdfReader(io.BytesIO(data)).pages
    assert list(page.mediabox)[2:] == pytest.approx([340, 260], abs=2)
    assert "?" not in page.extract_text() and "B" in page.extract_text()
    inks = [max(label.image.getchannel("A").tobytes()) for label in page.images]
    assert inks and min(inks) > 200
