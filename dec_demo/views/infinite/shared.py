"""What the sections of this page have in common."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from dec_demo.kit.bindings import Frames
from dec_demo.kit.controls import field
from dec_demo.kit.nodes import Node
from dec_demo.kit.params import MOST_ACTIONS, Number, Vector
from dec_demo.kit.state import State
from dec_demo.kit.work import cached
from dec_demo.views import keys
from dec_demo.views.panels.settings import game_settings

T = TypeVar("T")

HEIGHT = 280


class Priced(State):
    """The price, which every section on infinite actions reads."""

    gamma = Number(10.0, 1e-3, 1e5, pinned=True)


class Limited(Priced):
    """A few named actions, with a floor and a cap on Minnie's chances."""

    f_hat = Vector([0.2, 0.5, 0.9], 0, 1, sizes=(2, MOST_ACTIONS))
    names = keys.names()
    p_min = Number(0.0, 0, lambda earlier: 1 / len(earlier.f_hat))
    p_max = Number(1.0, lambda earlier: 1 / len(earlier.f_hat), 1)


def settings(state: Limited, *more: Node) -> Node:
    """The typed keys of the sections whose few actions have names."""
    limits = field("p_min", "Floor on $P$"), field("p_max", "Cap on $P$")
    return game_settings(state.f_hat, *more, *limits, most=MOST_ACTIONS)


def at_each_stop(
    sweep: Callable[..., list[T]], frames: Frames, usual: Sequence[float], *args: Any
) -> list[T]:
    """`sweep(stops, *args)` over `frames`. The `usual` stops are cached apart from a typed one."""
    found = list(cached(sweep, usual, *args))
    for place, stop in enumerate(frames.grid.tolist()):
        if stop not in usual:
            found.insert(place, *sweep([stop], *args))
    return found
