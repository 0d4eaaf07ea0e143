"""Start the dashboard, for one person or for a room."""

import contextlib
import io
import os
import socket
import sys
import threading
import time

from dec_demo.hosts.server.room import ROOM
from dec_demo.hosts.server.workers import CORES
from dec_demo.hosts.streamlit import launch
from dec_demo.inputs.errors import InputError
from dec_demo.network import choose_port, lan_addresses

__all__ = ["serve"]

JOIN_URL = "DEC_DEMO_JOIN_URL"
_LOOPBACK = "127.0.0.1"
_WILDCARDS = ("0.0.0.0", "::")


def serve(
    host: str | None = None,
    port: int | None = None,
    classroom: bool = False,
    browser: bool = True,
    dev: bool = False,
    talk: str | None = None,
    workers: int | None = None,
) -> None:
    """Serve until interrupted. An address or port that cannot be used raises `InputError`.

    With `dev`, the bare host serves: it reloads on a change, and shows tracebacks. `talk` is
    the path of a talk's file, to open in place of the lesson. `workers` is the number of
    processes that answer: by default one, or for a classroom one for each core.
    """
    if dev and workers not in (None, 1):
        raise InputError("--dev runs one process, so leave out --workers.")
    if talk:
        from dec_demo.session import talks

        talks.give(talk)
    host = host or ("0.0.0.0" if classroom else _LOOPBACK)
    port = choose_port(host, port)
    own_host = _LOOPBACK if host in _WILDCARDS else host
    url = _url(own_host, port)
    banner = f"The DEC dashboard is at {url}\n"
    if talk:
        url += "/talk"
        banner += f"Your talk is at {url}\n"
    if classroom:
        join, *others = _join_urls(host, port)
        os.environ[JOIN_URL] = join
        banner += _invitation(join, others)
    if classroom or (talk and not dev):  # With `dev`, another process serves.
        url += f"{'' if talk else '/'}#presenter={ROOM.begin(classroom)}"
        banner += "Only the presenter's browser gets the talk's notes.\n" if talk else ""
        banner += f"The presenter's link works once: {url}\n"
    threading.Thread(
        target=_announce, args=((own_host, port), banner, url if browser else None), daemon=True
    ).start()
    # Ctrl+C is the ordinary way to stop a server, not a failure.
    with contextlib.suppress(KeyboardInterrupt):
        if dev:
            from dec_demo.hosts import bare

            bare.run(host, port, dev=True)
        else:
            launch.run(host, port, workers or (CORES if classroom else 1))


def _url(host: str, port: int) -> str:
    """The dashboard's address, under any base path."""
    name = f"[{host}]" if ":" in host else host
    path = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    return f"http://{name}:{port}/{path}".rstrip("/")


def _join_urls(host: str, port: int) -> list[str]:
    """The addresses at which the room can join, with the likeliest first."""
    if chosen := os.environ.get(JOIN_URL):
        return [chosen]
    addresses = lan_addresses() if host in _WILDCARDS else [host]
    if not addresses:
        raise InputError(
            "This machine is on no network. Join the room's Wi-Fi or start a hotspot, "
            "or leave out --classroom."
        )
    return [_url(address, port) for address in addresses]


def _invitation(join: str, others: list[str]) -> str:
    """The terminal's text for a classroom: its address and QR code."""
    import segno

    text = f"\nThe room joins at {join}\n"
    code = io.StringIO()
    segno.make_qr(join).terminal(out=code, compact=True)
    # Some code pages have no block characters; the dashboard shows the code too.
    with contextlib.suppress(UnicodeEncodeError):
        code.getvalue().encode(sys.stdout.encoding or "ascii")
        text += f"\n{code.getvalue()}\n"
    if others:
        text += f"If that does not open, try {' or '.join(others)}\n"
    return text + "Anyone who can reach this machine can open the dashboard.\n"


def _announce(address: tuple[str, int], banner: str, browser_url: str | None) -> None:
    """Wait for the server to listen, so that the address works as soon as it is shown."""
    while True:
        with contextlib.suppress(OSError), socket.create_connection(address, timeout=1):
            break
        time.sleep(0.02)
    print(f"{banner}Press Ctrl+C to stop.", flush=True)
    if browser_url and _has_screen():
        import webbrowser

        webbrowser.open(browser_url)


def _has_screen() -> bool:
    """With no display, Python would open a text browser on top of the server's terminal."""
    is_desktop = sys.platform in ("win32", "darwin")
    return is_desktop or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
