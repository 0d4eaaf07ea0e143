"""One request from the browser in, one screen out.

A request holds the last good page and link, and the edits made since. So the server keeps no
scene of its own: a restart loses nothing, a request may be sent twice, and visitors share nothing.
"""

import base64
import json
import logging
import traceback
from collections.abc import Collection, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import numpy as np

from dec_demo import figures
from dec_demo.checks import GameError
from dec_demo.inputs.vectors import InputError
from dec_demo.kit import work
from dec_demo.kit.state import Values
from dec_demo.kit.upload import File
from dec_demo.session import files, sections, talks
from dec_demo.session.scene import Scene, change, open_link, place, to_link
from dec_demo.session.screen import Screen
from dec_demo.views import contents
from dec_demo.views.keys import NOTATION, Everywhere

Request = Mapping[str, Any]
Recent = MutableMapping[str, tuple[Values, str]]  # by address: its values, and its scene as JSON
MOST_EDITS = 500
_LARGEST_RECENT = 1_000_000  # characters
FAULT = "That scene hit a fault in the dashboard, so it was not shown. The server's log has more."


def answer(
    request: Request, *, tracebacks: bool = False, recent: Recent | None = None, **extra: Any
) -> str:
    """The screen as JSON, with `extra` keys. This is all that a host calls.

    Even a fault of ours leaves a working page: the last good scene, or else the opening. With
    `tracebacks`, the notice of a fault holds its traceback. `recent` is where the host keeps
    scenes that have been drawn, by address, so that the next visitor to ask needs no view.

    A request with `preview` may get a screen that is `partial`: only the first rounds of its
    simulations. The browser shows it, and asks again for the whole.

    A request with a `figure` gets its PDF in place of a screen, and one with `slides` a zip.
    """
    if "figure" in request:
        return json.dumps({"page": request.get("page"), **figures.reply(request["figure"])})
    if "slides" in request:
        return json.dumps({"page": "talk", **talks.slides(request)})
    if request.get("preview"):
        try:
            # A refusal is raised again below, and is reported there.
            with suppress(GameError, InputError), work.previewing() as cut_short:
                screen, scene = _encoded(request, recent, cut_short)
                if not (cut_short and screen.downloads):
                    return screen.around(scene, partial=bool(cut_short), **extra)
        except Exception:
            logging.getLogger(__name__).exception("A first picture failed")
    notices: list[str] = []
    slug = request.get("page")
    fallbacks: list[Request] = [{"page": slug, "link": request.get("link")}, {"page": slug}]
    for attempt in (request, *fallbacks):
        try:
            screen, scene = _encoded(attempt, recent)
            screen.notices = notices or screen.notices
            return screen.around(scene, **extra)
        except (GameError, InputError) as error:
            notices = notices or [f"That cannot be shown, so it was ignored. {error}"]
        except Exception:
            logging.getLogger(__name__).exception("A page failed")
            notices = notices or [traceback.format_exc() if tracebacks else FAULT]
    return Screen(contents.load(contents.FRONT), respond({}).values, notices=notices).encode(
        **extra
    )


def respond(request: Request) -> Screen:
    """The screen for {"page", "link", "edits"}; docs/architecture.md lists the edits."""
    return _drawn(_edited(request, {}), request)


def _encoded(
    request: Request, recent: Recent | None, cut_short: Collection[object] = ()
) -> tuple[Screen, str]:
    """The screen, and its scene as JSON. That is taken from `recent` if it can be, or put there."""
    screen = _edited(request, recent or {})
    link = screen.link
    # A visitor's file, and whatever a lecturer or a student writes, leave with their request.
    is_own = request.get("file") or contents.ENTRIES[screen.page.slug].group == contents.TEACH
    saves = any(edit.get("save") or edit.get("download") for edit in _edits(request))
    if recent is None or is_own or saves:
        return screen, _drawn(screen, request).scene(link)
    if known := recent.get(address := contents.address(screen.page.slug, link)):
        return screen, known[1]
    scene = _drawn(screen, request).scene(link)
    if not cut_short and len(scene) <= _LARGEST_RECENT:
        recent[address] = screen.values, scene
    return screen, scene


def _edits(request: Request) -> list[Request]:
    """The request's edits, or the latest of too many."""
    return list(request.get("edits", [])[-MOST_EDITS:])


def _edited(request: Request, recent: Recent) -> Screen:
    """The page and the values that the request's edits lead to, with no view yet."""
    edits = _edits(request)
    slug, link = request.get("page") or "", request.get("link") or ""
    # Most requests start from the last answer's link, which then need not be read again.
    known = recent.get(contents.address(slug, link)) if link and slug in contents.ENTRIES else None
    screen = Screen(contents.load(slug), known[0]) if known else _arrive(slug, link)[0]
    for done, edit in enumerate(edits):
        if done and edit.get("gesture") != edits[done - 1].get("gesture"):
            screen.passed.append((done, screen.page.slug, screen.address))
        page, values = screen.page, screen.values
        _apply(screen, edit)
        if page is not screen.page or any(values[key] != screen.values[key] for key in page.places):
            screen.left[place(page, values)] = contents.address(page.slug, to_link(page, values))
    return screen


