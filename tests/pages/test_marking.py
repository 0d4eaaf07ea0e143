"""Marking a course system's download, and what a student's numbers guard against."""

import base64
import csv
import gc
import io
import json
import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from screens import distinct, drawn, find, press, problems, show, words
from test_assignments import (
    COPIED,
    FIXTURES,
    GIVEN,
    HAND_IN,
    RIGHT,
    SHEET,
    loaded,
    mark,
    resaved,
    zipped,
)

from dec_demo.cli import main
from dec_demo.course import assignments
from dec_demo.course.exercises import EXERCISES
from dec_demo.course.gathering import gather
from dec_demo.hosts.server import answers, turns
from dec_demo.inputs.errors import InputError
from dec_demo.session.respond import respond
from dec_demo.views.assignment.scene import scene_problem
from dec_demo.views.exercises.problem import Dice
from dec_demo.views.exercises.tasks import pose

BLANK = resaved(answers=[""] * 4)
METADATA = """---
submission_1:
  :submitters:
  - :name: Student One
    :sid: 0012
    :email: one@example.org
  :created_at: 2026-01-01 00:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Student Two
    :sid: '34'
submission_3:
  :submitters:
  - :name: Student Three
    :sid:
    :email: '56'
"""
DOWNLOADS = {
    "canvas": {
        "onestudent_12_9001_hand-in.json": RIGHT,
        "twostudent_LATE_34_9002_hand-in-1.json": BLANK,
        "threestudent_56_9003_assignment.json": GIVEN,
        "onestudent_12_text.html": b"<p>",
    },
    "moodle": {
        "Student One_12_assignsubmission_file_/hand-in.json": RIGHT,
        "Student Two_34_assignsubmission_file_hand-in.json": BLANK,
        "Student Three_56_assignsubmission_file/assignment.json": GIVEN,
        "Student One_12_assignsubmission_onlinetext_/onlinetext.html": b"<p>",
    },
    "gradescope": {
        "assignment_7_export/submission_1/hand-in.json": RIGHT,
        "assignment_7_export/submission_2/hand-in.json": BLANK,
        "assignment_7_export/submission_3/assignment.json": GIVEN,
        "assignment_7_export/submission_metadata.yml": METADATA,
    },
}


def book_of(files):
    return mark(SHEET, gather([("all.zip", zipped(files))]))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def request(data, link="file=a", *edits):
    file = {"tag": "a", "name": "all.zip", "data": base64.b64encode(data).decode()}
    return {"page": "marking", "link": link, "file": file, "edits": list(edits)}


@pytest.mark.parametrize("system", DOWNLOADS)
def test_the_account_is_the_student_whatever_name_was_typed(system):
    book = book_of(DOWNLOADS[system])
    by_id = {row["id"].lstrip("0"): row for row in rows(book.file())}
    assert {key: row["total"] for key, row in by_id.items()} == {"12": "5.5", "34": "0", "56": ""}
    assert "same name" in by_id["12"]["note"] and "not a hand-in" in by_id["56"]["note"]
    assert len(book.reports) == 1
    assert system != "gradescope" or by_id["12"]["id"] == "0012"


def test_the_gradebooks_that_canvas_and_moodle_import():
    canvas = book_of(DOWNLOADS["canvas"]).file("canvas").splitlines()
    assert canvas[0] == f"Student,ID,SIS User ID,SIS Login ID,Section,{SHEET.title}"
    assert canvas[1:] == [
        "Points Possible,,,,,5.5",
        "threestudent,56,,,,",
        "Étudiant 1,12,,,,5.5",
        "Étudiant 1,34,,,,0",
    ]
    moodle = book_of(DOWNLOADS["moodle"]).file("moodle").splitlines()
    assert moodle[0] == "Identifier,Full name,Grade,Last modified (grade)"
    assert "Participant 12,Student One,5.5," in moodle
    with pytest.raises(InputError, match="Moodle needs"):
        book_of({"a.json": RIGHT}).file("moodle")


def test_one_account_s_latest_is_marked_and_a_file_dropped_twice_counts_once():
    early = resaved(saved="2000", answers=[""] * 4)
    (row,) = book_of(
        {"a_1_100_x.json": early, "a_1_101_x.json": RIGHT, "a_1_102_x.pdf": b"%PDF"}
    ).rows
    assert row.hand_in == HAND_IN and "would earn 0" in row.note
    assert len(book_of({"a.json": RIGHT, "b.json": RIGHT}).rows) == 1


def test_metadata_that_cannot_be_read_is_reported():
    book = book_of({"submission_metadata.yml": "[", "submission_1/a.json": RIGHT})
    assert len(book.rows) == 1 and "Gradescope" in book.reports[0][1]


@pytest.mark.parametrize("reader", ["csv", "excel", "canvas", "moodle"])
def test_the_page_and_the_command_write_the_same_bytes(reader, tmp_path, capsysbinary):
    odd = {"wide.json": resaved(student="＝1+1"), "c.json": COPIED, "cut.json": b"{"}
    (tmp_path / "1.zip").write_bytes(data := zipped(DOWNLOADS["moodle"] | odd | {"a.json": GIVEN}))
    files = respond(request(data, f"file=a&reader={reader}")).view.files
    command = [
        "mark",
        str(FIXTURES / "small-v1" / "assignment.json"),
        str(tmp_path),
        "--for",
        reader,
    ]
    for name, flags in (("gradebook.csv", []), ("written-answers.csv", ["--written"])):
        assert main([*command, *flags]) == 0
        assert capsysbinary.readouterr().out == files[name]().encode()
        assert files[name]().startswith("\ufeff") == (reader == "excel")
    assert reader == "moodle" or "\n'＝1+1," in files["gradebook.csv"]()


