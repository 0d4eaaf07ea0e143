"""The route that answers requests, on a server of the tests' own."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from starlette.datastructures import Headers
from starlette.requests import Request

from benchmarks.harness import serving
from dec_demo.hosts import assets
from dec_demo.hosts.server import routes
from dec_demo.hosts.server.routes import LARGE_REQUEST, LARGEST_REQUEST, MOST_LARGE_REQUESTS

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server():
    with serving(None) as (address, _):
        yield address.removeprefix("http://")


def post(server, body, headers, path="/dec-answer"):
    with closing(HTTPConnection(server, timeout=60)) as connection:
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def screen(text):
    return json.loads(text.strip().split("\n\n")[-1].removeprefix("data: "))


def test_our_own_page_is_answered(server):
    request = json.dumps({"page": "game", "link": "gamma=3"})
    for origin in ({}, {"Origin": f"http://{server}"}, {"Sec-Fetch-Site": "same-origin"}):
        status, text = post(server, request, JSON | origin)
        assert (status, screen(text)["state"]["gamma"]) == (200, 3)


@pytest.mark.parametrize(
    "headers",
    [
        JSON | {"Origin": "http://elsewhere.invalid"},
        JSON | {"Origin": "null"},
        JSON | {"Sec-Fetch-Site": "cross-site"},
        {"Content-Type": "text/plain"},
    ],
)
def test_another_origin_is_refused(server, headers):
    assert post(server, "{}", headers)[0] == 403


def test_large_requests_get_the_same_answers_and_give_up_their_places(server):
    request, padding = json.dumps({"page": "bandit", "link": "rounds=50"}), " " * LARGE_REQUEST
    expected = screen(post(server, request, JSON)[1])
    for _ in range(MOST_LARGE_REQUESTS + 1):
        with closing(HTTPConnection(server)) as cut_off:
            cut_off.request("POST", "/dec-answer", "{", JSON | {"Content-Length": "2000000"})
        assert screen(post(server, request + padding, JSON)[1]) == expected
    assert screen(post(server, padding + "[]", JSON)[1]) == {"refused": "That is not a request."}


def test_a_browser_keeps_the_files_that_the_page_names_and_no_others(server):
    def get(path):
        with closing(HTTPConnection(server, timeout=60)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.getheader("Cache-Control"), response.read()

    assert f'src="{assets.folder()}/host/bare.js"' in get("/game")[1].decode()
    kept, script = get(f"/{assets.folder()}/stage.js")
    assert "immutable" in kept and get("/dec-assets-older/stage.js") == ("no-cache", script)


def test_the_files_folder_changes_with_any_of_them(monkeypatch):
    usual, read = assets.folder(), Path.read_bytes
    for name in ("store.js", "theme.css", "http.js", "streamlit.js", "plotly.min.js"):
        monkeypatch.setattr(Path, "read_bytes", lambda p, n=name: read(p) + b" " * (p.name == n))
        assert assets.folder.__wrapped__() != usual


def test_a_request_has_a_largest_size(server):
    assert post(server, " " * (LARGEST_REQUEST + 1), JSON)[0] == 413


def test_the_room_parses_nothing_large_enough_to_delay_other_visitors(server):
    assert post(server, "{}".ljust(LARGE_REQUEST), JSON, "/dec-room")[0] == 200
    refusal = post(server, "{}".ljust(LARGE_REQUEST + 1), JSON, "/dec-room")
    assert refusal == (413, "A request holds at most 1 MB.")


def test_an_upload_that_stalls_is_refused(monkeypatch):
    monkeypatch.setattr(routes, "_STALLED_SECONDS", 0.01)
    (route,) = (route for route in routes.routes() if route.path.endswith("dec-answer"))
    parts = [{"type": "http.request", "body": b"{", "more_body": True}]

    async def receive():
        return parts.pop() if parts else await asyncio.Future()

    request = Request({"type": "http", "headers": Headers(JSON).raw}, receive)
    # On a thread of its own, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor(1) as pool:
        refusal = pool.submit(asyncio.run, asyncio.wait_for(route.endpoint(request), 60)).result()
    assert refusal.status_code == 408 and not parts


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 100_000])
def test_what_is_no_request_is_refused(server, body):
    assert post(server, body, JSON)[0] == 400


@pytest.mark.parametrize("request_", [{"page": 3}, {"edits": [{"go": 1}]}, {"edits": "x"}])
def test_a_request_of_the_wrong_shape_still_gets_a_page(server, request_):
    status, text = post(server, json.dumps(request_), JSON)
    assert status == 200 and screen(text)["notices"]
