"""The fold of further controls, and those that several pages put in it."""

from collections.abc import Sequence

from dec_demo.kit.controls import action_count, button, choice, field
from dec_demo.kit.markup import Rich, say
from dec_demo.kit.nodes import Node, fold, strip
from dec_demo.kit.notation import shown_ends
from dec_demo.kit.params import MOST_ACTIONS, Bounds
from dec_demo.kit.reuse import reused
from dec_demo.kit.state import Patch
from dec_demo.views.keys import SEEDS, UNIT


def settings_fold(*children: Node | None) -> Node:
    """The fold "Numbers and settings"."""
    return fold("Numbers and settings", *children)


@reused
def game_fields() -> list[Node]:
    """The typed fields of the plain game."""
    return [
        field("f_hat", "Prediction $f̂$", hint="Sets the number of actions.", losses=True),
        field("gamma", "Price $γ$"),
        field("names", "Names of the actions"),
    ]


def game_settings(f_hat: Sequence[float], *more: Node, most: int = MOST_ACTIONS) -> Node:
    """The whole fold, for a page whose game is f̂, γ and whatever `more` sets."""
    resize = action_count("f_hat", f_hat, most, f_hat[-1])
    return settings_fold(strip(*game_fields()), strip(*more, resize))


@reused
def bounds_choice(bounds: list[float] | None) -> Node:
    """The choice between free and bounded f."""
    box = bounds or UNIT
    written = Bounds(None).write
    within = say("in [{low}, {high}]", **shown_ends(box))
    options: dict[str, Rich] = {"none": "free", written(box): within}
    return choice("bounds", "The truth $f$ is", options, selected=written(bounds))


@reused
def strike_choice(names: Sequence[str], favourite: bool = False) -> Node:
    """Edits `strike`, an action counted from 1. With `favourite`, 0 is the best prediction."""
    targets: dict[str, Rich] = {"0": "the favourite"} if favourite else {}
    targets |= {str(a + 1): say("{name}", name=name) for a, name in enumerate(names)}
    return choice("strike", "Max puts $Q$ on", targets, menu=True)


def seed_field() -> Node:
    """The typed field for the seed."""
    return field("seed", "Seed", hint="Fixes every draw.")


def new_draws(seed: int, also: Patch | None = None) -> Node:
    """A button that takes the next seed."""
    return button("New draws", {"seed": (seed + 1) % SEEDS, **(also or {})})
