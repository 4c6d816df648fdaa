"""The axes of a figure: where each value lies, and which values are marked."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from calibrant.irt.arrays import Array
from calibrant.report.plot import Axis
from calibrant_sim.reports.table import number

_PADDING = 0.05  # of the range, at each end, so that no point lies on the frame
_MOST_TICKS = 9


class MarkedAxis(NamedTuple):
    low: float
    high: float
    ticks: tuple[float, ...]
    labels: tuple[str, ...]
    is_log: bool = False

    def shares(self, values: ArrayLike) -> Array:
        """How far along the axis these lie: from 0 to 1, or beyond for a value off the axis."""
        places = np.append([self.low, self.high], values)
        low, high, *rest = np.log(places) if self.is_log else places
        return np.asarray((np.array(rest) - low) / (high - low))


def linear(values: Iterable[float], *, whole: bool = False) -> MarkedAxis:
    """Around the values, with round ticks. `whole` keeps to whole numbers."""
    return _round(*_padded(list(values)), whole)


def from_zero(highest: float) -> MarkedAxis:
    return _round(0.0, (highest or 1.0) * (1 + _PADDING))


def marked_at(values: Sequence[float]) -> MarkedAxis:
    return MarkedAxis(*_padded(values), tuple(values), _plain(values))


def categories(names: Sequence[str]) -> MarkedAxis:
    """The first lies at 0, the next at 1, and so on."""
    return MarkedAxis(-0.5, len(names) - 0.5, tuple(range(len(names))), tuple(names))


def logarithmic(values: Iterable[float]) -> MarkedAxis:
    """Marked at 1, 2 and 5 times the powers of ten, or at the powers alone over a wide range."""
    first, last = _padded([math.log10(value) for value in values])
    low, high = 10**first, 10**last
    powers = [10.0**exponent for exponent in range(math.floor(first), math.ceil(last) + 1)]
    ticks = [t for power in powers for t in (power, 2 * power, 5 * power) if low <= t <= high]
    if len(ticks) < 2:
        return _round(low, high)._replace(is_log=True)
    if len(ticks) > _MOST_TICKS:
        ticks = [tick for tick in ticks if tick in powers]
    return MarkedAxis(low, high, tuple(ticks), _plain(ticks), is_log=True)


def _padded(values: Sequence[float]) -> tuple[float, float]:
    low, high = float(min(values, default=0)), float(max(values, default=1))
    margin = _PADDING * (high - low or abs(high) or 1.0)
    return low - margin, high + margin


def _round(low: float, high: float, whole: bool = False) -> MarkedAxis:
    axis = Axis.covering(low, high, _MOST_TICKS)
    ticks = [tick for tick in axis.ticks if low <= tick <= high]
    decimals = 0 if whole else max(-math.floor(math.log10(axis.step)), 0)
    if whole:
        ticks = [tick for tick in ticks if math.isclose(tick, round(tick))]
    labels = tuple(number(tick, f",.{decimals}f") for tick in ticks)
    return MarkedAxis(low, high, tuple(ticks), labels)


def _plain(ticks: Sequence[float]) -> tuple[str, ...]:
    return tuple(number(tick, ",.10g") for tick in ticks)
