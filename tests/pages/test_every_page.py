"""What every page must do, wherever a seeded walk over its controls leads."""

import base64
import json
import re
from urllib.parse import quote

import pytest
from cachetools import LRUCache
from screens import SLUGS, drawn, find, parts, printed, problems, show
from walks import SHORT, briefly, missing, scenes, shorten_example_files, walk
from wording import LOSSES, NOT_LOSSES, NOT_PLAYFUL, PLAYFUL, left, under

from dec_demo import solve
from dec_demo.inputs.scenario import read_scenario
from dec_demo.kit import work
from dec_demo.session.scene import open_link
from dec_demo.views import contents
from dec_demo.views.build.workshop import race
from dec_demo.views.data import two_logs, typed
from dec_demo.views.worlds import arm, code, lock, plain


@pytest.fixture(scope="module", params=SLUGS)
def slug(request):
    """All of one page's tests run together, and the slowest races are shortened for them.

    The length of a race is not the point here. The pages' own tests run them at full size.
    """
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "data":
            shorten_example_files(patch)
            patch.setattr(two_logs, "ROUNDS", 200)
            for count in typed.Typed.params.values():
                if count.key.endswith(("_visitors", "_conversions")):
                    patch.setitem(vars(count), "default", count.default // 10)
            # The examples are cached by name, so these results must not outlive the patch.
            patch.setattr(work, "_cache", LRUCache(work.CACHE_BYTES, work._cache.getsizeof))
        if request.param == "build":
            patch.setattr(race, "ROUNDS", 100)
        if request.param == "worlds":
            for section in (arm, code, lock, plain):
                patch.setattr(section, "ROUNDS", 30)
            patch.setattr(code, "LONG_ROUNDS", 60)
        yield request.param


def test_every_view_is_valid(slug):
    assert {problem for screen in scenes(slug) for problem in problems(screen)} == set()


def test_a_chart_with_a_band_says_what_it_is(slug):
    for screen in scenes(slug):
        for chart in find(screen, type="chart"):
            if any(mark["mark"] == "band" for mark in chart["marks"]):
                assert re.search("band|[Ss]hade", repr(chart["hint"])), chart["name"]


def test_no_control_offers_what_is_then_refused(slug):
    for screen in scenes(slug):
        # A refusal starts with its key; a note on what was kept or moved does not.
        refusals = [n for n in screen.notices if n.split(":")[0] in screen.values or "Ignored" in n]
        assert refusals == [], screen.link


def test_a_link_brings_the_scene_back(slug):
    for screen in walk(slug):
        again = open_link(contents.load(slug), screen.link)
        assert (again.values, again.errors) == (screen.values, {})


def test_a_saved_scenario_loads_whole_and_solves(slug):
    for screen in walk(slug)[::4]:
        saved = show(slug, screen.link, {"save": True}).downloads.get(f"dec-{slug}.json")
        assert (saved is None) == (screen.view.game is None)
        if saved:
            loaded = show(slug, "", {"load": base64.b64encode(saved.encode()).decode()})
            assert (loaded.values, loaded.notices) == (screen.values, [])
            assert solve(read_scenario(saved.encode()).game).status != "inexact"


def test_the_python_prints_the_numbers_on_screen(slug):
    offered = {s.view.python: s for s in scenes(slug)[::2] if s.view.python}
    assert offered or slug in ("reference", "map") or contents.ENTRIES[slug].group == contents.TEACH
    # Numbers that only the browser computes are read off it, in tests/browser/test_everyone.py.
    for screen in (screen for screen in offered.values() if not screen.view.live):
        screen = briefly(slug, screen.link) if slug in SHORT else screen
        shown = (part for part in parts(drawn(screen)[0]) if type(part) in (int, float))
        assert (said := printed(screen)) and missing(said, shown) == [], screen.link


def test_a_mangled_key_still_opens_a_working_page(slug):
    page, drawn_already = contents.load(slug), []
    junk = ["banana", "", "NaN", "-1", "1e400", "0,0", "1;2,3", "9" * 400]
    for link in (f"{p.key}={quote(text)}&colour=red" for p in page.params for text in junk):
        scene = open_link(page, link)
        assert "colour" in scene.errors
        # Most junk is refused, and leaves a scene that has been drawn.
        if scene.values not in drawn_already:
            drawn_already.append(scene.values)
            sets_the_size = link.partition("=")[0] in SHORT.get(slug, ())
            screen = (show if sets_the_size else briefly)(slug, link)
            assert json.loads(screen.encode())["body"]["children"], link
            assert any("colour" in notice for notice in screen.notices), link


def test_names_never_become_markup(slug):
    for screen in walk(slug)[::4]:
        if "names" not in screen.values:
            continue
        names = [f"**<b>$={a}" for a in range(len(screen.values["names"]))]
        sent = json.loads(show(slug, screen.link, {"set": {"names": names}}).encode())
        assert not any("**<b>$=" in template["source"] for template in sent["templates"].values())


def test_no_playful_word_is_left_among_the_papers_terms(slug):
    screens = [under(screen, words="papers") for screen in scenes(slug)]
    # A talk's slides are the lecturer's own text.
    assert slug == "talk" or left(screens, PLAYFUL, NOT_PLAYFUL) == set()


def test_no_loss_is_left_in_the_reward_view(slug):
    screens = [under(screen, view="reward") for screen in scenes(slug) if not screen.view.in_losses]
    # A file is shown in its own units, and a talk's editor offers both views.
    assert slug in ("data", "talk") or left(screens, LOSSES, NOT_LOSSES) == set()
