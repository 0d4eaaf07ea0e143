"""Squared error, (f − f̂)²."""

import numpy as np

from dec_demo.divergences.base import Divergence

DIVERGENCE = Divergence(
    error=lambda z, f_hat, tau: z * z,
    slope=lambda z, f_hat, tau: 2 * z,
    curvature=lambda z, f_hat, tau: np.array(2.0),
    lie=lambda s, f_hat, tau: s / 2,
    tangent=lambda x, d, f_hat, tau: x - np.sqrt(x * x + d),
)
