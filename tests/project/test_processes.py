"""`dec-demo --workers 2`: what its processes share, and how they stop."""

import json
import os
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
from launching import started

from benchmarks.harness import ROOT
from dec_demo.hosts.server.routes import LARGE_REQUEST

TALK = ROOT / "tests" / "talks" / "fixtures" / "talk-1.json"
LONG_RACE = {"page": "lab", "link": "scenario=finite&rounds=5000&runs=200&n=32"}

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pauses and signals processes")


def classroom(workers):
    return started("--classroom", f"--workers={workers}", f"--talk={TALK}", sharing=False)


def send(connection, route, request, padding=""):
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/dec-{route}", json.dumps(request) + padding, headers)
    return connection.getresponse()


def room(connection, **request):
    return json.load(send(connection, "room", request))


def screen(connection, padding="", **request):
    events = send(connection, "answer", request, padding).read().decode().strip()
    return json.loads(events.split("\n\n")[-1].removeprefix("data: "))


def answering(supervisor):
    found = []
    for child in supervisor.children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * ("spawn_main" in " ".join(child.cmdline()))
    return found


def pause(process):
    process.suspend()
    while process.status() != psutil.STATUS_STOPPED:
        time.sleep(0.001)


def connection_to_each(supervisor, address, stack):
    """With one of the two processes paused, it is the other that accepts."""
    connections = []
    for other in answering(supervisor):
        pause(other)
        connections.append(stack.enter_context(closing(HTTPConnection(address, timeout=60))))
        room(connections[-1])
        other.resume()
    assert len(connections) == 2
    return connections


def last_words(process):
    """All that is still printed. The pipe closes only when every process has ended."""
    return process.communicate(timeout=60)[0]


def test_the_room_and_the_results_are_the_same_in_every_process_and_all_end_on_a_hangup():
    with classroom(2) as (supervisor, address, link), ExitStack() as stack:

        def fresh():  # uvicorn closes a connection that has been idle for five seconds.
            return connection_to_each(supervisor, address, stack)

        ticket = link.partition("=")[2]
        fresh()  # This waits for both to start.
        first, second = fresh()
        key = room(first, action="claim", ticket=ticket)["key"]
        assert "has been used" in room(second, action="claim", ticket=ticket)["refused"]
        question = {"address": "room", "reveal": "", "options": ["a", "b"], "size": 0}
        asked = room(second, action="open", key=key, question=question)["question"]["id"]
        for number, connection in enumerate([first, second], 1):
            given = room(connection, action="answer", id=asked, answer="b", browser=number)
            assert given["question"]["number"] == number
        assert room(first, action="close", key=key)["question"]["answers"] == [[1], [1]]

        for number in range(2):
            connection = fresh()[number]
            assert "Ask first" in json.dumps(screen(connection, page="talk", key=key))
            assert "Ask first" not in json.dumps(screen(connection, page="talk", key="a guess"))

        race = {"page": "bandit", "link": "losses=0.3,0.2&rounds=200&runs=5&seed=9"}
        assert screen(fresh()[1], **race, preview=True)["partial"]
        whole = screen(fresh()[0], **race)
        # A first picture is whole only if the race is in the cache.
        assert screen(fresh()[1], **race, preview=True) == whole | {"partial": False}
        assert screen(fresh()[1], " " * LARGE_REQUEST, **race) == whole

        killed, spared = answering(supervisor)
        killed.kill()
        while len(now := answering(supervisor)) < 2 or killed in now:
            time.sleep(0.05)
        pause(spared)
        newcomer = stack.enter_context(closing(HTTPConnection(address, timeout=60)))
        assert room(newcomer, key=key)["question"]["count"] == 2
        spared.resume()

        supervisor.send_signal(signal.SIGHUP)
        assert last_words(supervisor).strip() in ("", "Press Ctrl+C to stop.")


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_during_a_simulation_prints_no_traceback(workers):
    with classroom(workers) as (process, address, _), ExitStack() as stack:
        if workers > 1:
            connection_to_each(process, address, stack)
        connection = stack.enter_context(closing(HTTPConnection(address, timeout=60)))
        events = (line for line in send(connection, "answer", LONG_RACE) if line.strip())
        assert any(json.loads(event.removeprefix(b"data: "))["progress"] for event in events)
        os.killpg(process.pid, signal.SIGINT)
        said = last_words(process)
    assert "Traceback" not in said and len(said.splitlines()) < 5, said
