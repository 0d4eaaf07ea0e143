"""What a divergence must supply.

Each formula takes the lie z = f − f̂ rather than f, so that a small lie about a large loss keeps
its digits.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dec_demo.checks import Array

Formula = Callable[[Array, Array, Array], Array]


@dataclass(frozen=True)
class Divergence:
    """D(f, f̂), convex in f and zero at f̂. Every formula's arguments are (x, f̂, τ)."""

    error: Formula  # D, at the lie x
    slope: Formula  # its first derivative
    curvature: Formula  # its second derivative
    lie: Formula  # the lie at which the slope is x, or ±∞ if the slope never gets there
    needs_tau: bool = False
    needs_positive_bounds: bool = False
    # Of (x, d, f̂, τ): the lie z ≤ min(x, 0) at which D's tangent passes through the point (x, −d).
    tangent: Callable[[Array, Array, Array, Array], Array] | None = None
