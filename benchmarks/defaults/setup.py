"""What a set-up is. Each other module here lists its own in `SETUPS`, by name."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from calibrant_sim.recovery import accuracy, standard_error


class Figure(NamedTuple):
    """A measured value, its Monte Carlo error, and its limits. With none it is only reported."""

    what: str
    value: float
    error: float | None = None
    low: float = -math.inf
    high: float = math.inf

    @property
    def holds(self):
        return self.low <= self.value <= self.high

    def row(self):
        found = f"{self.value:.3f}" + (f" ± {self.error:.3f}" if self.error else "")
        limits = [
            f"{sign} {x:g}" for sign, x in (("≥", self.low), ("≤", self.high)) if abs(x) < math.inf
        ]
        return [self.what, found, ", ".join(limits), ("yes" if self.holds else "NO") * bool(limits)]


class Setup(NamedTuple):
    replicate: Callable  # of a seed and a replication's number; it runs in another process
    summarise: Callable[[list], Iterable[Figure]]
    replications: int


def mean_of(what, values, low=-math.inf, high=math.inf):
    """From one value for each replication."""
    return Figure(what, float(np.mean(values)), standard_error(values), low, high)


def recovery(what, runs, rmse=math.inf, bias=math.inf, coverage=(-math.inf, math.inf)):
    """From one parameter's `recovery.Errors` in each replication."""
    found = accuracy(runs)
    yield Figure(f"RMSE of {what}", found.rmse, found.mcse_rmse, high=rmse)
    yield Figure(f"Bias of {what}", found.bias, found.mcse_bias, -bias, bias)
    yield Figure(f"Coverage of {what}", found.coverage, found.mcse_coverage, *coverage)
