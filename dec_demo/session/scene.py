"""A page's values: read from its link, changed by edits, and written back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, quote

import numpy as np

from dec_demo.inputs.vectors import InputError
from dec_demo.kit.page import Page
from dec_demo.kit.state import Param, Patch, Values
from dec_demo.views import contents
from dec_demo.views.keys import Everywhere

MOST_KEYS = 100
SETTINGS = list(Everywhere.params)  # the keys that every page takes


@dataclass
class Scene:
    """A page's values after a change, and what was refused or adjusted."""

    values: Values
    errors: dict[str, str] = field(default_factory=dict)  # by key: why it was refused
    notes: dict[str, str] = field(default_factory=dict)  # by key: what was adjusted
    given: Collection[str] = ()  # the keys that were set, and not left at their defaults


@cache
def params(page: Page) -> Sequence[Param[Any]]:
    """The page's own keys, after those that every page takes."""
    own = {param.key for param in page.params}
    return [*page.params, *[p for key, p in Everywhere.params.items() if key not in own]]


def change(page: Page, old: Mapping[str, Any], patch: Patch, typed: bool = False) -> Scene:
    """`old` with `patch` applied. A refused key keeps its old value, or its default."""
    scene = Scene(Values(), given=patch.keys())
    edited = {name.partition(".")[0] for name in patch}
    for param in params(page):
        given = patch if param.key in edited else {}
        scene.values[param.key] = _next_value(param, old, given, scene, typed)
    for key in patch:
        if key.partition(".")[0] not in scene.values:
            scene.errors[key[:40]] = "This page has no such key."
    return scene


def _next_value(
    param: Param[Any], old: Mapping[str, Any], patch: Patch, scene: Scene, typed: bool
) -> Any:
    """One key's value: from `patch`, else from `old`, else its default."""
    key, values = param.key, scene.values

    def note(message: str) -> None:
        scene.notes[key] = message

    try:
        if patch.get(key) is not None:
            value = param.read(patch[key], values, note)
            if typed:
                param.check_typed(value)
            return value
        if parts := patch and _parts(key, patch):
            value = old[key] if key in old else param.initial(values)
            for part, raw in parts.items():
                value = param.edit(value, part, raw, note)
            return value
    except InputError as error:
        scene.errors[key] = str(error)
    if key in old and not (key in patch and patch[key] is None):
        value = param.refit(param.carried(old, values), values, note)
        resized = isinstance(value, list) and value != old[key]
        resized = resized and np.shape(value) != np.shape(old[key])
        # What the visitor never touched follows its default to the new size.
        if not resized or old[key] != param.initial(Values(old)):
            return value
        scene.notes.pop(key, None)
    return param.refit(param.initial(values), values, lambda _: None)


def _parts(key: str, patch: Patch) -> Patch:
    """What `patch` sets under names such as "key.part", by part."""
    return {name.partition(".")[2]: patch[name] for name in patch if name.startswith(f"{key}.")}


def link_keys(page: Page, query: str) -> dict[str, str]:
    """The keys in a link's query, in lower case, or InputError if it is too long."""
    if len(query) > page.longest_link or query.count("&") >= MOST_KEYS:
        raise InputError(f"It is over {page.longest_link:,} characters or {MOST_KEYS} keys long.")
    pairs = parse_qsl(query, keep_blank_values=True)
    return {key.strip().lower().removeprefix("amp;"): text for key, text in pairs}


def implied(page: Page, given: Patch) -> Patch:
    """`given`, with the section that reads most of its keys, unless it names one."""
    # A link leaves out a selector that is not pinned, so there its absence means the default.
    if page.selector is None or page.selector in given or not page.params[0].pinned:
        return given
    own = given.keys() - Everywhere.params.keys()
    best = max(page.sections, key=lambda name: len(own & set(page.sections[name])))
    return {page.selector: best, **given} if own & set(page.sections[best]) else given


def opening(page: Page) -> Scene:
    """The scene that `page` shows when the address sets no key."""
    return change(page, {}, page.opening)


def open_link(page: Page, query: str) -> Scene:
    """The scene in a link: keys that it leaves out, or mangles, take their defaults."""
    try:
        given = link_keys(page, query)
    except InputError as error:
        return Scene(opening(page).values, {"the whole link": str(error)})
    sets_scene = any(p.key in given for p in page.params if p.key not in Everywhere.params)
    return change(page, {} if sets_scene else opening(page).values, implied(page, given))


def to_link(page: Page, values: Values) -> str:
    """The query for `values`: the keys that are pinned or not at their default."""
    return _query(
        [p for p in params(page) if p.pinned or values[p.key] != p.initial(values)], values
    )


def place(page: Page, values: Values) -> str:
    """The address of the step, exercise or section that `values` are on."""
    keys = [param for param in page.params if param.key in page.places]
    return contents.address(page.slug, _query(keys, values))


def _query(keys: list[Param[Any]], values: Values) -> str:
    """The values of `keys`, as a query string."""
    return "&".join(f"{p.key}={quote(p.write(values[p.key]), safe=',;')}" for p in keys)
