"""Periods: stretches of arrivals, parted where the cohort changes at once.

One population for two cohorts would pull each toward the other, and with them the items that only
one of them took.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.groups import NO_GROUP, Moments, largest
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID

_MOST_PERIODS = 8  # past this, the two neighbours most alike become one
_AT_ONCE = 20_000  # examinees, which bounds the memory of working arrays
_FEWEST = 40  # examinees, for a period to be known well enough to depart from
_FEWEST_SHOWN = 100  # fewer of a group in a later period may be stragglers
_CRITICAL = 30.0  # of a chi-square on 2 df, at the likeliest point of change
_FEWEST_AFTER = 10  # examinees after the point of change, so that one outlier begins no period
# A departure's variance is the population's or, up to this many times that, the block's own, which
# allows for outliers.
_MOST_VARIANCE = 2.0

# The last examinees who still count among those with arrival numbers in a range, oldest first.
Recall = Callable[[range], Sequence[Evidence]]


class Summary(NamedTuple):
    group: str | None  # None for all together
    examinees: int
    mean: float
    sd: float


def followed(
    population: Population, block: Sequence[Evidence], settings: MethodSettings
) -> Population:
    """With a block of examinees, in which a new period may begin."""
    at = None if settings.population.kind == "fixed" else _point_of_change(population, block)
    if at is None:
        return population.updated(block, settings)
    ended = population.updated(block[:at], settings)
    first = max(min(each.examinee for each in block[at:]), ended.first + 1)
    begun = Population.start(settings, first).updated(block[at:], settings)
    return _chained(_few([*_periods(ended), begun]))


def learned_at_once(cohort: Sequence[Evidence], settings: MethodSettings) -> Population:
    """A large cohort's is the average over interleaved parts of it."""
    count, start = 1 + len(cohort) // _AT_ONCE, Population.start(settings)
    return merged([start.updated(cohort[k::count], settings) for k in range(count)])


def with_cohort(
    population: Population, own: Population, numbers: range, is_live: bool
) -> Population:
    """With a cohort that came at once. Unlike the present one, it gets a period of its own."""
    *earlier, present = _periods(population)
    if not present.examinees:
        return _chained([*earlier, replace(own, first=present.first)])
    if present.first <= numbers.start and not _differ(present, own):
        return _chained([*earlier, merged([present, own])])
    periods = [*earlier, present, replace(own, first=numbers.start)]
    if is_live and present.first <= numbers.start and present.examinees > 1:
        # Those who arrive next are still of the cohort that the file interrupted.
        periods[-2], resumed = _halves(present)
        periods.append(replace(resumed, first=numbers.stop))
    return _chained(_few(sorted(periods, key=lambda period: period.first)))


class Change(NamedTuple):
    """Among the examinees who have been learned from."""

    gone: Sequence[Evidence]
    back: Sequence[Evidence]
    everyone: bool  # whether anyone's evidence may have been rescored


def mended(
    population: Population, change: Change, recall: Recall, arrivals: int, settings: MethodSettings
) -> Population:
    """Each period that the change touches is learned afresh, from those who now count."""
    periods = _periods(population)
    ends = [*(period.first for period in periods[1:]), arrivals]
    kept = []
    for period, end in zip(periods, ends, strict=True):
        span = range(period.first, end)
        gone, back = ([each for each in own if each.examinee in span] for own in change[:2])
        if not (gone or back or change.everyone):
            kept.append(period)
        elif examinees := recall(span):
            start = Population.start(settings, period.first)
            # Those who are back may be a cohort whose own period ended when they all left.
            if back and len(examinees) >= period.examinees + len(back) - len(gone):
                kept += _parted(start, examinees, settings)
            else:
                kept.append(_with_counts(start.updated(examinees, settings), period, gone, back))
    if not kept:
        return Population.start(settings)
    return _chained(_few([replace(kept[0], first=0), *kept[1:]]))


def merged(parts: Sequence[Population]) -> Population:
    """One population of all these examinees, which begins where the first part does."""
    counts = [part.examinees for part in parts]
    whole = Moments.pooled([part.moments for part in parts])
    histogram, groups = None, defaultdict(list)
    if all(part.histogram for part in parts):
        bars = np.array([part.histogram for part in parts])
        histogram = tuple(np.average(bars, axis=0, weights=counts).tolist())
    for part in parts if any(part.groups for part in parts) else ():
        for name, moments in part.moments_by_group.items():
            groups[name].append(moments)
    return Population(
        whole.mean,
        math.sqrt(whole.variance),
        whole.examinees,
        histogram,
        parts[int(np.argmax(counts))].se_trend,
        largest({name: Moments.pooled(each) for name, each in groups.items()}),
        parts[0].first,
    )


