"""Addresses, ports and banners. The network is a mock here; test_wheel.py runs a real server."""

import asyncio
import contextlib
import io
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
import segno

from dec_demo import network, serve
from dec_demo.cli import main
from dec_demo.hosts.streamlit.patches import send_at_once


@pytest.fixture
def interfaces(monkeypatch):
    def plug_in(addresses, down=()):
        ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
        entries = {
            name: [ipv6, SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in ({"lo": "127.0.0.1"} | addresses).items()
        }
        stats = {name: SimpleNamespace(isup=name not in down) for name in entries}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return plug_in


@pytest.fixture
def started(monkeypatch):
    """What the command would have done, with no socket opened."""
    seen = SimpleNamespace()

    def thread(target, args, daemon):
        seen.probed, seen.banner, seen.browser = args
        return SimpleNamespace(start=lambda: None)

    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(serve, "threading", SimpleNamespace(Thread=thread))
    monkeypatch.setattr(serve, "choose_port", lambda host, port: port or 8501)
    monkeypatch.setattr(serve.launch, "run", lambda *bound: setattr(seen, "bound", bound))
    return seen


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_default_is_loopback_with_a_browser(started):
    assert main([]) == 0
    assert started.bound == ("127.0.0.1", 8501, 1)
    assert started.browser == "http://127.0.0.1:8501"
    assert serve.JOIN_URL not in os.environ


def test_host_port_and_base_path(started):
    os.environ["STREAMLIT_SERVER_BASE_URL_PATH"] = "/dec/"
    assert main(["--host", "::1", "--port", "9000", "--no-browser", "--workers", "3"]) == 0
    assert started.bound == ("::1", 9000, 3)
    assert started.browser is None
    assert "http://[::1]:9000/dec\n" in started.banner


def test_classroom_serves_everyone_and_shows_how_to_join(started, interfaces):
    interfaces({"docker0": "172.17.0.1", "wlan0": "192.0.2.7"})
    assert main(["--classroom"]) == 0
    assert started.bound == ("0.0.0.0", 8501, serve.CORES)
    assert started.probed == ("127.0.0.1", 8501)
    assert os.environ[serve.JOIN_URL] == "http://192.0.2.7:8501"
    code = io.StringIO()
    segno.make_qr("http://192.0.2.7:8501").terminal(out=code, compact=True)
    assert code.getvalue() in started.banner
    assert "try http://172.17.0.1:8501" in started.banner


def test_classroom_keeps_a_chosen_join_address(started):
    os.environ[serve.JOIN_URL] = "https://dec.example.edu"
    assert main(["--classroom"]) == 0
    assert "joins at https://dec.example.edu\n" in started.banner


def test_classroom_on_a_console_with_no_block_characters(started, interfaces, monkeypatch):
    interfaces({"Wi-Fi": "192.0.2.7"})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["--classroom"]) == 0
    assert started.banner.isascii()
    assert "http://192.0.2.7:8501" in started.banner


def test_classroom_needs_a_network(started, interfaces, capsys):
    interfaces({"wlan0": "192.0.2.7"}, down=["wlan0"])
    assert main(["--classroom"]) == 2
    assert "on no network" in capsys.readouterr().err


def test_the_likeliest_address_comes_first(interfaces):
    interfaces(
        {
            "Ethernet 2": "169.254.3.4",
            "vEthernet (WSL)": "172.20.0.1",
            "Ethernet": "198.51.100.2",
            "Wi-Fi": "192.0.2.7",
        }
    )
    assert network.lan_addresses() == ["192.0.2.7", "198.51.100.2", "172.20.0.1", "169.254.3.4"]


@pytest.mark.parametrize("count", ["0", "65"])
def test_the_number_of_workers_has_limits(count, capsys):
    assert main(["--workers", count]) == 2
    assert "from 1 to 64 workers" in capsys.readouterr().err


def test_a_port_in_use_is_named(taken, capsys):
    assert main(["--port", str(taken)]) == 2
    assert f"Port {taken} is in use" in capsys.readouterr().err


def test_the_default_port_gives_way(taken, monkeypatch):
    monkeypatch.setattr(network, "DEFAULT_PORT", taken)
    assert taken < network.choose_port("127.0.0.1", None) < taken + 100


def test_a_host_that_cannot_be_bound_is_named(monkeypatch, capsys):
    def refuse(host, port):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(network, "_bind_once", refuse)
    assert main(["--host", "lectern"]) == 2
    assert '"lectern" is not an address of this machine' in capsys.readouterr().err


def test_ctrl_c_stops_the_server_quietly(monkeypatch, capsys):
    from streamlit import net_util
    from streamlit.web import cli

    flags = {}

    def interrupted(script, args, flag_options):
        flags.update(flag_options)
        raise KeyboardInterrupt

    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, None)  # Restored after the test.
    monkeypatch.setattr(cli, "_main_run", interrupted)
    monkeypatch.setattr(serve, "_announce", lambda *_: None)
    assert main(["--port", "0"]) == 0
    assert capsys.readouterr().err == ""
    assert flags["server_address"] == "127.0.0.1"
    assert flags["server_headless"] and not flags["browser_gatherUsageStats"]


def test_checking_an_origin_looks_nothing_up(monkeypatch):
    from streamlit import net_util
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    lookups = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: lookups.append(1))
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(lookups) == 2
    serve.launch.keep_offline()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(lookups) == 2


def test_answers_are_not_held_back_on_a_socket_that_streamlit_binds():
    from streamlit.web.server.starlette.starlette_server import _bind_socket
    from uvicorn import Config
    from uvicorn.protocols.http.auto import AutoHTTPProtocol
    from uvicorn.server import ServerState

    async def accept(link):
        protocol = AutoHTTPProtocol(Config(print, log_config=None), ServerState(), {})
        transport, _ = await protocol.loop.connect_accepted_socket(lambda: protocol, link)
        with contextlib.closing(transport):
            return link.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    send_at_once()
    with _bind_socket("127.0.0.1", 0, 1) as server, socket.create_connection(server.getsockname()):
        server.setblocking(True)
        with ThreadPoolExecutor(1) as pool:  # Playwright's loop may be running in this thread.
            assert pool.submit(asyncio.run, accept(server.accept()[0])).result()


def test_dev_refuses_more_workers(capsys):
    assert main(["--dev", "--workers", "2"]) == 2
    assert "leave out --workers" in capsys.readouterr().err
