"""Speeding up EM by squared extrapolation (SQUAREM; Varadhan and Roland, 2008)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array


class Cycle(NamedTuple):
    """One EM cycle: the objective where it began, where it led, and what it gained."""

    value: float
    parameters: Array
    gain: float


def converge(
    cycle: Callable[[Array], Cycle], start: Array, tolerance: float, rounds: int
) -> tuple[Array, bool]:
    """The fixed point of `cycle`, and whether it was reached."""
    here, longest = start, 4.0
    for _ in range(rounds):
        first = cycle(here)
        if first.gain < tolerance:
            return first.parameters, True
        second = cycle(first.parameters)
        step = first.parameters - here
        bend = second.parameters - first.parameters - step
        length = min(max(np.linalg.norm(step) / (np.linalg.norm(bend) + 1e-300), 1.0), longest)
        third = cycle(here + 2 * length * step + length**2 * bend)
        if third.value >= first.value - 0.1:  # a fall this small may be rounding
            here, longest = third.parameters, longest * (2 if length == longest else 1)
        else:
            here, longest = second.parameters, max(longest / 4, 1.0)
    return here, False
