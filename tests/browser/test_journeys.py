"""The main journeys, on both hosts that visitors use."""

import csv
import io
import json
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook
from pypdf import PdfReader

from dec_demo import Game, solve

NAMES = ["<img src=x onerror=alert(1)>", "**b** $x^2$ [a](./price)", "=SUM(A1:A9)"]
HOSTILE = f"game?f_hat=0.2,0.5,0.9&gamma=10&names={quote(','.join(NAMES))}"

pytestmark = pytest.mark.same_tab


@pytest.fixture(params=["streamlit", "site"])
def host(request):
    return request.param


def test_a_link_a_drag_and_a_solve(visit):
    visitor = visit("?f_hat=0.2,0.5,0.9&gamma=10")
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert visitor.address == "game?f_hat=0.2,0.5,0.9&gamma=10"
    assert "par is 0.05" in visitor.text and visitor.page.title() == "The game · The DEC"
    state = visitor.drag("f_hat-0", 0.9).click("Best for Minnie").state
    assert state["p"] == pytest.approx(solve(Game(state["f_hat"], 10)).p)
    link = visitor.copied_link()
    assert visitor.open(link.removeprefix(f"{visitor.server}/")).state == state


def test_one_navigation_is_one_entry_in_the_history_and_a_drag_is_none(visit):
    visitor = visit("game?f_hat=0.4,0.5&gamma=10")
    entries = visitor.page.evaluate("history.length")
    game = visitor.drag("f_hat-0", 0.9).drag("p-0", 0.3).address
    f_hat = visitor.state["f_hat"]
    price = visitor.navigate("The price γ").address
    assert visitor.state["f_hat"] == f_hat
    visitor.page.get_by_role("link", name="Swapping min and max").last.click()
    order = visitor.settle("order").address
    visitor.click("his move")
    assert visitor.page.evaluate("history.length") == entries + 3
    for address in (order, price, game):
        assert visitor.back().address == address
        assert visitor.store("notices") == []
    visitor.page.go_forward()
    assert visitor.settle("price").address == price


def test_a_scenario_saves_and_loads_from_another_page_and_its_names_stay_text(visit):
    visitor = visit(HOSTILE + "&mode=minnie&p=0,0.5,0.5")
    scene = visitor.state
    saved = visitor.downloaded(lambda: visitor.click("Save"))
    assert json.loads(saved)["version"] == 1
    price = visitor.go("price?gamma=7").address
    visitor.load(saved.decode().replace("\n", "\r\n").encode("utf-16"))
    assert visitor.settle("game").state == scene
    assert NAMES[0] in visitor.page.inner_text("p.live")
    assert visitor.page.locator(".dec img").count() == 0
    picture = ElementTree.fromstring(visitor.exported("The landscape", "SVG"))
    assert f"only {NAMES[0]}" in "".join(picture.itertext())
    page = PdfReader(io.BytesIO(visitor.exported("The landscape", "PDF"))).pages[0]
    assert f"only {NAMES[0]}" in page.extract_text() and len(page.images) == 1
    rows = list(
        csv.reader(visitor.exported("Minnie plays", "CSV").decode("utf-8-sig").splitlines())
    )
    assert [row[1:] for row in rows[1:]] == [
        [NAMES[0], "0"],
        [NAMES[1], "0.5"],
        [f"'{NAMES[2]}", "0.5"],
    ]
    assert rows[0] == ["series", "action", "chance"]
    assert visitor.back().address == price


def test_a_race_is_simulated_and_plays(visit):
    visitor = visit("bandit?losses=0.3,0.2,0.1&seed=5&rounds=200&runs=10")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.wait_for_function("document.querySelector('.dec').store.state.round > 5")
    visitor.click("Reset")
    assert visitor.store("busy") == 0 and visitor.state["round"] == visitor.state["rounds"]


def test_presenter_mode_hides_the_chrome_and_one_key_resets(visit):
    visitor = visit("game?f_hat=0.4,0.5&gamma=10&present=1")
    scene = visitor.state
    assert not visitor.page.locator(".navigation").is_visible()
    assert visitor.drag("p-0", 0.9).state != scene
    visitor.page.keyboard.press("r")
    assert visitor.settle().state == scene
    visitor.page.keyboard.press("Escape")
    assert "present" not in visitor.settle().address


def test_a_file_of_data_opens_from_any_page_and_can_be_corrected(visit):
    visitor, workbook, file = visit("game"), Workbook(), io.BytesIO()
    for line in [["Clicks in May"], ["Red", "Blue"], *[[day % 2, 1] for day in range(30)]]:
        workbook.active.append(line)
    workbook.save(file)
    visitor.load(file.getvalue(), "may.xlsx").settle("data").choose("More is", "better")
    assert "may.xlsx: 30 rows" in visitor.text and "hindsight, gives 30" in visitor.text
    visitor.load("Café;Thé\n0,5;1,5\n1,5;3,5\n".encode("cp1252"), "prices.txt")
    assert "Thé" in visitor.text
    assert "may.xlsx" in visitor.click("Undo").text


def test_plotly_labels_the_landscape_s_contours(visit):
    visitor = visit("price").with_plotly().go("game?f_hat=0.2,0.5,0.9&gamma=10")
    chart = visitor.page.locator("figure", has_text="The landscape")
    chart.scroll_into_view_if_needed()
    chart.locator(".study.current").wait_for()
    levels = [float(text) for text in chart.locator(".contourlabels text").all_text_contents()]
    assert levels and min(levels) > solve(Game([0.2, 0.5, 0.9], 10)).value
