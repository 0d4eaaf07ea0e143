"""The main journey in Firefox and WebKit, as the system's packages supply them."""

import base64
import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from driver import HOLD_THE_CLOCK, WATCH_COPYING
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from websockets.sync.client import connect

from dec_demo import Game, solve

STAGE = ".dec:not(.inset)"  # not the outline that stands in while Python loads
STORE = f"document.querySelector('{STAGE}')?.store"
# Selenium's WebKitGTK class calls a form of its own API that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


def need(*programs):
    paths = [shutil.which(program) for program in programs]
    if not all(paths):
        pytest.skip(f"It needs {', '.join(programs)}")
    return paths


class Firefox:
    """By WebDriver BiDi: Playwright needs a newer Firefox than Debian's, and Selenium a driver."""

    def __init__(self, folder):
        (path,) = need("firefox-esr")
        # With no name lookups, its background services reach nobody.
        settings = {
            "network.dns.disabled": "true",
            "javascript.options.wasm_optimizingjit": "false",
        }
        (folder / "user.js").write_text(
            "".join(f'user_pref("{k}", {v});' for k, v in settings.items())
        )
        command = [path, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        env = os.environ | {"HOME": str(folder)}
        self.running = ExitStack()
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env)
        self.running.enter_context(process)
        self.running.callback(process.terminate)
        address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
        socket = connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60)
        self.socket, self.close = self.running.enter_context(socket), self.running.close
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 720}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.tab, wait="complete")

    def value(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        found = self.call("script.evaluate", target={"context": self.tab}, **script)
        return json.loads(found["result"]["value"])

    def press(self, *points):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.call("input.performActions", context=self.tab, actions=[mouse])

    def screenshot(self, path):
        picture = self.call("browsingContext.captureScreenshot", context=self.tab)["data"]
        Path(path).write_bytes(base64.b64decode(picture))


class WebKit:
    """WebKitGTK has no headless mode, so it gets a virtual screen."""

    def __init__(self, _):
        driver, xvfb = need("WebKitWebDriver", "Xvfb")
        command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
        self.screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        env = os.environ | {"DISPLAY": f":{int(self.screen.stdout.readline())}"}
        env["JSC_useOMGJIT"] = "false"  # As for Chromium, in conftest.py.
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # The virtual screen would emulate a GPU.
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(driver, env=env)
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.set_window_size(1280, 850)
        self.open, self.screenshot = self.driver.get, self.driver.save_screenshot
        self.reload = self.driver.refresh

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press(self, *points):
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        for i, (x, y) in enumerate(points):
            pointer.move_to_location(round(x), round(y))
            if i == 0:
                pointer.pointer_down()
        pointer.pointer_up()
        actions.perform()

    def close(self):
        self.driver.quit()
        self.screen.terminate()
        self.screen.communicate()


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def other(request, tmp_path_factory):
    browser = request.param(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.mark.parametrize("host", ["streamlit", "site"])
def test_the_main_journey(other, hosts, host, screenshot):
    def until(expression):
        for _ in range(2400):
            if other.value(f"Boolean({expression})"):
                return
            time.sleep(0.05)
        pytest.fail(f"Never true: {expression}")

    def settled(page):
        until(f"document.querySelector('{STAGE}[data-waiting=false][data-page={page}] .picture')")
        return other.value(f"{STORE}.state")

    def middle(selector, words=""):
        every = f"[...document.querySelectorAll('{selector}')]"
        found = f"{every}.find((element) => element.innerText.includes('{words}'))"
        other.value(f"{found}.scrollIntoView({{ block: 'nearest' }})")
        box = other.value(f"{found}.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    other.open(f"{hosts(host)}/game?f_hat=0.2,0.5,0.9&gamma=10")
    settled("game")
    other.value("addEventListener('error', (e) => (window.failure = e.message))")
    x, y = middle("[data-id=f_hat-0]")
    other.press((x, y), (x, y - 20), (x, y - 40))
    f_hat = settled("game")["f_hat"]
    assert f_hat[0] > 0.6 and other.value("String(getSelection())") == ""
    other.press(middle("button", "Best for Minnie"))
    assert settled("game")["p"] == pytest.approx(solve(Game(f_hat, 10)).p)
    # A formula's exponent is set above its base.
    parts = "[...document.querySelector('.equation msup').children]"
    base, exponent = other.value(f"{parts}.map((part) => part.getBoundingClientRect().bottom)")
    assert exponent < base - 4
    other.value(WATCH_COPYING)
    other.press(middle("button", "Copy link"))
    until("window.copying")
    screenshot(other, f"{type(other).__name__}-{host}")
    # More changes of address than WebKit allows in ten seconds.
    write = f"{STORE}.host.address.replace('./game?gamma=' + i)"
    other.value(f"Array.from({{ length: 150 }}, (_, i) => {write}).length")
    other.press(middle("button", "Be Minnie"))
    until("location.search.includes('mode=minnie')")
    other.press(middle(".doors a"))
    assert settled("price")["f_hat"] == f_hat
    other.value("history.back()")
    assert settled("game")["mode"] == "minnie"
    assert other.value("window.failure") is None
    other.value(HOLD_THE_CLOCK)
    other.value(
        f"['?gamma=2', '?gamma=3'].map((to) => {STORE}.host.address.replace('./game' + to))"
    )
    other.reload()
    assert settled("game")["gamma"] == 3
