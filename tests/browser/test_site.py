"""What only the static site has to get right."""

import gzip
import json
import os
import re
import shutil
import time
from pathlib import Path

import numpy as np
import pytest
from driver import serving_files
from screens import SLUGS, drawn, parts, show
from walks import SHORT_LINKS

from dec_demo import Game, solve

FIGURE = "minnies-best-p"
IDLE_WORKERS = "window.Worker = class { postMessage() {} }"
TESTS = Path(__file__).parents[1]


@pytest.fixture
def host():
    return "site"


def hold_python(visitor):
    """Python's runtime does not arrive until the returned function is called."""
    visitor.context.route("**/runtime-*/**", lambda route: None)
    return lambda: visitor.context.unroute("**/runtime-*/**")


def numbers(tree):
    return np.array([part for part in parts(tree) if type(part) in (int, float)], dtype=float)


def test_every_page_opens_without_python(visit):
    visitor = visit(None)
    visitor.context.add_init_script(IDLE_WORKERS)
    for slug in SLUGS:
        assert visitor.open(f"{slug}/").store("screen.page") == slug
        visitor.page.evaluate("sessionStorage.clear()")


def test_a_drag_waits_for_python_then_every_page_gets_the_server_s_numbers_and_files_open(visit):
    visitor = visit(None)
    release, fetched = hold_python(visitor), []
    visitor.context.on("request", lambda request: fetched.append(request.url.split("/")[-1]))
    visitor.open("game/").drag("p-0", 0.2, release=False)
    p = visitor.state["p"]
    visitor.page.mouse.up()
    visitor.page.get_by_text("Loading Python").wait_for()
    release()
    assert visitor.settle().store("screen.state.p") == p
    for slug in SLUGS:
        native = show(slug, SHORT_LINKS.get(slug, ""))
        # An edit that changes nothing, so that the ready-made screen is not the answer.
        visitor.go(native.address.removeprefix("./")).store("ask({ set: {} })")
        text = visitor.settle().page.evaluate(
            "JSON.stringify(document.querySelector('.dec').store.screen)"
        )
        assert json.loads(text)["notices"] == []
        theirs, ours = numbers(drawn(text)[0]), numbers(drawn(native)[0])
        assert theirs == pytest.approx(ours, rel=1e-4, abs=1e-5, nan_ok=True), slug
    assert "python.bin" in fetched and "python-rest.bin" not in fetched

    # The second archive comes when a file needs it.
    visitor.load((TESTS / "settings/fixtures/setting-v1.json").read_bytes()).settle("build")
    assert visitor.store("notices") == []
    banners = gzip.compress((TESTS / "tables/fixtures/banners.csv").read_bytes())
    assert "banners.csv.gz: " in visitor.load(banners, "banners.csv.gz").settle("data").text


def test_python_is_within_its_size(built_site):
    needed = [*built_site().glob("runtime-*/pyodide*"), *built_site().glob("*/python.bin")]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in needed) < 10_700_000


def test_a_link_shows_its_own_numbers_and_a_dead_worker_or_a_long_race_stops_no_solve(visit):
    visitor = visit(None)
    release = hold_python(visitor)
    visitor.page.goto(f"{visitor.server}/game/?f_hat=0.1,0.7&gamma=3")
    visitor.page.get_by_text("Loading Python").wait_for()
    visitor.page.wait_for_selector(".outline [data-stat] .number")
    assert visitor.page.inner_text("h1") == "How much can Max win?"
    bars = visitor.page.wait_for_selector(".picture > g ~ g", state="attached")
    assert [float(n) for n in re.findall(r"0\.\d+?(?=0\.|$)", bars.text_content())] == [0.1, 0.7]
    assert visitor.page.locator(".picture > g ~ g").count() == 1
    assert visitor.page.locator(".number").all_inner_texts() == ["3"]
    release()
    visitor.settle("game").drag("p-0", 0.9)
    assert visitor.page.locator(".outline.dec").count() == 0
    scene, (worker,) = visitor.state, visitor.page.workers
    with worker.expect_event("close"):
        worker.evaluate("setTimeout(close)")
    assert visitor.click("Be Minnie").state == {**scene, "mode": "minnie"}
    visitor.store("go('./lab?scenario=finite&rounds=5000&runs=200&n=32')")
    visitor.page.get_by_text("Simulating").wait_for()
    visitor.go("game?f_hat=0.1,0.7&gamma=5").click("Best for Minnie")
    assert visitor.state["p"] == pytest.approx(solve(Game([0.1, 0.7], 5)).p)


def test_a_link_s_long_race_moves_to_a_second_worker(visit):
    visitor = visit(None)
    visitor.page.goto(f"{visitor.server}/lab/?scenario=finite&rounds=5000&runs=200&n=32")
    visitor.page.wait_for_selector(".dec:not(.outline) .chart")
    while len(visitor.page.workers) < 2:
        visitor.page.wait_for_event("worker")
    assert visitor.store("waiting")
    assert "par is 0.05" in visitor.go("game?f_hat=0.2,0.5,0.9&gamma=10").text


def test_it_works_offline_and_a_half_published_build_never_replaces_it(visit, built_site, tmp_path):
    folder = shutil.copytree(built_site(), tmp_path / "site")
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
      }
      return worker.state;
    }"""
    with serving_files(folder) as (address, _):
        visitor = visit("", at=address, service_workers="allow")
        visitor.page.wait_for_function("navigator.serviceWorker.controller")
        script = (folder / "offline.js").read_text(encoding="utf-8")
        newer = script.replace('{"id": "', '{"id": "newer')
        for text, state, later in (
            (newer.replace('"files": {', '"files": {"late.js": "", '), "redundant", 2),
            (newer, "activated", 4),
        ):
            (folder / "offline.js").write_text(text, encoding="utf-8")
            os.utime(folder / "offline.js", (time.time() + later,) * 2)  # Dates are whole seconds.
            assert visitor.page.evaluate(update) == state
    assert "par is 0.05" in visitor.open("game?f_hat=0.2,0.5,0.9&gamma=10").text
    assert visitor.exported("Minnie plays", "PDF").startswith(b"%PDF")


def test_a_browser_without_webassembly_is_told_so(visit):
    visitor = visit(None)
    visitor.context.add_init_script("delete window.WebAssembly")
    assert "cannot run Python" in visitor.open("game/").click("Be Max").text


def test_embeds_fit_their_frames_and_start_no_python_until_touched(visit):
    visitor = visit("price/", permissions=["clipboard-read", "clipboard-write"])
    chart = visitor.page.locator("figure", has_text="Minnie's best")
    chart.locator("summary").click()
    chart.get_by_role("button", name="Embed").click()
    visitor.page.get_by_text("Paste it into a page").wait_for()
    snippet = visitor.page.evaluate("navigator.clipboard.readText()").replace('loading="lazy"', "")
    assert f"#figure={FIGURE}" in snippet
    visitor.page.goto(f"{visitor.server}/..")
    visitor.page.set_content(snippet * 4 + snippet.replace("gamma=5", "gamma=7"))
    *ready, own = visitor.page.frames[1:]
    for frame in ready:
        frame.wait_for_selector(".chart", state="attached")
        assert frame.locator(".chart, .slider, p.live").count() == 3
        assert frame.evaluate("document.documentElement.scrollHeight") == 560
    own.get_by_role("button", name="Load the figure").wait_for()
    visitor.page.wait_for_timeout(600)
    assert visitor.page.workers == []
    own.get_by_role("button", name="Load the figure").click()
    assert own.inner_text(".readout") == "7" and len(visitor.page.workers) == 1
