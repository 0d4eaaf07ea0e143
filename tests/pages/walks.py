"""The scenes that every page's tests visit."""

from functools import cache
from urllib.parse import urlencode

import numpy as np
from screens import find, moves, show

from dec_demo.session.scene import params
from dec_demo.views import contents
from dec_demo.views.data import job

STEPS = 16
# The length of a race is not the point of a walk. Each section's opening is still at full size.
SHORT = {"bandit": {"rounds": 100, "runs": 10}, "lab": {"rounds": 100, "runs": 4}}
SHORT_LINKS = {
    "data": "a_visitors=200&a_conversions=8&b_visitors=200&b_conversions=11",
    "floor": "show=two&rounds=20",
    **{slug: urlencode(keys) for slug, keys in SHORT.items()},
}


def briefly(slug, link, *edits):
    """As `show`, with a short race."""
    return show(slug, link, *edits, {"set": SHORT.get(slug, {})})


def shorten_example_files(patch):
    """Cuts /data's examples to 200 lines. Their results are cached by name, so empty the cache."""
    whole = job._example
    patch.setattr(job, "_example", lambda name: "\n".join(whole(name).splitlines()[:200]))


@cache
def places(slug):
    """The opening scene, and the start of each step, exercise or section."""
    page, first = contents.load(slug), show(slug)
    keys = [param for param in params(page) if param.key in page.places]
    links = [f"{key.key}={option}" for key in keys for option in key.allowed(first.values)]
    return [first, *(show(slug, link) for link in links)]


@cache
def walk(slug):
    """Where a seeded walk over the controls leads."""
    rng, screens = np.random.default_rng(7), [show(slug)]
    for _ in range(STEPS):
        if options := list(moves(screens[-1], rng)):
            edit = {"set": options[rng.integers(len(options))]}
            screens.append(briefly(slug, screens[-1].link, edit))
    return screens


def scenes(slug):
    return [*places(slug), *walk(slug)[1:]]


def presets(screen):
    """The screen after each of its presets."""
    options = [option for menu in find(screen, type="presets") for option in menu["options"]]
    return [show(screen.page.slug, screen.link, {"set": dict(o["changes"])}) for o in options]


def missing(wanted, tree_numbers):
    """Those of `wanted` that are not among the numbers."""
    there = np.array([*tree_numbers], dtype=float)
    return [n for n in wanted if not np.isclose(there, n, rtol=1e-4, atol=2e-6).any()]
