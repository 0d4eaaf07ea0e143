"""What is kept between answers never changes what a visitor gets."""

import json

import numpy as np
import pytest
from screens import find, show

from benchmarks.visitor import walk
from dec_demo.kit import reuse, wire
from dec_demo.kit.bindings import Frames
from dec_demo.kit.markup import say_each
from dec_demo.kit.nodes import text
from dec_demo.kit.notation import NOTATIONS
from dec_demo.kit.reuse import reused
from dec_demo.session.respond import answer


@pytest.mark.parametrize("slug", ["lesson", "game", "price", "errors", "exercises"])
def test_a_recent_scene_is_the_one_that_would_be_drawn(slug):
    recent, requests = {}, [*walk(slug, 3, 8), {"page": slug, "link": "words=papers&colour=red"}]
    for request in 2 * requests:
        kept, fresh = (json.loads(answer(request, recent=shelf)) for shelf in (recent, None))
        assert kept == fresh
    assert recent


def test_a_recent_scene_is_not_drawn_again_and_holds_no_visitor_s_notice():
    recent = {}
    first = json.loads(answer({"page": "game", "link": "gamma=3&secret=1"}, recent=recent))
    ((address, (values, scene)),) = recent.items()
    assert "secret" in first["notices"][0] and "secret" not in address + scene + str(values)
    recent[address] = values, '{"marked":true}'
    assert json.loads(answer({"page": "game", "link": "gamma=3"}, recent=recent))["marked"]
    saving = {"page": "game", "link": "gamma=3", "edits": [{"save": True}]}
    assert json.loads(answer(saving, recent=recent))["downloads"]


@pytest.mark.parametrize(
    "asked",
    [
        {"page": "talk", "link": "talk=demo"},
        {"page": "assign", "link": "question=Why"},
        {"page": "data", "link": "show=file&file=a", "file": {"tag": "a", "name": "", "data": ""}},
        {"page": "bandit", "link": "rounds=100&runs=2", "preview": True},
    ],
    ids=lambda asked: asked["page"],
)
def test_a_person_s_own_work_and_a_first_picture_are_not_kept(asked, nothing_cached):
    recent = {}
    assert json.loads(answer(asked, recent=recent))["page"] == asked["page"]
    assert recent == {}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_reused_part_is_written_as_a_new_one_in_each_notation(notation):
    def build(words):
        return text(say_each(Frames("x", np.arange(2.0)), [words, "[[par]]"], n=np.arange(2)))

    kept, words = reused(build), "Max's ⟦loss⟧ is {n}"
    assert kept(words) is kept(words) is not kept("other")
    wire.encode({"body": kept(words)}, {"par": "a value"})
    for _ in range(2):
        again, new = (
            wire.encode({"body": make(words)}, {"par": "a value"}, notation)
            for make in (kept, build)
        )
        assert again == new


@pytest.mark.parametrize(
    ("slug", "link", "key", "stops", "typed"),
    [
        ("graphs", "", "gamma", (10, 100), 7),
        ("infinite", "show=grid", "cells", (10, 50), 7),
        ("infinite", "show=cap", "h", (0.1, 0.5), 0.7),
        ("infinite", "show=linear", "gamma", (10, 100), 7),
        ("infinite", "show=models", "gamma", (10, 100), 7),
        ("infinite", "show=limits", "gamma", (10, 100), 7),
        ("errors", "show=penalties", "gamma", (10, 100), 7),
        ("errors", "show=small", "scale", (0.1, 1), 0.7),
        ("errors", "show=risk", "tau", (0.5, 0.8), 0.71),
    ],
)
def test_a_slider_s_stops_share_their_pictures_but_not_their_game(slug, link, key, stops, typed):
    first, second, third = (show(slug, link, {"set": {key: at}}) for at in (*stops, typed))
    assert all(a is b for a, b in zip(first.view.body, second.view.body, strict=True))
    assert typed in json.loads(third.encode())["grids"][key]
    assert len({screen.view.game for screen in (first, second, third)}) == 3
    assert len({screen.view.python for screen in (first, second, third)}) == 3
    again = json.loads(second.encode())
    reuse._parts.clear()
    assert again == json.loads(show(slug, link, {"set": {key: stops[1]}}).encode())


def test_each_part_of_a_reused_list_counts_towards_the_limit(nothing_cached):
    paragraphs = reused(lambda seed: [text("words") for _ in range(100)])
    for seed in range(50):
        paragraphs(seed)
    assert sum(map(len, reuse._parts.values())) == reuse._parts.maxsize


def test_a_short_array_keeps_every_digit_and_any_infinity():
    sent = json.loads(
        wire.plain({"a": np.array([[0.1 + 0.2, 1e-300]]), "b": np.array([1, -np.inf])})
    )
    assert sent == {"a": [[0.1 + 0.2, 1e-300]], "b": [1, {"$": "number", "text": "-inf"}]}


def test_each_stop_of_a_slider_gets_its_own_sentence_and_numbers():
    said = [
        find(show("price", f"f_hat=0.2,0.5,0.9&gamma={gamma}"), style="live")[0]["words"]
        for gamma in (0.1, 5, 1000)
    ]
    starts = ["Lies are cheap", "Minnie leans on", "Lies cost a lot"]
    assert all(s["template"].startswith(start) for s, start in zip(said, starts, strict=True))
    assert [s["values"]["kept"] for s in said] == pytest.approx([2 / 0.4, 2 / 20, 2 / 4000])
