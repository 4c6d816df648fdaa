"""An examinee's whole likelihood, from their ability estimate and the shape of the test.

An estimate and its SE fix the log-likelihood's slope and curvature at one point. Elsewhere its
curvature is the test's information, which shows in the SEs of examinees at other abilities. On a
fixed form of 2PL items this is exact: the log-likelihood is (weighted score)·θ − A(θ), where A's
slope is the expected weighted score, and its curvature the information.

An examinee's result must not depend on who else is in the batch, or replicas would disagree.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from calibrant.engine.examinees.ability import Ability, Report
from calibrant.engine.learning.se_trend import Shape
from calibrant.irt.arrays import Array, Singles
from calibrant.irt.grid import GRID

_LARGEST_RATIO = 60  # of two SEs on one test: past this, single precision would not do
# Platforms report a finite MLE for a perfect score. An MLE is taken for one of those if it implies
# fewer wrong answers than this, or fewer right ones.
_PERFECT_SCORE = 0.65
_LOWEST, _STEP = float(GRID[0]), float(GRID[1] - GRID[0])
_THETA = GRID.astype(np.float32)


class PeriodShapes(NamedTuple):
    first: int  # the arrival number at which the period began
    common: Shape
    of_groups: tuple[tuple[str, Shape], ...] = ()


@dataclass(frozen=True, eq=False)
class _Test:
    """A test's curves on the grid, scaled so that its greatest information is 1."""

    minus_a: Singles  # −A(θ)
    # The information, the slope of its log, and the weighted score expected.
    points: list[list[float]]


@dataclass(frozen=True)
class Rebuilder:
    periods: tuple[PeriodShapes, ...]

    def log_likelihoods(
        self, examinees: Sequence[int], abilities: Sequence[Ability], groups: Sequence[str | None]
    ) -> Singles:
        """A row for each examinee. One who reported no estimate with an SE keeps their own."""
        starts, tests = self._tests
        weights: list[float] = []
        curves = []
        for examinee, ability, group in zip(examinees, abilities, groups, strict=True):
            if ability.report.precision:
                own = tests[bisect_right(starts, examinee)]
                test = own.get(group) or own[None]
                weights += _weights(test, ability.report)
                curves.append(test.minus_a)
            else:
                weights += 0.0, 1.0
                curves.append(ability.log_likelihood)
        columns = np.array(weights, np.float32).reshape(-1, 2)
        logs: Singles = np.array(curves)
        logs *= columns[:, 1:]
        logs += columns[:, :1] * _THETA
        logs -= logs.max(axis=1, keepdims=True)
        return logs

    @cached_property
    def _tests(self) -> tuple[list[int], list[dict[str | None, _Test]]]:
        return [period.first for period in self.periods[1:]], [
            {name: _test(shape) for name, shape in ((None, period.common), *period.of_groups)}
            for period in self.periods
        ]


@lru_cache(maxsize=4096)  # each examinee is in several items' samples
def _weights(test: _Test, report: Report) -> tuple[float, float]:
    """The coefficients of θ and of −A(θ) in the examinee's log-likelihood."""
    theta, precision, gradient, warm, is_mle = report
    place = min(max((theta - _LOWEST) / _STEP, 0.0), GRID.size - 1.0)
    point = min(int(place), GRID.size - 2)
    (information, bend, expected), above = test.points[point : point + 2]
    share = place - point
    information += share * (above[0] - information)
    expected += share * (above[2] - expected)
    length = precision / information  # the examinee's test is this many times as long
    if is_mle:
        lowest, highest = test.points[0][2], test.points[-1][2]
        end = lowest if expected - lowest < highest - expected else highest
        if (length * (end - expected)) ** 2 < _PERFECT_SCORE * precision:
            expected = end
    return gradient + warm * (bend + share * (above[1] - bend)) + length * expected, length


@lru_cache(maxsize=256)
def _test(shape: Shape) -> _Test:
    knots, inner = shape if shape.slopes else ((0.0,), ())
    # Past the outermost examinees, log SE goes on rising as it last did.
    slopes = np.array([min([*inner[:1], 0.0]), *inner, max([*inner[-1:], 0.0])])
    log_se = np.append(0, slopes[np.searchsorted(knots, GRID[1:] - _STEP / 2)].cumsum() * _STEP)
    log_information = -2 * np.minimum(log_se - log_se.min(), np.log(_LARGEST_RATIO))
    information = np.exp(log_information)
    expected = _integral(information)
    points = np.transpose([information, np.gradient(log_information, _STEP), expected])
    return _Test(-_integral(expected).astype(np.float32), points.tolist())


def _integral(values: Array) -> Array:
    """By the trapezoid rule, from the middle of the grid."""
    sums = (values.cumsum() - values / 2) * _STEP
    return np.asarray(sums - sums[GRID.size // 2])
