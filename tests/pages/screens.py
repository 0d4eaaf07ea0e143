"""Shows a page without a browser."""

import contextlib
import io
import json
import re
from functools import cache, lru_cache

from benchmarks import moves as reader
from benchmarks.moves import parts
from dec_demo.kit import wire
from dec_demo.kit.validate import Surroundings, validate
from dec_demo.session.respond import respond
from dec_demo.session.scene import open_link, params
from dec_demo.views import contents
from dec_demo.views.glossary import GLOSSARY

SLUGS = list(contents.ENTRIES)
NUMBER = r"(?<![\w.])-?(?:inf|\d+\.?\d*(?:e[-+]?\d+)?)(?![\w])"


def show(slug, link="", *edits):
    return respond({"page": slug, "link": link, "edits": list(edits)})


def drawn(screen):
    """The screen's body with its bindings resolved, and its sliders' stops."""
    return _resolved(screen if isinstance(screen, str) else screen.encode())


@lru_cache(maxsize=64)  # Most tests search one screen many times.
def _resolved(text):
    sent = json.loads(text)
    return reader.resolve(sent, lambda array: array.tolist()), sent["grids"]


def find(screen, **wanted):
    """The nodes and marks that have these properties."""
    nodes = (part for part in parts(drawn(screen)[0]) if isinstance(part, dict))
    return [node for node in nodes if all(node.get(k) == v for k, v in wanted.items())]


def moves(screen, rng):
    return reader.moves(json.loads(screen.encode()), rng)


def press(screen, label):
    (button,) = find(screen, type="button", label=label)
    assert not button.get("disabled")
    edit = {"go": button["go"]} if "go" in button else {"set": dict(button["changes"])}
    return show(screen.page.slug, screen.link, edit)


def mark(screen, kind, name):
    return find(screen, mark=kind, name=name)[0]


def live(screen):
    return find(screen, type="text", style="live")[0]["words"]


def sentence(screen):
    """The live sentence's template, and the values in its slots by name."""
    said = live(screen)
    return (said, {}) if isinstance(said, str) else (said["template"], said["values"])


def words(tree):
    return " ".join(part for part in parts(tree) if isinstance(part, str))


def run_python(source):
    """The numbers that a program prints."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, {})
    return [float(text) for text in re.findall(NUMBER, output.getvalue())]


def printed(screen):
    """The numbers that the screen's "Show the Python" prints."""
    return run_python(find(screen, type="code")[-1]["source"])


@cache
def link_problem(address):
    slug, _, query = address.removeprefix("./").partition("?")
    if slug not in ("", *SLUGS):
        return f"{address} is no page."
    errors = open_link(contents.load(contents.destination(slug, query)), query).errors
    return f"{address}: {errors}" if errors else None


def problems(screen):
    keys = {param.key for param in params(screen.page)}
    return validate(screen.view, Surroundings(keys, GLOSSARY, link_problem))


def distinct(exercises):
    """One of each among posed exercises, since some have only a few sets of numbers."""

    def posed(exercise):
        words = exercise.task, exercise.given, exercise.working
        moves = exercise.control.start, exercise.control.solution
        return wire.encode({"words": words, "moves": moves}, GLOSSARY), exercise.game

    return list({posed(exercise): exercise for exercise in exercises}.values())
