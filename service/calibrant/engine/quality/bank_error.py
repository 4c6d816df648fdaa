"""How far an operational item may seem to have moved through its calibration error alone."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.items.bank import Bank
from calibrant.irt.arrays import Array
from calibrant.irt.grid import normal_weights

# A bank without standard errors is taken to come from this many N(0, 1) examinees an item.
_ASSUMED_RESPONSES = 500
_POINTS = np.linspace(-4.0, 4.0, 25)
_WEIGHTS = normal_weights(0.0, 1.0, _POINTS)
# Abilities come from the other items, whose errors don't cancel over one test. Some of those may
# have drifted too. `python -m benchmarks.defaults drift` measures the coverage that this gives.
_OTHER_ITEMS_ERROR = 0.06
_CROWD = 20  # items without standard errors, which are enough to show how rough the bank is
_MEDIAN_CHI_SQUARE = 0.455  # on 1 df


def shift_variances(
    bank: Bank, rows: Sequence[int], theta: Array, shift: Array, sampling: Array
) -> Array:
    """The error variance, in units of b, of each row's curve at the ability `theta`."""
    se_log_a, se_b, correlation, assumed = _errors(bank, rows)
    tilt = se_log_a * (theta - bank.rows.curves(rows).locations)
    variance = se_b**2 + tilt**2 - 2 * correlation * se_b * tilt
    if assumed.sum() >= _CROWD:
        # Where the typical item is further off than assumed, the bank is rougher than assumed.
        excess = shift[assumed] ** 2 / _MEDIAN_CHI_SQUARE - sampling[assumed]
        variance[assumed] *= max(1.0, np.median(excess / variance[assumed]))
    return np.asarray(variance)


def revision_variance(bank: Bank, row: int, theta: float, shift: float) -> float:
    """What the bank's errors add to the variance of a b that is fitted afresh around `theta`."""
    tilt = _errors(bank, [row])[0][0] * (theta - bank.rows.curves([row]).locations[0] - shift)
    return float(tilt**2 + _OTHER_ITEMS_ERROR**2)


def _errors(bank: Bank, rows: Sequence[int]) -> tuple[Array, Array, Array, NDArray[np.bool_]]:
    """The standard errors of log a and of b, their correlation, and which are only assumed."""
    curves = bank.rows.curves(rows)
    a, b = curves.slopes / bank.scale, curves.locations
    information = curves.information(_POINTS, np.arange(len(rows))[:, None])
    se_log_a, se_b, correlation = _assumed_errors(information, b)
    given = bank.some_fields((bank.rows.ids[row] for row in rows), "se_a", "se_b", "se_thresholds")
    given_a, given_b = np.array([(se_a, _se_b(*rest)) for se_a, *rest in given], np.float64).T
    assumed = np.isnan(given_b)
    # An item with an error for b alone comes from a model that fixes the slope.
    se_log_a = np.where(np.isnan(given_a), se_log_a * assumed, given_a / np.abs(a))
    se_b = np.where(assumed, se_b, given_b)
    return se_log_a, se_b, correlation, assumed


def _se_b(own: float | None, se_thresholds: Sequence[float] | None) -> float | None:
    """The item's `se_b`, or else one from its thresholds' errors, taken as independent."""
    if own is None and se_thresholds:
        return math.hypot(*se_thresholds) / len(se_thresholds)
    return own


def _assumed_errors(information: Array, b: Array) -> tuple[Array, Array, Array]:
    """The standard errors of log a and of b, and their correlation, from the Fisher information."""
    weights = _WEIGHTS * information + 1e-12
    total = weights.sum(axis=1)
    centre = weights @ _POINTS / total
    spread = (weights * (_POINTS - centre[:, None]) ** 2).sum(axis=1) / total
    se_log_a = 1 / np.sqrt(_ASSUMED_RESPONSES * total * spread)
    reach = np.sqrt(spread + (centre - b) ** 2)
    return se_log_a, se_log_a * reach, (centre - b) / reach
