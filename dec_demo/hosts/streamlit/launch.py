"""Start Streamlit: in this process, or in several under uvicorn's supervisor."""

import logging
import runpy
import signal
from functools import partial
from pathlib import Path

from starlette.types import ASGIApp

from dec_demo.hosts.assets import PACKAGE
from dec_demo.hosts.streamlit.patches import keep_offline

_START_SECONDS = 60  # for a process to answer the supervisor, on a slow laptop


def run(host: str, port: int, processes: int = 1) -> None:
    """Serves until interrupted."""
    from streamlit.web import cli

    keep_offline()
    if processes > 1:
        return _supervise(host, port, processes)
    with cli.main.make_context("streamlit", ["run", *_arguments(host, port)]) as context:
        cli.main.invoke(context)
    return None


def _script() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    packaged = PACKAGE / "_app" / "app.py"
    return packaged if packaged.is_file() else PACKAGE.parent / "app.py"


def _arguments(host: str, port: int) -> list[str]:
    """Those of `streamlit run`."""
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": True,  # No e-mail prompt.
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
    }
    return [str(_script()), *(f"--{name}={value}" for name, value in options.items())]


def _configure(host: str, port: int) -> None:
    """Reads Streamlit's settings as `streamlit run` would: from flags, variables and files."""
    from streamlit import config
    from streamlit.web import bootstrap, cli

    options = cli.main_run.make_context("run", _arguments(host, port)).params
    del options["target"], options["args"]
    config._main_script_path = str(_script())
    bootstrap.load_config_options(options)


def _create(host: str, port: int) -> ASGIApp:
    """The app, in one of the supervisor's processes."""
    _configure(host, port)
    # Streamlit has just turned uvicorn's logs on again.
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    logging.getLogger("uvicorn.access").handlers.clear()
    app: ASGIApp = runpy.run_path(str(_script()))["app"]
    return app


def _supervise(host: str, port: int, processes: int) -> None:
    """As `uvicorn --workers`, which `streamlit run` does not offer."""
    from streamlit.web.server.starlette.starlette_server import _get_uvicorn_config_kwargs
    from uvicorn import Config
    from uvicorn.supervisors.multiprocess import SIGNALS, Multiprocess

    from dec_demo.hosts.server import shared

    _configure(host, port)
    shared.offer()
    config = Config(
        partial(_create, host, port),
        host,
        port,
        factory=True,
        workers=processes,
        log_level="warning",
        timeout_worker_healthcheck=_START_SECONDS,
        **_get_uvicorn_config_kwargs(),
    )
    # uvicorn would take a closed terminal's SIGHUP as an order to restart, and serve on unseen.
    usual = {n: signal.getsignal(n) for n in SIGNALS if SIGNALS[n] not in ("INT", "TERM", "BREAK")}
    supervisor = Multiprocess(config, [config.bind_socket()])
    for number, handler in usual.items():
        signal.signal(number, handler)
    supervisor.run()
