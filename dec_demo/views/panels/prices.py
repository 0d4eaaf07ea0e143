"""The price γ: its stops, its sliders and its axis."""

from collections.abc import Mapping

from dec_demo.game import Array
from dec_demo.kit.bindings import Frames, log_frames
from dec_demo.kit.charts import Axis
from dec_demo.kit.controls import button, slider
from dec_demo.kit.nodes import Node
from dec_demo.kit.reuse import reused


def gamma_frames(gamma: float, low: float = 0.1, high: float = 1000, stride: int = 1) -> Frames:
    """The stops of a slider for γ, evenly spaced in log."""
    return log_frames("gamma", low, high, gamma, stride)


def gamma_slider(
    frames: Frames, marks: Mapping[float, str] | None = None, play: bool = False
) -> Node:
    """The slider for γ, with both ends labelled."""
    ends = {frames.grid[0]: "cheap lies", frames.grid[-1]: "costly lies"}
    return slider(frames, "price $γ$", tone="gamma", marks=marks or ends, play=play)


@reused
def second_gamma_slider(gamma: float) -> Node:
    """For a picture whose frames belong to another key, so that Python redraws it."""
    return slider(gamma_frames(gamma, 1, 1000, 2), "price $γ$", tone="gamma", share=True)


def go_to_best(star: float, *, disabled: bool) -> Node:
    """A button that sets γ to `star`."""
    return button("Go to $γ^*$", {"gamma": float(f"{star:.4g}")}, disabled=disabled)


def gamma_axis(gammas: Array) -> Axis:
    """A log axis over these prices."""
    return Axis(gammas[0], gammas[-1], "price $γ$", log=True)
