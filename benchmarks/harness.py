"""Starts servers and Chromium on loopback, for the benchmarks and the browser tests."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).resolve().parents[1]
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def free_port() -> int:
    """A port on loopback that nothing listens on."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


Server = contextlib.AbstractContextManager[tuple[str, subprocess.Popen[bytes]]]


def serving(
    script: str | Path | None = "app.py",
    port: int | None = None,
    env: Mapping[str, str] | None = None,
    root: Path = ROOT,
) -> Server:
    """`streamlit run script` in `root`, or the bare host for None: its address and process."""
    port = port or free_port()
    streamlit = ["streamlit", "run", str(script), f"--server.port={port}", "--server.headless=true"]
    bare = [
        "uvicorn",
        "--factory",
        "dec_demo.hosts.bare:create",
        f"--port={port}",
        "--log-level=error",
    ]
    return running(streamlit if script else bare, port, root, env or {})


def serving_a_room(root: Path = ROOT, env: Mapping[str, str] | None = None) -> Server:
    """`dec-demo --classroom` in `root`, on loopback alone: its address and first process."""
    port = free_port()
    command = ["dec_demo", "--classroom", "--host=127.0.0.1", f"--port={port}", "--no-browser"]
    return running(command, port, root, env or {})


def serving_files(folder: Path, port: int | None = None) -> Server:
    """`python -m http.server` in `folder`: its address and process."""
    port = port or free_port()
    return running(["http.server", "--bind=127.0.0.1", str(port)], port, folder, {}, quiet=True)


@contextlib.contextmanager
def running(
    module: list[str], port: int, folder: Path, env: Mapping[str, str], quiet: bool = False
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """`python -m module…` in `folder`, once it listens on `port`: its address and process."""
    process = subprocess.Popen(
        [sys.executable, "-m", *module],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if quiet else None,
        env={**os.environ, **env},
    )
    try:
        deadline = time.monotonic() + 90
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{module} did not start")
            time.sleep(0.01)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _listening(port: int) -> bool:
    """Whether something accepts connections at `port` on loopback."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def launch(playwright: Playwright, *flags: str) -> Browser:
    """$CHROMIUM, or the one on PATH, or else Playwright's own, with any more `flags`."""
    # The headless shell comes first: it draws no window, and takes under half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=[*_QUIET, *flags])
