"""How the standard errors that a platform reports vary with ability: the shape of its test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from calibrant.engine.learning.evidence import Evidence
from calibrant.irt.arrays import Array
from calibrant.irt.coarse import COARSE

_FEWEST = 2.0  # examinees near a point, for their SEs to count
_NEAREST = 0.25  # points closer than this give too rough a slope, and are merged
_WIDEST = 3.0  # past this, a reported SE is a stand-in for infinity
_STEEPEST = 2.0  # of log SE against θ. Only items with D·a above 4 could pass it.
# A new shape means rebuilding every likelihood. So one is taken only when the examinees have grown
# this many times, or by `_LONGEST_WAIT`.
_GROWTH = 3
_LONGEST_WAIT = 2_500
_MOST_GROUPS = 20  # with a trend of their own, which bounds a checkpoint's size
_FEWEST_IN_GROUP = 50  # examinees, before a group's own shape is used
_EMPTY = (0.0,) * COARSE.size


class Shape(NamedTuple):
    """The slope of log SE between each two knots, as far as the test's information causes it."""

    knots: tuple[float, ...] = ()
    slopes: tuple[float, ...] = ()


@dataclass(frozen=True)
class SeTrend:
    # The examinees nearest each point of the coarse grid, and the sums of their θ and log SE.
    counts: tuple[float, ...] = _EMPTY
    theta: tuple[float, ...] = _EMPTY
    log_se: tuple[float, ...] = _EMPTY
    shape: Shape = field(default_factory=Shape)
    examinees: int = 0
    shaped_at: int = 0  # how many there were when the shape was last taken
    groups: dict[str, "SeTrend"] = field(default_factory=dict)  # each may have a test of its own

    @staticmethod
    def learn(
        last: "SeTrend | None", block: Sequence[Evidence], past: float, groups: Sequence[str]
    ) -> "SeTrend | None":
        """The trend after a block of examinees. It is None until one reports an SE.

        The earlier examinees together weigh as much as `past` new ones. `groups` get a trend of
        their own, and come largest first.
        """
        reports: dict[str | None, list[tuple[float, float]]] = defaultdict(list)
        for _, ability, group in block:
            if ability.report.precision > _WIDEST**-2:
                reports[group].append(ability.report[:2])
        if not reports:
            return last
        last = last or SeTrend()
        kept = min(past / (sum(last.counts) or 1.0), 1.0)
        own = {
            name: last.groups.get(name, SeTrend())._with(reports.get(name, []), kept)
            for name in groups[:_MOST_GROUPS]
        }
        everyone = [report for some in reports.values() for report in some]
        return replace(last._with(everyone, kept), groups=own)

    @property
    def group_shapes(self) -> tuple[tuple[str, Shape], ...]:
        known = self.groups.items()
        return tuple((name, own.shape) for name, own in known if own.shaped_at >= _FEWEST_IN_GROUP)

    def _with(self, reports: list[tuple[float, float]], kept: float) -> "SeTrend":
        if not reports:
            return self
        theta, precision = np.transpose(reports)
        nearest = np.abs(theta - COARSE[:, None]).argmin(axis=0)
        terms = np.ones(len(theta)), theta, -0.5 * np.log(precision)
        added = [np.bincount(nearest, each, COARSE.size) for each in terms]
        sums = kept * np.array([self.counts, self.theta, self.log_se]) + added
        shape, shaped_at, examinees = self.shape, self.shaped_at, self.examinees + len(theta)
        if examinees >= min(_GROWTH * shaped_at, shaped_at + _LONGEST_WAIT):
            shape, shaped_at = _shape(*_points(sums)), examinees
        counts, thetas, log_se = map(tuple, sums.tolist())
        return SeTrend(counts, thetas, log_se, shape, examinees, shaped_at)


def _points(sums: Array) -> Array:
    """The mean θ and the mean log SE of neighbouring examinees, in order."""
    points: list[Array] = []
    for own in sums.T[sums[0] >= _FEWEST]:
        if points and own[1] / own[0] - points[-1][1] / points[-1][0] < _NEAREST:
            points[-1] = points[-1] + own
        else:
            points.append(own)
    counts, *totals = np.reshape(points, (-1, 3)).T
    return np.asarray(totals / counts)


def _shape(theta: Array, log_se: Array) -> Shape:
    """The slopes of log SE between the points, without the effect of a stopping rule.

    The test's information makes log SE rise ever faster away from its items. A rise that levels off
    again comes from a stopping rule, which changes tests' lengths and not their shape. So each
    slope is limited to the average of those further out.
    """
    if len(theta) < 2:
        return Shape()
    to_right = np.append((log_se[-1] - log_se[1:-1]) / (theta[-1] - theta[1:-1]), _STEEPEST)
    to_left = np.append(-_STEEPEST, (log_se[1:-1] - log_se[0]) / (theta[1:-1] - theta[0]))
    # The rise may take two steps to level off, so look one further as well.
    to_right[:-1] = np.minimum(to_right[:-1], to_right[1:])
    to_left[1:] = np.maximum(to_left[1:], to_left[:-1])
    slopes = np.diff(log_se) / np.diff(theta)
    slopes = np.clip(slopes, to_left.clip(-_STEEPEST, 0), to_right.clip(0, _STEEPEST))
    return Shape(tuple(theta.tolist()), tuple(slopes.tolist()))
