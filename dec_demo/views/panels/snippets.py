"""Pieces of the Python that a page offers to take home."""

import json
from collections.abc import Iterable
from textwrap import fill
from typing import TYPE_CHECKING, Any

from dec_demo.game import Game

if TYPE_CHECKING:
    from dec_demo.algorithms import Problem


def game_source(game: Game) -> str:
    """The line of a snippet that builds `game`."""
    entries = [f'"{key}": {json.dumps(value)}' for key, value in game.to_dict().items()]
    if len(", ".join(entries)) <= 72:
        return f"game = Game.from_dict({{{', '.join(entries)}}})"
    return "game = Game.from_dict({\n" + ",\n".join(map(_wrapped, entries)) + ",\n})"


def _wrapped(entry: str) -> str:
    """`entry`, indented, in lines of at most 88 characters. `fill` is slow, and seldom needed."""
    if len(line := " " * 4 + entry) <= 88:
        return line
    return fill(entry, 88, initial_indent=" " * 4, subsequent_indent=" " * 8)


def solving(game: Game) -> str:
    """Python that solves `game`."""
    return (
        f"from dec_demo import Game, solve\n\n{game_source(game)}\n"
        'solution = solve(game)\nprint("DEC", solution.value)\nprint("P", solution.p.tolist())'
    )


def listed_algorithms(names: Iterable[str], problem: "Problem") -> list[str]:
    """Return those of `names` that a program can race on `problem` with no file of the user's."""
    from dec_demo.algorithms.registry import built_in_names

    return [name for name in names if name in built_in_names(problem)]


def call_source(function: str, *args: Any, **keywords: Any) -> str:
    """A call as a snippet writes it."""
    written = [*map(repr, args), *(f"{key}={value!r}" for key, value in keywords.items())]
    return f"{function}(\n    {', '.join(written)}\n)"