def summaries(population: Population) -> list[Summary]:
    """All together, then each group as it was when last seen, with its examinees of all time."""
    periods, counts, latest = _periods(population), Counter[str](), {}
    for period in periods:
        for row, (name, moments) in enumerate(period.moments_by_group.items()):
            if moments.examinees >= min(counts[name], _FEWEST_SHOWN):
                latest[name] = period.means_and_sds[row].tolist()
            counts[name] += moments.examinees
    total = sum(period.examinees for period in periods)
    everyone = population.moments
    if population.earlier and len(counts) > 1:
        everyone = Moments.pooled([Moments(counts[k], m, sd**2) for k, (m, sd) in latest.items()])
    named = [Summary(name, counts[name], *latest[name]) for name in sorted(latest) if name]
    return [Summary(None, total, everyone.mean, math.sqrt(everyone.variance)), *named]


def _point_of_change(population: Population, block: Sequence[Evidence]) -> int | None:
    """Where the rest of the block departs from the population in mean or spread, if it does."""
    if population.examinees < _FEWEST or not block:
        return None
    groups = [each.group for each in block]
    posteriors = population.posteriors_in_period(population.likelihoods_of(block), groups)
    mean, sd = population.means_and_sds[population.rows_of(groups)].T
    first, second = posteriors @ GRID, posteriors @ GRID**2
    departures = np.array([(first - mean) / sd, (second - 2 * mean * first + mean**2) / sd**2 - 1])
    kurtosis = population.distribution @ ((GRID - population.mean) / population.sd) ** 4
    usual = np.array([[1.0], [max(kurtosis - 1, 2.0)]])
    # Summed from each examinee to the block's end.
    sums, squares = (each[:, ::-1].cumsum(axis=1)[:, ::-1] for each in (departures, departures**2))
    counts = np.arange(len(block), 0, -1)
    variances = (squares / counts).clip(usual, _MOST_VARIANCE * usual)
    # The second term allows for the error in the population itself.
    chi_squares = (sums**2 / variances).sum(axis=0) / (counts + counts**2 / population.examinees)
    chi_squares[counts < _FEWEST_AFTER] = 0
    return int(chi_squares.argmax()) if chi_squares.max() > _CRITICAL else None


def _parted(
    start: Population, examinees: Sequence[Evidence], settings: MethodSettings
) -> list[Population]:
    """Their periods, found as if they arrived one by one, and each then learned at once."""
    population, at = start, 0
    while block := examinees[at : at + population.block]:
        population, at = followed(population, block, settings), at + len(block)
    firsts = [period.first for period in _periods(population)]
    return [
        Population.start(settings, first).updated(
            [each for each in examinees if first <= each.examinee < end], settings
        )
        for first, end in pairwise([*firsts, examinees[-1].examinee + 1])
    ]


def _with_counts(
    fresh: Population, old: Population, gone: Sequence[Evidence], back: Sequence[Evidence]
) -> Population:
    """A long period is learned from its last examinees only, and still counts them all."""
    net, before = Counter(each.group or NO_GROUP for each in back), old.moments_by_group
    net.subtract(each.group or NO_GROUP for each in gone)
    groups = {
        name: own._replace(
            examinees=max(
                own.examinees, (before[name].examinees if name in before else 0) + net[name]
            )
        )
        for name, own in fresh.groups.items()
    }
    total = max(fresh.examinees, old.examinees + net.total())
    return replace(fresh, examinees=total, groups=groups)


def _few(periods: list[Population]) -> list[Population]:
    for _ in range(len(periods) - _MOST_PERIODS):
        k = int(np.argmin([_distance(*pair) for pair in pairwise(periods[:-1])]))
        periods[k : k + 2] = [merged(periods[k : k + 2])]
    return periods


def _differ(one: Population, other: Population) -> bool:
    """Whether any group that is in both has clearly another mean or SD in each."""
    theirs = other.moments_by_group
    for name, own in one.moments_by_group.items():
        if name in theirs:
            pair = [
                Population(m.mean, math.sqrt(m.variance), m.examinees) for m in (own, theirs[name])
            ]
            if _distance(*pair) > _CRITICAL * one.sd**2:
                return True
    return False


def _halves(period: Population) -> tuple[Population, Population]:
    """The same distribution twice, with its examinees shared out so that each counts once."""

    def half(odd: int) -> Population:
        counts = {name: (own.examinees + odd) // 2 for name, own in period.groups.items()}
        groups = {k: period.groups[k]._replace(examinees=n) for k, n in counts.items() if n}
        return replace(period, examinees=(period.examinees + odd) // 2, groups=groups)

    return half(0), half(1)


def _distance(one: Population, other: Population) -> float:
    """Ward's: what merging them would add to the sum of squares."""
    gap = (one.mean - other.mean) ** 2 + (one.sd - other.sd) ** 2
    return gap * one.examinees * other.examinees / (one.examinees + other.examinees)


def _periods(population: Population) -> list[Population]:
    return [*population.earlier, replace(population, earlier=())]


def _chained(periods: Sequence[Population]) -> Population:
    return replace(periods[-1], earlier=tuple(periods[:-1]))
