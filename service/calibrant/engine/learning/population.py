"""The examinees' ability distribution, learned a block at a time by online EM.

It is learned for one period, in which the cohort stays much the same, and for each group in it.
Every examinee's ability is judged against their own period and group.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.learning.evidence import Evidence, from_logs, likelihoods_of
from calibrant.engine.learning.groups import (
    LEAST_SD,
    MEMORY,
    NO_GROUP,
    Moments,
    shrunken,
    with_block,
)
from calibrant.engine.learning.rebuilding import PeriodShapes, Rebuilder
from calibrant.engine.learning.se_trend import SeTrend
from calibrant.engine.methods import MethodSettings
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID, normal_weights

_Table = TypeVar("_Table", bound=NDArray[np.floating[Any]])

_START_WEIGHT = 3  # the starting distribution counts as this many examinees
_NORMAL_WEIGHT = 50  # the examinees' worth of normal distribution mixed into a histogram
# Earlier examinees were judged against a rougher population, so each counts for only this share of
# a new one. A shape takes longer to learn than a mean and an SD, so its share is smaller.
_PAST_SHARE = {"normal": 1 / 2, "empirical": 1 / 3, "fixed": 1 / 2}
_CYCLES = 30
# EM stops when a cycle moves the mean and SD, and the histogram's bars in all, by less than these.
_SETTLED, _SETTLED_SHAPE = 1e-3, 5e-3
_LEAST_WEIGHT = 1e-12  # keeps single-precision products clear of subnormal numbers
_BLOCKS = (20, 250)  # the fewest and the most examinees between updates
# `lead_of` weights a group by its size in the population, once it has this fraction of its fair
# share of an item's examinees. So the result follows who may take the item, and not a few strays or
# whom the selector prefers.
_TAKING_PART = 0.05


@dataclass(frozen=True)
class Population:
    mean: float
    sd: float
    examinees: int = 0
    histogram: tuple[float, ...] | None = None
    se_trend: SeTrend | None = None
    groups: dict[str, Moments] = field(default_factory=dict)
    first: int = 0  # the arrival number at which its period began
    earlier: tuple["Population", ...] = ()  # those of the periods before, oldest first

    @classmethod
    def start(cls, settings: MethodSettings, first: int = 0) -> "Population":
        return cls(settings.population.mean, settings.population.sd, first=first)

    @cached_property
    def distribution(self) -> Array:
        """The distribution of all groups together, as weights on the grid."""
        if self.histogram is None:
            return normal_weights(self.mean, self.sd)
        # Mix in a normal distribution, since EM could never refill a bar that has emptied.
        share = _NORMAL_WEIGHT / (_NORMAL_WEIGHT + min(self.examinees, MEMORY))
        return np.asarray(share * self._smooth + (1 - share) * np.array(self.histogram))

    @cached_property
    def rebuilder(self) -> Rebuilder | None:
        """Refines the likelihoods of ability estimates. None until one has come with an SE."""
        trends = [(period.first, period.se_trend) for period in (*self.earlier, self)]
        shapes = [PeriodShapes(first, own.shape, own.group_shapes) for first, own in trends if own]
        return Rebuilder(tuple(shapes)) if shapes else None

    @cached_property
    def means_and_sds(self) -> Array:
        """A row for each group, as it is expected to be, and then one for all together."""
        own = np.transpose(shrunken(self.groups)) if len(self.groups) > 1 else ()
        return np.array([*own, (self.mean, self.sd)])

    @property
    def moments(self) -> Moments:
        return Moments(self.examinees, self.mean, self.sd**2)

    @property
    def moments_by_group(self) -> dict[str, Moments]:
        """Until some examinee names a group, all are under `NO_GROUP`."""
        return self.groups or ({NO_GROUP: self.moments} if self.examinees else {})

    @property
    def block(self) -> int:
        """How many examinees to collect before the next update."""
        return min(max(_BLOCKS[0], self.examinees // 5), _BLOCKS[1])

    def rows_of(self, groups: Sequence[str | None]) -> Indices:
        """Each examinee's row in `means_and_sds`, or one row for them all."""
        rows = self._row_of_group
        return np.array([rows.get(group, -1) for group in groups] if rows else [-1], np.intp)

    def lead_of(self, groups: Sequence[str | None]) -> float:
        """How far the mean ability of these examinees' groups is above that of everyone."""
        names, shares, leads = self._leads
        if len(names) < 2:
            return 0.0
        counts = Counter(groups)
        taking = np.array([counts[name or None] for name in names])
        weights = np.minimum(shares * len(groups) * _TAKING_PART, taking)
        return float(weights @ leads / weights.sum()) if weights.any() else 0.0

    def posteriors(
        self, likelihoods: _Table, examinees: Sequence[int], groups: Sequence[str | None]
    ) -> _Table:
        """Each examinee's posterior on the grid (a row), under their own period and group."""
        posteriors = self.posteriors_in_period(likelihoods, groups)
        if self.earlier and min(examinees) < self.first:
            starts = [each.first for each in (*self.earlier[1:], self)]
            periods = np.searchsorted(starts, examinees, side="right")
            for number, period in enumerate(self.earlier):
                if own := np.flatnonzero(periods == number).tolist():
                    theirs = [groups[k] for k in own]
                    posteriors[own] = period.posteriors_in_period(likelihoods[own], theirs)
        return posteriors

    def posteriors_in_period(self, likelihoods: _Table, groups: Sequence[str | None]) -> _Table:
        posteriors: Any = likelihoods * self._table.astype(likelihoods.dtype)[self.rows_of(groups)]
        posteriors /= (posteriors @ np.ones(GRID.size, likelihoods.dtype))[:, None]
        return cast("_Table", posteriors)

    def likelihoods_of(self, block: Sequence[Evidence]) -> Array:
        """As `evidence.likelihoods_of` gives them, but with those of ability estimates rebuilt."""
        if self.rebuilder is None:
            return likelihoods_of(block)
        return from_logs(self.rebuilder.log_likelihoods(*zip(*block, strict=True)))

    def without_groups(self) -> "Population":
        return replace(self, groups={}, earlier=tuple(p.without_groups() for p in self.earlier))

    def updated(self, block: Sequence[Evidence], settings: MethodSettings) -> "Population":
        """The population after more examinees of this period, by EM."""
        if not block:
            return self
        kind = settings.population.kind
        memory = min(self.examinees * _PAST_SHARE[kind], MEMORY)
        names = self._largest_groups(block) if settings.population.by_group else []
        se_trend = SeTrend.learn(self.se_trend, block, memory, names)
        present = replace(self, examinees=self.examinees + len(block), se_trend=se_trend)
        if kind == "fixed":
            return present
        likelihoods, groups = present.likelihoods_of(block), [each.group for each in block]
        by_group = settings.population.by_group and (self.groups or any(groups))
        shares = self.distribution if self.histogram is None else np.array(self.histogram)
        past = shares * (memory or _START_WEIGHT)
        for _ in range(_CYCLES):
            if by_group:
                posteriors = present.posteriors_in_period(likelihoods, groups)
                counts = posteriors.sum(axis=0)
                present = replace(
                    present, groups=with_block(self.moments_by_group, groups, posteriors)
                )
            else:
                weights = present.distribution
                counts = weights * ((1 / (likelihoods @ weights)) @ likelihoods)
            last, shares = shares, (past + counts) / (past + counts).sum()
            mean = float(shares @ GRID)
            sd = max(math.sqrt(shares @ (GRID - mean) ** 2), LEAST_SD)
            moved = abs(mean - present.mean) + abs(sd - present.sd)
            histogram = tuple(shares.tolist()) if kind == "empirical" else None
            present = replace(present, mean=mean, sd=sd, histogram=histogram)
            if moved < _SETTLED and not (
                histogram and np.abs(shares - last).sum() > _SETTLED_SHAPE
            ):
                break
        return present

    def _largest_groups(self, block: Sequence[Evidence]) -> list[str]:
        sizes = Counter(each.group for each in block if each.group)
        sizes.update({name: own.examinees for name, own in self.groups.items() if name})
        return [name for name, _ in sizes.most_common()]

    @cached_property
    def _leads(self) -> tuple[list[str], Array, Array]:
        """Over all periods: the groups, their shares, and their means less that of all."""
        parts = defaultdict(list)
        for period in (*self.earlier, self):
            for row, (name, own) in enumerate(period.moments_by_group.items()):
                parts[name].append((own.examinees, own.examinees * period.means_and_sds[row, 0]))
        counts, totals = np.reshape([np.sum(each, axis=0) for each in parts.values()], (-1, 2)).T
        shares, means = counts / counts.sum(), totals / counts
        return list(parts), shares, means - shares @ means

    @cached_property
    def _row_of_group(self) -> dict[str | None, int]:
        return (
            {name or None: k for k, name in enumerate(self.groups)} if len(self.groups) > 1 else {}
        )

    @cached_property
    def _normals(self) -> Array:
        """A row for each group, where there are several."""
        means, sds = self.means_and_sds[:-1].T[..., None]
        return normal_weights(means, sds)

    @cached_property
    def _smooth(self) -> Array:
        """The mixture of the groups' normals. A single normal would distort the outer groups."""
        if len(self.groups) < 2:
            return normal_weights(self.mean, self.sd)
        counts = np.array([min(each.examinees, MEMORY) for each in self.groups.values()])
        return np.asarray(counts @ self._normals / counts.sum())

    @cached_property
    def _table(self) -> Array:
        """A distribution on the grid for each row of `means_and_sds`."""
        own = self._normals
        if self.histogram is not None and len(own):
            # All groups share the way in which the histogram departs from their normals' mixture.
            own = own * self.distribution / (self._smooth + _LEAST_WEIGHT)
        return np.vstack([own, self.distribution]).clip(min=_LEAST_WEIGHT)