def test_loading_the_assignment_marks_what_was_already_dropped():
    load = {"load": base64.b64encode(GIVEN).decode()}
    screen = respond(request(zipped(DOWNLOADS["canvas"]), "file=a", load))
    assert len(rows(screen.view.files["gradebook.csv"]())) == 3 and problems(screen) == []


@pytest.mark.parametrize(
    ("slug", "link", "data"),
    [
        ("marking", "file=a", zipped({"a": GIVEN, "r": RIGHT})),
        ("marking", "file=a", zipped({"r": RIGHT})),
        ("data", "show=file&file=a", b"A,B\n" + b"0,1\n1,0\n" * 20),
    ],
    ids=["marked", "refused", "table"],
)
def test_an_upload_leaves_the_server_s_memory_with_its_request(slug, link, data, with_workers):
    class Request(dict):
        alive = 0

        def __del__(self):
            Request.alive -= 1

    def answered(asked):
        Request.alive += 1
        return turns.start(lambda: answers.screen(asked, bool)).result.result()

    gc.collect()
    gc.disable()
    try:
        assert json.loads(answered(Request(request(data, link), page=slug)))["page"] == slug
        turns.start(lambda: "").result.result()
        held = [o for o in gc.get_objects() if type(o).__name__ == "File" and getattr(o, "data", 0)]
        assert (Request.alive, held) == (0, [])
    finally:
        gc.enable()


def test_saving_an_older_hand_in_again_keeps_the_guard_until_it_is_answered_anew():
    def saved(screen):
        (write,) = show("assignment", screen.link, {"set": {"task": 5}}).view.files.values()
        return mark(SHEET, [("a", write().encode())])

    screen = loaded(resaved(numbers=["older", *HAND_IN.numbers[1:]]))
    assert "numbers have changed" in words(drawn(screen)[0])
    assert "other numbers" in saved(screen).rows[0].note
    assert saved(press(screen, "I have answered these numbers")).reports == []


@pytest.mark.parametrize("name", ["first-v1", "second-v1"])
def test_a_released_hand_in_that_is_saved_again_keeps_its_marks(name):
    data = (FIXTURES / name / "right.json").read_bytes()
    sheet = assignments.read(data).assignment
    (write,) = show(
        "assignment", loaded(data).link, {"set": {"task": len(sheet.tasks) + 1}}
    ).view.files.values()
    assert mark(sheet, [("a", write().encode())]).marks() == mark(sheet, [("a", data)]).marks()


@pytest.mark.parametrize("key", EXERCISES)
def test_no_one_answer_serves_two_thirds_of_a_class(key):
    size = 18 if key in ("thompson", "twice", "pace", "epsilon", "samples", "repeat") else 45
    students = [pose(key, Dice(f"student {n}")) for n in range(size)]
    solutions = Counter(json.dumps(np.asarray(p.control.solution).tolist()) for p in students)
    assert all(p.check(p.control.solution).right for p in distinct(students[:12]))
    for answer, _ in solutions.most_common(2):
        same = [p for p in students if np.shape(p.control.start) == np.shape(json.loads(answer))]
        # Checks are slow, so stop once more than a third of the class is known to be wrong.
        needed = max(size // 3 + 1 - (size - len(same)), 0)
        wrong = (p for p in same if not p.check(json.loads(answer)).right)
        assert len(list(islice(wrong, needed))) == needed


def test_a_scene_s_link_is_refused_if_the_task_cannot_hold_all_of_it():
    edit = {"set": {"scene": "/game?f_hat=0,1&gamma=2&graph=1,1;0,1"}, "typed": True}
    assert 'no key "graph"' in show("assign", "", edit).messages["scene"]["text"]
    assert find(show("assign", "scene=/game%23?f_hat=0,1"), label="Add the scene")[0]["changes"]


def test_a_scene_s_goal_is_met_by_the_printed_optimum_and_by_whole_pixels():
    task = assignments.read_task({"f_hat": [0.2, 0.5, 0.9], "gamma": 10})
    assert scene_problem(task).check(scene_problem(task).control.read("0.889,0.076,0.034")).right
    rng = random.Random(0)
    for gamma in (0.1, 1, 10, 100, 1e3, 1e6):
        for k in (2, 3, 6):
            f_hat = tuple(round(rng.random(), 2) for _ in range(k))
            problem = scene_problem(assignments.read_task({"f_hat": f_hat, "gamma": gamma}))
            best, floor = np.array(problem.control.solution), problem.control.floor
            warp = (lambda p: np.log(p) / np.log(floor)) if floor else (lambda p: p)  # noqa: B023
            height = (warp(best) * 170).round() / 170
            p = floor**height if floor else height
            p[p.argmax()] += 1 - p.sum()
            assert problem.check(p.tolist()).right, (f_hat, gamma)
            assert not problem.check(np.eye(k)[best.argmax()].tolist()).right
