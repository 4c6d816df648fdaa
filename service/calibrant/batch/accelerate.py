"""Speeding up EM by squared extrapolation (SQUAREM; Varadhan and Roland, 2008)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array

_FIRST_REACH = 4.0  # the furthest extrapolation, in EM steps. It grows as extrapolations succeed.
_ROUNDING = 0.1  # a fall in the objective that single precision alone could cause


class Cycle(NamedTuple):
    """One EM cycle: the objective where it began, where it led, and what it gained."""

    value: float
    parameters: Array
    gain: float


def converge(
    cycle: Callable[[Array], Cycle], start: Array, tolerance: float, rounds: int
) -> tuple[Array, bool]:
    """The fixed point of `cycle`, and whether it was reached."""
    here, longest = start, _FIRST_REACH
    for _ in range(rounds):
        first = cycle(here)
        if first.gain < tolerance:
            return first.parameters, True
        second = cycle(first.parameters)
        step = first.parameters - here
        bend = second.parameters - first.parameters - step
        length = min(max(np.linalg.norm(step) / (np.linalg.norm(bend) + 1e-300), 1.0), longest)
        third = cycle(here + 2 * length * step + length**2 * bend)
        if third.value >= first.value - _ROUNDING:
            here, longest = third.parameters, longest * (2 if length == longest else 1)
        else:
            here, longest = second.parameters, max(longest / 4, 1.0)
    return here, False
