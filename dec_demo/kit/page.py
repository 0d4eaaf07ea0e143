"""What a page is: its keys, and a pure function from their values to a screen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from dec_demo.game import Game
from dec_demo.kit.controls import choice, presets
from dec_demo.kit.live import LiveGame
from dec_demo.kit.markup import Rich
from dec_demo.kit.nodes import Node, strip
from dec_demo.kit.params import Choice
from dec_demo.kit.reuse import reused
from dec_demo.kit.state import Param, Patch, State, Values

S = TypeVar("S", bound=State)

LONGEST_LINK = 32_000


@dataclass(frozen=True)
class Question:
    """What a scene can ask the room: a bet among `options`, or a P of this `size`."""

    address: str  # of the page that shows it
    reveal: str = ""  # more of that address, which phones get only at the reveal
    options: Sequence[str] = ()
    size: int = 0


@dataclass(frozen=True)
class View:
    """What a page shows for one scene, and what can be saved or downloaded from it."""

    body: Sequence[Node | None]
    game: Game | None = None  # what a saved scenario hands to `dec-demo solve`
    python: str | None = None  # a program that prints numbers that are on the screen
    live: LiveGame | None = None
    title: Rich | None = None  # in place of the page's question
    files: Mapping[str, Callable[[], str]] = field(default_factory=dict)  # for `saver`, by name
    question: Question | None = None
    in_losses: str | None = None  # why it stays in losses even in the reward view, as a clause
    reset_warning: str | None = None  # what Reset would lose, if the visitor should be asked first
    solved_class: tuple[Any, Any] | None = None  # a class and its reference, for a marked task


@dataclass(frozen=True, eq=False)
class Page:
    """A page's address, its keys and its view function. Build one with `page` or `sectioned`."""

    slug: str
    params: Sequence[Param[Any]]
    view: Callable[[Values], View]
    opening: Patch = field(default_factory=dict)
    carries: Sequence[str] = ()
    places: Sequence[str] = ()
    longest_link: int = LONGEST_LINK
    selector: str | None = None  # the key that picks a section
    sections: Mapping[str, Collection[str]] = field(default_factory=dict)  # the keys of each
    borrows: Sequence[str] = ()
    entries: Mapping[str, Patch] = field(default_factory=dict)  # each section's `entry`
    starts: Mapping[str, Patch] = field(default_factory=dict)  # each section's `starts`
    tabs: Mapping[str, "Section[Any]"] = field(default_factory=dict)  # for the map and search


def page(
    slug: str,
    state: type[S],
    view: Callable[[S], View],
    *,
    opening: Patch | None = None,
    carries: Sequence[str] = (),
    borrows: Sequence[str] = (),
    places: Sequence[str] = (),
    longest_link: int = LONGEST_LINK,
) -> Page:
    """A page with one state.

    Args:
        slug: Its address, and its entry in views/contents.py.
        state: Its keys.
        view: Draws it.
        opening: The scene when the address sets no key.
        carries: Keys that are shared with the other pages that list them.
        borrows: Carried keys that it takes, keeps from place to place, and never hands back.
        places: Keys that name a step or a part. A change of one is an entry in the history.
        longest_link: How many characters the scene may take. Past `LONGEST_LINK` it stays in
            the browser's storage, since no address could hold it.
    """
    params = list(state.params.values())
    return Page(
        slug,
        params,
        lambda v: view(state(v)),
        opening or {},
        carries,
        places,
        longest_link,
        borrows=borrows,
    )


@dataclass(frozen=True)
class Section(Generic[S]):
    """One tab of a page. Each tab keeps its own value of the keys in any `entry` or `starts`."""

    label: Rich
    state: type[S]
    view: Callable[[S], View]
    presets: Mapping[str, Patch] = field(default_factory=dict)
    entry: Patch = field(default_factory=dict)  # set on the first visit from another section
    starts: Patch = field(default_factory=dict)  # as `entry`, unless the visitor has set the key


def sectioned(
    slug: str,
    sections: Mapping[str, Section[Any]],
    *,
    key: str = "show",
    pinned: bool = True,
    tabs: bool = True,
    ties: Sequence[str] = (),
    opening: Patch | None = None,
    longest_link: int = LONGEST_LINK,
) -> Page:
    """A page whose `key` picks one of `sections`. No other section is computed.

    Sections that list the same key share its value, and must share its definition. If `key` is
    `pinned`, a link without it opens the section that reads most of the link's keys: of equals,
    the first in `ties`, or else the first. With `tabs`, the sections and the current one's presets
    are listed above it. The rest is as in `page`.
    """
    selector = Choice(next(iter(sections)), list(sections), pinned=pinned, key=key)
    params: dict[str, Param[Any]] = {key: selector}
    for section in sections.values():
        for name, param in section.state.params.items():
            if params.setdefault(name, param) != param:
                raise TypeError(f"The sections of {slug} define {name} in two ways.")

    @reused
    def top(shown: str) -> Node:
        labels, scenes = {name: s.label for name, s in sections.items()}, sections[shown].presets
        picker = choice(key, "Section", labels, hide_label=True)
        return strip(picker, presets(scenes) if scenes else None)

    def view(values: Values) -> View:
        now = sections[values[key]]
        drawn = now.view(now.state(values))
        if not tabs:
            return drawn
        return replace(drawn, body=[top(values[key]), *drawn.body])

    reads = {name: sections[name].state.params.keys() for name in (*ties, *sections)}
    listed = list(params.values())
    entries = {name: section.entry for name, section in sections.items()}
    starts = {name: section.starts for name, section in sections.items()}
    plain = Page(slug, listed, view, opening or {}, (), [key], longest_link, key, reads)
    return replace(plain, entries=entries, starts=starts, tabs=sections)
