import contextlib
import os

import pytest
from driver import Visitor, launch, publishing, serving
from filelock import FileLock
from playwright.sync_api import Error, sync_playwright

from dec_demo.cli import main

# Optimising Pyodide's WebAssembly would double the work of starting it, and a test ends too soon
# to gain by that. So only the very busiest functions are optimised.
BRIEF_VISITS = [
    "--js-flags=--wasm-tiering-budget=500000000 --no-wasm-inlining --wasm-lazy-validation",
    "--disable-gpu",
]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    try:
        chromium = launch(playwright, *BRIEF_VISITS)
    except Error as error:
        pytest.skip(f"Chromium did not start: put it on PATH, or set CHROMIUM. {error}")
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def built_site(run_folder):
    """built_site() is the folder of a site, built once for all the workers of a run."""
    folder = run_folder / "public" / "course"

    def build():
        with FileLock(run_folder / "site.lock"):
            if not folder.exists() and main(["site", str(folder)]):
                pytest.skip("The site's runtime is missing")
        return folder

    return build


@pytest.fixture(scope="session")
def hosts(built_site):
    """hosts("streamlit") is that host's address. Each starts when it is first wanted."""
    started = {}
    with contextlib.ExitStack() as running:

        def address(host):
            if host == "site" and host not in started:
                folder = built_site()
                started[host] = f"{running.enter_context(publishing(folder.parent))}/{folder.name}"
            if host not in started:
                script = {"bare": None, "streamlit": "app.py"}[host]
                started[host] = running.enter_context(serving(script))[0]
            return started[host]

        yield address


@pytest.fixture
def host():
    """A module whose tests belong on other hosts overrides this."""
    return "bare"


@pytest.fixture(scope="session")
def emptied_tabs(browser):
    """The visitors that earlier tests have left on the bare host, by whether it is on a phone."""
    return {}


@pytest.fixture(scope="module")
def idle_tabs():
    """The visitors that a file's earlier tests have left on other hosts, by their server."""
    tabs = {}
    yield tabs
    for visitor in tabs.values():
        visitor.context.close()


@pytest.fixture
def visit(request, browser, hosts, host, emptied_tabs, idle_tabs):
    """visit("game?gamma=2", phone=True) opens a page. A script error fails the test.

    Loading the dashboard takes as long as most tests. So on the bare host, an earlier test's tab is
    emptied and used again. Elsewhere a test marked `same_tab` goes on in one, with its storage and
    history. With None for an address, nothing is opened.
    """
    failures, visitors = request.session.testsfailed, []
    shares = host == "bare" or request.node.get_closest_marker("same_tab")
    tabs = emptied_tabs if host == "bare" else idle_tabs

    def open_page(address, at=None, phone=False, service_workers="block", **preferences):
        server = at or hosts(host)
        key = (server, phone) if shares and not at and address is not None else None
        idle = tabs.pop(key, None)
        visitor = idle or Visitor(browser, server, phone=phone, service_workers=service_workers)
        visitors.append((key, visitor.prefer(**preferences)))
        if idle:
            return idle.restart(address) if host == "bare" else idle.start_over(address)
        return visitor if address is None else visitor.open(address)

    yield open_page
    problems = [problem for _, visitor in visitors for problem in visitor.problems]
    passed = not problems and request.session.testsfailed == failures
    for key, visitor in visitors:
        if key and passed and key not in tabs and visitor.put_aside(host == "bare"):
            tabs[key] = visitor
        else:
            if not passed:
                print(visitor.status())
            visitor.context.close()
    assert problems == []


@pytest.fixture
def screenshot():
    """screenshot(visitor, name) keeps a picture in $DEC_DEMO_SCREENSHOTS, if that is set."""
    folder = os.environ.get("DEC_DEMO_SCREENSHOTS")
    return lambda visitor, name: folder and visitor.screenshot(f"{folder}/{name}.png")
