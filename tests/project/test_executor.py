"""The server's executor, and the cache in front of it."""

import asyncio
import json
import os
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import psutil
import pytest
from cachetools import LRUCache
from worker_jobs import die, fail, process_id, stamp, wait_for

from dec_demo.bandit import simulate_bernoulli
from dec_demo.hosts.server import routes, scheduler, turns, workers
from dec_demo.hosts.server.shared import shared
from dec_demo.kit import work
from dec_demo.session.respond import answer

pytestmark = pytest.mark.usefixtures("with_workers")


def offload(function, *args):
    return turns.start(lambda: work.offloaded(function, *args))


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def test_the_cache_keeps_to_its_budget(monkeypatch):
    monkeypatch.setattr(work, "_cache", LRUCache(1_000_000, work._cache.getsizeof))
    for size in range(40_000, 40_006):
        work.cached(np.zeros, size)
    assert len(work._cache) == 3


def test_visitors_who_ask_together_share_one_computation():
    stamps = [turn.result.result(60) for turn in [offload(stamp) for _ in range(8)]]
    assert stamps == stamps[:1] * 8


def test_a_worker_gives_the_same_answer_or_error():
    arguments = ([0.3, 0.1], "dec", 50, 4, 1)
    theirs = offload(simulate_bernoulli, *arguments).result.result(60)
    assert theirs.to_dict() == simulate_bernoulli(*arguments).to_dict()
    with pytest.raises(ValueError, match="as it should"):
        offload(fail).result.result(60)


def test_long_jobs_report_progress_and_hold_up_nobody(tmp_path):
    long = [offload(wait_for, tmp_path / str(n)) for n in range(3)]
    until(lambda: all(turn.progress == 0.5 for turn in long))
    assert turns.start(lambda: "a quick view").result.result(60) == "a quick view"
    assert offload(simulate_bernoulli, [0.5], "dec", 5, 1).result.result(60).t[-1] == 5
    assert not any(turn.result.done() for turn in long)
    for n in range(3):
        (tmp_path / str(n)).touch()
    assert all(turn.result.result(60) != os.getpid() for turn in long)


def test_a_first_picture_is_drawn_while_every_worker_is_full_and_more_jobs_wait(tmp_path):
    def first_picture():
        with work.previewing():
            return work.streamed(simulate_bernoulli, [0.5, 0.6], "dec", 5000, 1)

    room = workers.MOST_WORKERS * scheduler.MOST_BEGUN
    long = [offload(wait_for, tmp_path / str(n)) for n in range(room + 1)]
    until(lambda: sum(turn.progress == 0.5 for turn in long) == room)
    (waiting,) = (turn for turn in long if turn.progress != 0.5)
    assert turns.start(first_picture).result.result(60).t[-1] == work.FIRST_ROUNDS
    assert waiting.queued and waiting.progress == 0
    for turn in long:
        turn.abandon()


def test_a_visitor_behind_another_s_view_is_told_so_and_not_again_and_again(monkeypatch):
    begun, free = threading.Event(), threading.Event()
    first = turns.start(lambda: begun.set() or free.wait(60))
    second = turns.start(lambda: "the screen")
    assert begun.wait(60) and second.queued and not first.queued
    monkeypatch.setattr(routes, "_REPORT_SECONDS", 0.001)
    monkeypatch.setattr(routes, "_REPEAT_SECONDS", 600)

    async def heard():
        asyncio.get_running_loop().call_later(0.1, free.set)
        return [e async for e in routes._reports(second, asyncio.wrap_future(second.result))]

    # On a thread of its own, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor(1) as pool:
        events = pool.submit(asyncio.run, heard()).result()
    assert [e for e in events if '"queued": true' in e] == events[:1]
    assert events[-1] == "data: the screen\n\n"


def test_workers_that_a_crowd_needed_are_let_go(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.1)
    monkeypatch.setattr(workers, "MOST_WORKERS", 3)
    workers.stop()
    crowd = [offload(wait_for, tmp_path / str(n)) for n in range(4)]
    until(lambda: all(turn.progress == 0.5 for turn in crowd))
    assert len(workers._workers) == 3
    for n in range(4):
        (tmp_path / str(n)).touch()
    until(lambda: len(workers._workers) == workers.KEPT_WORKERS)


def test_large_files_have_a_process_of_their_own_which_ends_when_idle(monkeypatch):
    monkeypatch.setattr(workers, "_READER_IDLE_SECONDS", 0.1)
    reader = turns.start_large(process_id, "killed").result.result(60)
    assert reader not in [os.getpid(), *(worker.process.pid for worker in workers._workers)]
    until(lambda: not workers.READERS)
    assert turns.start_large(die, "killed").result.result(60) == "killed"


def test_an_idle_worker_that_has_grown_is_replaced(monkeypatch):
    workers.stop()
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.1)
    monkeypatch.setattr(workers, "_LEAN_BYTES", 0)
    grown = offload(process_id).result.result(60)
    until(lambda: grown not in [worker.process.pid for worker in workers._workers])
    until(lambda: len(workers._workers) == workers.KEPT_WORKERS)
    workers.stop()  # The next test's workers have the usual limits.


def test_a_killed_worker_s_job_is_run_again_and_others_never_notice(tmp_path):
    until(lambda: not any(worker.tasks for worker in workers._workers))
    mine, theirs = (offload(wait_for, tmp_path / name) for name in ("mine", "theirs"))
    until(lambda: mine.progress == theirs.progress == 0.5)
    killed, spared = (int((tmp_path / f"{name}.pid").read_text()) for name in ("mine", "theirs"))
    psutil.Process(killed).kill()
    for name in ("mine", "theirs"):
        (tmp_path / name).touch()
    assert theirs.result.result(60) == spared
    assert mine.result.result(60) != killed


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    with pytest.raises(RuntimeError, match="process was killed"):
        offload(die).result.result(60)
    assert offload(simulate_bernoulli, [0.5], "dec", 7, 1).result.result(60).t[-1] == 7


def test_a_job_stops_when_its_last_visitor_leaves(tmp_path):
    first, second = (offload(wait_for, tmp_path / "never") for _ in range(2))
    until(lambda: first.progress == second.progress == 0.5)
    task = shared()._tasks[first._job._ticket]
    first.abandon()
    assert task.wanted_by == {second._job._ticket}
    second.abandon()
    assert isinstance(pickle.loads(task.outcome.result(60)[1]), scheduler.Abandoned)


def test_warming_leaves_an_opening_scene_whole_at_first_sight(monkeypatch, nothing_cached):
    listed, opening = [*routes.openings()], {"page": "bandit", "link": "rounds=99&runs=2"}
    assert {"page": "bandit"} in listed and {"page": "errors", "link": "show=risk"} in listed
    monkeypatch.setattr(routes, "openings", lambda: [opening])
    monkeypatch.setattr(routes, "later", lambda _, warm: warm())
    monkeypatch.setattr(routes, "gc", Mock())
    assert json.loads(answer(opening | {"preview": True}))["partial"]
    routes._warm_soon.__wrapped__()
    assert not json.loads(answer(opening | {"preview": True}))["partial"]


def test_a_release_goes_ahead_of_updates_during_drags():
    gate, order = threading.Event(), []
    turns.start(gate.wait)
    drafts = [turns.start(lambda: order.append("draft"), draft=True) for _ in range(3)]
    turns.start(lambda: order.append("release"))
    gate.set()
    drafts[-1].result.result(60)
    assert order == ["release", "draft", "draft", "draft"]
