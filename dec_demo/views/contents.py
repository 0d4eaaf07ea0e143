"""Loads the pages that course/pages.py lists, and makes the menus that lead to them."""

from functools import cache
from importlib import import_module
from itertools import groupby

from dec_demo.course.pages import ENTRIES, EXPERIMENTS, FRONT, TEACH, Entry, address, destination
from dec_demo.kit.nodes import Node, Part, doors, text
from dec_demo.kit.notation import Phrase
from dec_demo.kit.page import Page
from dec_demo.kit.reuse import kept

__all__ = [
    "ENTRIES",
    "FRONT",
    "TEACH",
    "Entry",
    "address",
    "after",
    "destination",
    "load",
    "menu",
    "search_files",
    "tools",
    "way_on",
]

_LISTED = [entry for entry in ENTRIES.values() if entry.group != TEACH]


@cache
def load(slug: str) -> Page:
    """Import a page on first use, so that start-up pays for one page only."""
    page: Page = import_module(f"dec_demo.views.{ENTRIES[slug].slug}").PAGE
    return page


def after(slug: str) -> list[Entry]:
    """The two pages that follow `slug`."""
    start = _LISTED.index(ENTRIES[slug]) + 1
    return [entry for entry in (_LISTED * 2)[start:] if entry.slug != "map"][:2]


def _listing(entry: Entry) -> list[str]:
    """A page's address, name and description, for a menu."""
    return [address(entry.slug), Phrase(entry.label), Phrase(entry.about)]


@cache
def menu() -> list[Part]:
    """The navigation, for web/shell/navigation.js."""
    return [
        kept(Part({"group": group, "pages": [[e.slug, *_listing(e)] for e in entries]}))
        for group, entries in groupby(_LISTED, lambda entry: entry.group)
    ]


@cache
def tools() -> list[list[str]]:
    """The lecturer's pages, for web/shell/toolbar.js."""
    return [_listing(e) for e in ENTRIES.values() if e.group == TEACH]


def way_on(slug: str) -> list[Node | None]:
    """The foot of a page: its scenarios in the laboratory, and doors to the next two pages."""
    if slug == "map":
        return []
    links = [
        f"[{words}]({address('lab', f'scenario={name}')})"
        for words, name in EXPERIMENTS.get(slug, ())
    ]
    tested = text(f"**In the laboratory:** {' · '.join(links)}") if links else None
    ahead = [(entry.label, address(entry.slug), entry.about) for entry in after(slug)]
    return [tested, doors("Where next?", *ahead)]


def search_files() -> dict[str, bytes]:
    """The search index, by its path in the static site's archive of Python."""
    from dec_demo.views.map import search

    return {f"dec_demo/views/map/{search.STORED}": search.dumped()}
