"""The room plays, on `dec-demo --classroom`, over real connections."""

import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier

import numpy as np
import pytest
from launching import started

from benchmarks.harness import ROOT
from dec_demo import Game, best_reply

TALK = ROOT / "tests" / "talks" / "fixtures" / "talk-1.json"
GAME = Game([0.2, 0.5, 0.9], 2.5)


@pytest.fixture
def classroom(request):
    with started("--classroom", f"--workers={request.param}") as (_, server, ticket):
        yield f"http://{server}", ticket


def post(address, together=None, **request):
    with closing(HTTPConnection(address.removeprefix("http://"), timeout=60)) as connection:
        connection.connect()
        if together:
            together.wait()
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/dec-room", json.dumps(request), headers)
        return json.load(connection.getresponse())


def shows(visitor, words):
    visitor.page.get_by_text(words).first.wait_for()
    return visitor.settle()


@pytest.mark.parametrize("classroom", [2], indirect=True)
def test_a_game_and_a_bet_from_question_to_reveal(visit, classroom, screenshot):
    address, ticket = classroom
    presenter = visit(f"game?f_hat=0.2,0.5,0.9&gamma=2.5{ticket}", at=address)
    scene = shows(presenter, "Ask the room").address
    assert "#" not in presenter.page.url
    assert "refused" in post(address, action="claim", ticket=ticket.split("=")[1])
    shows(presenter.click("Ask the room"), "0 answers")

    phone = shows(visit("", at=address, phone=True), "Nothing is sent yet")
    shows(phone.click("Send my answer"), "No. 1")
    mine = phone.drag("p-0", 0.7).state["p"]
    screenshot(phone, "room-phone")
    asked = post(address, browser="late")["question"]["id"]
    for action in ("open", "close", "reveal", "end"):
        assert "presenter" in post(address, action=action, key="a guess")["refused"]
    for typed in ("<b>", [1, 1, 1], [0.5, 0.5], [float("nan"), 0, 1]):
        assert "refused" in post(address, action="answer", id=asked, answer=typed, browser="odd")

    answers = np.random.default_rng(0).dirichlet([4, 2, 1], 120).tolist()
    together = Barrier(len(answers))
    with ThreadPoolExecutor(len(answers)) as pool:
        request = {"action": "answer", "id": asked}
        jobs = [
            pool.submit(post, address, together, **request, answer=p, browser=n)
            for n, p in enumerate(answers)
        ]
    numbers = [job.result()["question"]["number"] for job in jobs]
    assert sorted(numbers) == list(range(2, 122))
    shows(presenter, "121 answers")
    phone.page.reload()
    assert shows(phone, "No. 1").state["p"] == mine

    shows(presenter.click("Close the question"), "Each dot is")
    assert "closed" in post(address, action="answer", id=asked, answer=[1, 0, 0])["refused"]
    shows(presenter.click("Reveal"), "came closest")
    screenshot(presenter, "room-reveal")
    worst = best_reply(GAME, [mine, *answers]).value
    assert f"No. {[1, *numbers][worst.argmin()]} came closest" in presenter.text
    average = best_reply(GAME, np.mean([mine, *answers], axis=0)).value
    assert f"wins {average:.3g}." in presenter.text
    assert f"Max wins {worst[0]:.3g}." in shows(phone, "Against the best").text
    key = presenter.store("host.storage.get('key')")
    assert key not in presenter.page.content() + presenter.page.url
    sheet = presenter.downloaded(lambda: presenter.click("Download CSV")).decode("utf-8-sig")
    rows = list(csv.reader(sheet.splitlines()))
    assert len(rows) == 122 and list(map(float, rows[1][1:4])) == mine
    assert presenter.click("Back to the scene").settle("game").address == scene
    phone.settle("lesson")

    shows(presenter.go("?step=greedy").click("Ask the room"), "0 answers")
    shows(shows(phone, "Almost none").click("Almost none"), "No. 1")
    with phone.page.expect_response(
        lambda reply: '"answer":"half"' in (reply.request.post_data or "")
    ):
        phone.click("About half")
    shows(presenter.click("Close the question"), "The room's bets")
    assert "✓" not in presenter.text
    assert re.search(r"✓ 3\s+About half\s+1", shows(presenter.click("Reveal"), "✓ 3").text)
    screenshot(presenter, "room-tally")
    shows(phone, "You were right")


@pytest.mark.parametrize("classroom", [1], indirect=True)
def test_a_question_within_a_talk_takes_the_clicker_and_holds_the_phones(
    visit, classroom, screenshot
):
    address, ticket = classroom
    scenes = [{"link": "game?f_hat=0.2,0.5,0.9", "figure": "minnie-plays-p"}, "price"]
    talk = {"format": "dec-talk", "version": 1, "view": "reward", "scenes": scenes}
    presenter = visit(f"game{ticket}", at=address).load(json.dumps(talk).encode())
    shows(presenter.click("Give the talk").click("Ask the room"), "0 answers")
    phone = shows(visit("", at=address, phone=True), "predicted rewards")
    screenshot(phone, "room-rewards")
    shows(phone.click("Send my answer"), "No. 1").click("Reset")
    shows(phone, "No. 1")
    for words in ("Each dot is", "came closest", "Minnie plays"):
        presenter.page.keyboard.press("PageDown")
        shows(presenter, words)
    assert (presenter.store("screen.page"), presenter.state["slide"]) == ("game", 1)


def test_only_the_presenter_s_browser_gets_the_notes_of_a_given_talk(visit):
    with started("--talk", str(TALK)) as (_, server, link):
        address = f"http://{server}"
        presenter, student = visit(link, at=address), visit("talk", at=address)
        assert presenter.reload().state["talk"]["scenes"][0]["notes"].startswith("Ask first")
        sent = json.dumps(student.open(presenter.address).store("screen"))
        assert "Ask first" not in sent and student.state["talk"]["scenes"][0]["heading"]
