"""Drives the dashboard in Chromium as a visitor would."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import shared_results
from playwright.sync_api import Error

from benchmarks import harness
from benchmarks.harness import free_port, launch, serving_files

__all__ = ["Visitor", "free_port", "launch", "publishing", "serving", "serving_files"]

TEXT = """() => {
  const root = document.querySelector(".dec");
  const swaps = [...root.querySelectorAll("math")].map((math) => {
    const stand = Object.assign(document.createElement("span"), { textContent: math.textContent });
    math.replaceWith(stand);
    return () => stand.replaceWith(math);
  });
  const text = root.innerText.replaceAll("fˆ", "f̂");
  swaps.forEach((undo) => undo());
  return text;
}"""
CAUGHT_UP = """() => {
  const { host, screen } = document.querySelector(".dec").store;
  return location.href === host.address.href(screen.address);
}"""
LATEST_ADDRESS = """() => {
  const { address } = document.querySelector(".dec").store.host;
  return address.href(address.read());
}"""
# "Copied" shows only briefly, so the page itself looks out for it.
WATCH_COPYING = """void new MutationObserver((_, observer) => {
  window.copying = /Copied|refused to copy/.exec(document.querySelector(".dec").textContent)?.[0];
  if (window.copying) observer.disconnect();
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""
# The second write of the address then waits for ever.
HOLD_THE_CLOCK = "void (performance.now = () => 1e9, window.setTimeout = () => 0)"
# The middle of a handle, and the height on the page of a value on its axis.
WAY = """(handle, value) => {
  handle.scrollIntoViewIfNeeded();
  const { x, y, width, height } = handle.getBoundingClientRect();
  const { top } = handle.parentNode.getBoundingClientRect();
  return [x + width / 2, y + height / 2, top + handle.closest(".plot").frame.y.pinned(value)];
}"""
# Points in a handle, given as fractions of its box from the bottom left.
SPOTS = """(handle, places) => {
  handle.scrollIntoViewIfNeeded();
  const { left, bottom, width, height } = handle.getBoundingClientRect();
  return places.map(([x, y]) => [left + x * width, bottom - y * height]);
}"""
# A presented scene is fitted to the screen in the frame after its first.
LAID_OUT = """(selector) => document.querySelector(selector) && new Promise((done) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(true);
  const afterFrame = () => requestAnimationFrame(() => port2.postMessage(0));
  if (document.querySelector(selector).store.state.present) requestAnimationFrame(afterFrame);
  else afterFrame();
})"""
# Pixels cost a tenth of a test's time. Tests of colour, and screenshots, call `painted`.
UNPAINTED = """{
  window.unpainted = new CSSStyleSheet();
  unpainted.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets.push(unpainted);
}"""
NOTE_LISTENERS = """{
  const add = addEventListener;
  window.listeners = [];
  window.addEventListener = (...given) => (listeners.push(given), add(...given));
}"""
# Plotly takes a second to load, for contours that few tests look at. They call `with_plotly`.
NO_PLOTLY = """HTMLHeadElement.prototype.append = function (...nodes) {
  if (/plotly.js$/.test(nodes[0].src) && !window.wantsPlotly) queueMicrotask(nodes[0].onerror);
  else Element.prototype.append.apply(this, nodes);
}"""
STATUS = """() => {
  const { screen, edits, notices, exchange } = document.querySelector(".dec").store;
  const [{ address, partial }, { offline, explanation, report }] = [screen ?? {}, exchange];
  const status = { address, partial, notices, offline, explanation, report, edits };
  return JSON.stringify(status).slice(0, 2000);
}"""
IS_UNTOUCHED = """() => Boolean(document.querySelector(".dec")?.store) && !window.wantsPlotly &&
  [setTimeout, performance.now, Storage.prototype.getItem].every((f) => /native code/.test(f))"""
# Leaves the document as it was before the host's script ran, but with the modules loaded.
EMPTY = """(forget) => {
  if (!forget) dispatchEvent(new PageTransitionEvent("pagehide"));
  document.querySelector(".dec").store.close();
  for (const given of listeners.splice(0)) removeEventListener(...given);
  for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
  if (forget) for (const storage of [localStorage, sessionStorage]) storage.clear();
  delete window.copying;
  unpainted.disabled = false;
}"""
RESTART = """async (address) => {
  history.replaceState(null, "", address);
  scrollTo(0, 0);
  const { src } = document.querySelector("script[src$='host/bare.js']");
  await import(`${src}?${(window.starts = (window.starts ?? 0) + 1)}`);
}"""


@contextmanager
def publishing(folder):
    """The address of a file server that, like GitHub Pages, lets browsers keep its files."""

    class Files(SimpleHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

        def handle(self):
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def serving(script="app.py", port=None, env=None):
    """As the harness's, for a server that shares the run's simulations."""
    return harness.serving(script, port, shared_results.environment() | (env or {}))


class Fence(StreamRequestHandler):
    """A proxy that forwards nothing, and reports each request to the latest visitor.

    Listening to all of a page's requests instead would add a quarter to the cost of loading it.
    """

    problems: list[str]

    def handle(self):
        if line := self.rfile.readline().decode(errors="replace").strip():
            self.problems.append(f"left the server: {line}")


@cache
def fence_address():
    server = ThreadingTCPServer(("127.0.0.1", 0), Fence)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_address[1]}"


class Visitor:
    """One browser context. `problems` collects script errors and requests to other hosts."""

    def __init__(self, browser, server, *, phone=False, service_workers="block"):
        self.server = server
        self.context = browser.new_context(
            viewport={"width": 390, "height": 800} if phone else {"width": 1280, "height": 720},
            has_touch=phone,
            # Only the server's own port is reached directly: even the rest of loopback is not.
            proxy={"server": fence_address(), "bypass": f"<-loopback>,{urlsplit(server).netloc}"},
            service_workers=service_workers,  # Ours copies the whole site.
        )
        self.context.add_init_script(f"{NOTE_LISTENERS};{NO_PLOTLY};{UNPAINTED}")
        self.page = self.context.new_page()
        self.size = self.page.viewport_size
        self.page.set_default_timeout(120_000)  # Only to end a hang: CI may be slow and busy.
        self.problems = Fence.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))

    def prefer(self, dark=False, reduced_motion="no-preference", permissions=()):
        """Sets what the visitor has chosen in their system and browser."""
        self.page.emulate_media(color_scheme=["light", "dark"][dark], reduced_motion=reduced_motion)
        self.context.clear_permissions()
        if permissions:
            self.context.grant_permissions(permissions)
        return self

    def with_plotly(self):
        """Lets the charts that are drawn from now on have their readouts and contours."""
        self.page.evaluate("window.wantsPlotly = true")
        return self

    def painted(self):
        """Lets the page be seen, until it is loaded again."""
        self.page.evaluate("unpainted.disabled = true")
        return self

    def open(self, address):
        self.page.goto(f"{self.server}/{address}")
        self.page.wait_for_selector(".dec:not(.outline) :is(h1, .embedded)")
        return self.settle()

    def go(self, address):
        """Opens another scene without loading the page again, which is much quicker."""
        self.store(f"go({json.dumps(f'./{address}')})")
        return self.settle()

    def put_aside(self, emptied):
        """Readies the tab for another test. False if this one has changed its clock or the like."""
        page = self.page
        if self.context.pages != [page] or page.viewport_size != self.size:
            return False
        if not page.evaluate(IS_UNTOUCHED):
            return False
        page.mouse.up()
        page.mouse.move(0, 0)
        if emptied:
            page.evaluate(EMPTY, True)
        page.unroute_all(behavior="ignoreErrors")
        return True

    def status(self):
        """What the page was showing and waiting for, to go beside a failure."""
        with suppress(Error):
            return self.page.evaluate(STATUS)

    def restart(self, address):
        """As `open`, in a tab of the bare host that was emptied."""
        Fence.problems = self.problems
        session = self.context.new_cdp_session(self.page)
        session.send("Page.resetNavigationHistory")
        session.detach()
        self.page.evaluate(RESTART, f"{self.server}/{address}")
        return self.settle()

    def start_over(self, address):
        """Opens a scene in a tab that another test has used, by way of a page that is cheap."""
        Fence.problems = self.problems
        return self.go("marking").go(address)

    def reload(self):
        self.page.reload()
        return self.settle()

    def remount(self):
        """What a reload does to the stage on the bare host, in a fifth of the time."""
        address = self.page.evaluate(LATEST_ADDRESS)
        self.page.evaluate(EMPTY, False)
        self.page.evaluate(RESTART, address)
        return self

    def offline(self, off=True):
        """Cuts the page off from Python, or connects it again."""
        if off:
            self.page.route("**/dec-answer", lambda route: route.abort())
        else:
            self.store("exchange.abort()")  # A request that is not yet refused would get through.
            self.page.unroute("**/dec-answer")
            self.store("sync()")
        return self if off else self.settle()

    def settle(self, slug=None):
        """Waits until Python has answered every edit, and the answer is laid out."""
        on_page = f"[data-page={slug}]" if slug else ""
        self.page.wait_for_function(LAID_OUT, arg=f".dec:not(.inset)[data-waiting=false]{on_page}")
        return self

    def store(self, path):
        return self.page.evaluate(f"document.querySelector('.dec').store.{path}")

    def until(self, condition):
        """Waits for a JavaScript `condition` on `store`."""
        self.page.wait_for_function(
            f"((store) => {condition})(document.querySelector('.dec').store)"
        )
        return self

    @property
    def state(self):
        return self.store("state")

    @property
    def text(self):
        """What is shown, with each formula on one line and in plain letters."""
        return self.page.evaluate(TEXT)

    def swipe(self, *points):
        """A finger's path, in the window's pixels. It stops before it lifts, so the page does."""
        touch, now = self.context.new_cdp_session(self.page), time.time()
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        places = [*([{"x": x, "y": y}] for x, y in points), []]
        # Chromium takes a finger's speed from these times, and not from when the events arrive.
        ages = [*(0.3 + 0.02 * i for i in reversed(range(len(points)))), 0]
        for kind, place, age in zip(kinds, places, ages, strict=True):
            event = {"type": kind, "touchPoints": place, "timestamp": now - age}
            touch.send("Input.dispatchTouchEvent", event)
        return self.settle()

    def drag_to(self, handle, value):
        """Drags a bar to `value` on its axis, to the nearest whole pixel, as a hand could."""
        x, y, height = self.page.locator(f".handle[data-id='{handle}']").first.evaluate(WAY, value)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x, round(height), steps=2)
        self.page.mouse.up()
        return self.settle()

    def navigate(self, label):
        """Opens a page from the navigation."""
        link = self.page.locator(
            ".navigation .wide a", has=self.page.get_by_text(label, exact=True)
        )
        link.evaluate("(link) => { link.closest('details')?.setAttribute('open', ''); }")
        link.click()
        return self.settle()

    def spots(self, handle, *places):
        """Points in the handle with this data-id, as fractions of its box from bottom left."""
        target = self.page.locator(f".handle[data-id='{handle}']:visible").first
        return target.evaluate(SPOTS, [list(place) for place in places])

    def spot(self, handle, x=0.5, y=0.5):
        return self.spots(handle, (x, y))[0]

    def drag(self, handle, y, x=0.5, release=True):
        start, end = self.spots(handle, (0.5, 0.5), (x, y))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        if release:
            self.page.mouse.up()
            self.settle()
        return self

    def slide(self, key, fraction):
        slider = self.page.locator(f"input[type=range][name={key}]").first
        box = slider.bounding_box()
        slider.click(position={"x": 9 + fraction * (box["width"] - 18), "y": box["height"] / 2})
        return self.settle()

    def click(self, name):
        self.page.locator(".dec").get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def choose(self, menu, option):
        if menu == "Presets":
            self.page.locator(".presets > summary").first.click()
            self.page.locator(".presets").get_by_role("button", name=option, exact=True).click()
        else:
            self.page.locator(f"select[aria-label='{menu}']").select_option(option)
        return self.settle()

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('.fold').forEach((f) => (f.open = true))")
        return self.settle()

    def type(self, key, text):
        field = self.unfold().page.locator(f"input[type=text][name='{key}']").first
        field.clear()
        field.press_sequentially(text)
        field.press("Enter")
        return self.settle()

    def screenshot(self, path, whole=False):
        size = self.painted().page.viewport_size
        if whole:
            # Streamlit scrolls an inner element, so the window must grow to hold the page.
            height = self.page.locator(".dec").first.bounding_box()["height"]
            self.page.set_viewport_size({**size, "height": int(height) + 100})
            self.settle()
        self.page.screenshot(path=path)
        self.page.set_viewport_size(size)

    def copied_link(self):
        """Presses Copy link, and reads the clipboard once the button says that it is done."""
        self.page.evaluate(WATCH_COPYING)
        self.page.get_by_role("button", name="Copy link").click()
        assert self.page.wait_for_function("window.copying").json_value() == "Copied"
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded(self, press):
        with self.page.expect_download() as download:
            press()
        return download.value.path().read_bytes()

    def exported(self, title, kind):
        chart = self.page.locator("figure", has_text=title).first
        chart.locator("summary").click()
        return self.downloaded(chart.get_by_role("button", name=kind).click)

    def load(self, data, name="scene.json"):
        upload = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        before = self.store("screen.ack")
        self.page.set_input_files(".toolbar input[type=file]", upload)
        self.page.wait_for_function(f"document.querySelector('.dec').store.screen.ack > {before}")
        return self.settle()

    def back(self):
        before = self.store("screen.ack")
        self.page.evaluate("history.back()")
        self.page.wait_for_function(f"document.querySelector('.dec')?.store.screen.ack > {before}")
        return self.settle()

    @property
    def address(self):
        """The page and query in the address bar, once it has caught up with the scene."""
        self.page.wait_for_function(CAUGHT_UP)
        return self.store("host.address.read()").removeprefix("./")