def _drawn(screen: Screen, request: Request) -> Screen:
    """Gives `screen` its view, and any files that the request asks for."""
    screen.view = screen.page.view(_with_file(screen.values, request.get("file")))
    for edit in _edits(request):
        if edit.get("save") and screen.view.game:
            saved = files.save(screen.page, screen.values, screen.view.game)
            screen.downloads[f"dec-{screen.page.slug}.json"] = saved
        elif edit.get("download") in screen.view.files:
            screen.downloads[edit["download"]] = screen.view.files[edit["download"]]()
    return screen


def _with_file(values: Values, sent: Request | None) -> Values:
    """`values`, with the contents of the visitor's file where a key names it."""
    if not sent:
        return values
    file = File(sent["tag"], str(sent["name"])[:200], base64.b64decode(sent["data"]))
    return Values({key: file if value == file else value for key, value in values.items()})


def _arrive(slug: str, query: str) -> tuple[Screen, Collection[str]]:
    """The screen of an address, and the keys that the address sets."""
    notices = []
    if slug and slug not in contents.ENTRIES:
        notices.append(f"There is no page called “{slug[:40]}”, so this is the lesson.")
        slug, query = contents.FRONT, ""
    page = contents.load(contents.destination(slug, query))
    scene = open_link(page, query)
    notices += [f"Ignored “{key}” in the link. {why}" for key, why in scene.errors.items()]
    return Screen(page, scene.values, notices=[*notices, *scene.notes.values()]), scene.given


def _apply(screen: Screen, edit: Request) -> None:
    """Changes `screen` by one edit: new values, another address, or a loaded file."""
    if "set" in edit:
        return _edit(screen, edit)
    if "go" in edit:
        slug, _, query = edit["go"].removeprefix("./").partition("?")
        there, given = _arrive(slug, query)
        taken = {*there.page.carries, *there.page.borrows}
        carried = {k: v for k, v in edit.get("carried", {}).items() if k in taken}
        scene = change(there.page, there.values, carried)
        page, values = there.page, scene.values
        screen.notices += [*there.notices, *(scene.notes.values() if edit.get("resume") else ())]
    elif "load" in edit:
        try:
            page, scene = files.load(base64.b64decode(edit["load"]), screen.page, screen.values)
        except ValueError as error:
            return screen.notices.append(f"The file was not loaded. {error}")
        values, given = scene.values, scene.given
        screen.notices += scene.notes.values()
    else:
        return None
    values |= {key: screen.values[key] for key in _following(screen, edit, given)}
    if page is screen.page:
        kept = set(page.borrows) - set(() if edit.get("resume") else given)
        values |= {key: screen.values[key] for key in kept}
    screen.page, screen.values = page, values
    return None


def _following(screen: Screen, edit: Request, given: Collection[str]) -> set[str]:
    """The keys of every page that keep their values through an edit that opens another scene."""
    keys = set(Everywhere.params)
    if edit.get("travel"):
        return keys - set(NOTATION)
    if edit.get("history") and screen.values["slide"]:
        return keys - {"slide"}
    return keys if edit.get("resume") else keys - set(given)


def _edit(screen: Screen, edit: Request) -> None:
    """Sets keys, all of them or none, and reports what was refused or adjusted."""
    typed = bool(edit.get("typed"))
    if edit.get("mirror"):
        scene = _mirrored(screen, edit["set"])
    elif screen.page.selector and ("left" in edit or list(edit["set"]) == [screen.page.selector]):
        left = edit.get("left", {}) | screen.left
        scene = sections.switch(screen.page, screen.values, edit["set"], left)
    else:
        scene = change(screen.page, screen.values, edit["set"], typed)
    if not scene.errors:
        screen.values = scene.values
    if typed:
        said = " ".join((scene.errors or scene.notes).values())
        for key in edit["set"]:
            screen.messages[key] = {"text": said, "refused": bool(scene.errors)}
    elif scene.errors:
        screen.notices += [f"{key}: {why}" for key, why in scene.errors.items()]
    else:
        screen.notices += scene.notes.values()


def _mirrored(screen: Screen, rewards: Mapping[str, str]) -> Scene:
    """Rewards as typed, read against mirrored bounds and stored as losses."""
    bounds = screen.values.get("bounds")
    mirror = {**screen.values, "bounds": bounds and [1 - bounds[1], 1 - bounds[0]]}
    typed = change(screen.page, mirror, rewards)
    if typed.errors:
        return typed
    losses = {key: np.subtract(1, typed.values[key]).round(12).tolist() for key in rewards}
    return change(screen.page, screen.values, losses)
