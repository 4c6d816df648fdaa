"""Climbing a likelihood by guarded steps. Every loop has a bound, whatever the numbers do."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array

# With a larger variance of a slope or an intercept, the likelihood is a plateau with no maximum.
LARGEST_VARIANCE = 1e4

_STEPS = 60
# Fisher scoring zigzags where the model fits badly, so after this many steps BFGS takes over.
_SCORING_STEPS = 5
_HALVINGS = 24
_LONGEST_STEP = 3.0
_SHORT_STEP = 1e-2
_TOLERANCE = 1e-5  # on a step's squared length, measured in standard errors
# A step must bring this share of the rise that its gradient promises (Armijo's rule). That stops
# steps from overshooting back and forth.
_SUFFICIENT = 0.2
_RIDGE = 1e-10


class Expansion(NamedTuple):
    """A log-likelihood or log-prior at one point, with its gradient and expected information."""

    value: float
    gradient: Array
    information: Array

    def plus(self, other: "Expansion") -> "Expansion":
        return Expansion(
            self.value + other.value,
            self.gradient + other.gradient,
            self.information + other.information,
        )


class Maximum(NamedTuple):
    """A fixed parameter has zeros in `covariance`."""

    parameters: Array
    value: float
    covariance: Array
    converged: bool


def safe_share(
    value_at: Callable[[Array], Array | float], floor: Array | float, promised: float = 0.0
) -> Array:
    """The share of a step to take: halved until the value rises above `floor`, or else 0.

    `promised` is the gradient times the whole step. An array of floors guards many steps at once.
    """
    share = np.ones(np.shape(floor))
    for _ in range(_HALVINGS):
        # A NaN compares false, and so counts as a fall.
        rises = np.greater_equal(value_at(share), floor + _SUFFICIENT * share * promised)
        if rises.all():
            break
        share = np.where(rises, share, share / 2)
    return np.asarray(share * rises)


def maximise(
    expand: Callable[[Array], Expansion], start: Array, free: slice = slice(None), noise: float = 0
) -> Maximum:
    """Fisher scoring over the `free` parameters, which are those that `expand` has derivatives in.

    A fall of up to `noise` is put down to rounding. Where the maximum is not finite, the search
    ends unconverged or with a huge covariance.
    """
    parameters, here = start, expand(start)
    covariance, step = np.zeros((len(start), len(start))), np.zeros(len(start))
    ridge, there = _RIDGE * np.eye(len(here.gradient)), here

    def value_at(share: Array) -> float:
        nonlocal there
        there = expand(parameters + share * step)
        return there.value

    bfgs_inverse = None  # BFGS's estimate of the inverse Hessian
    for number in range(_STEPS):
        information = here.information + ridge * (1 + here.information.trace())
        covariance[free, free] = np.linalg.inv(information)
        step[free] = covariance[free, free] @ here.gradient
        length = float(np.abs(step).max())
        if not np.isfinite(length):
            break
        if length < _SHORT_STEP and step[free] @ here.gradient < _TOLERANCE:
            return Maximum(parameters + step, here.value, covariance, True)
        if bfgs_inverse is not None:
            step[free] = bfgs_inverse @ here.gradient
        step /= max(1.0, float(np.abs(step).max()) / _LONGEST_STEP)
        share = safe_share(value_at, here.value - noise, float(step[free] @ here.gradient))
        if not share:
            break
        if number >= _SCORING_STEPS:
            last = covariance[free, free] if bfgs_inverse is None else bfgs_inverse
            bfgs_inverse = _bfgs_update(last, share * step[free], here.gradient - there.gradient)
        parameters, here = parameters + share * step, there
    return Maximum(parameters, here.value, covariance, False)


def _bfgs_update(inverse: Array, step: Array, fall: Array) -> Array | None:
    """The BFGS update, from a step and the gradient's fall over it. None if it rose instead."""
    if not (curvature := step @ fall) > 0:
        return None
    turn = np.eye(len(step)) - np.outer(step, fall) / curvature
    return np.asarray(turn @ inverse @ turn.T + np.outer(step, step) / curvature)
