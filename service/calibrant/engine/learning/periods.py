"""Periods: stretches of arrivals, with a new one wherever the cohort changes abruptly.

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

from calibrant.engine.learning.change_point import CRITICAL, point_of_change
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.groups import NO_GROUP, Moments, largest
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings

_MOST_PERIODS = 8  # past this, the two neighbours most alike become one
_AT_ONCE = 20_000  # examinees, which bounds the memory of working arrays
_FEWEST_SHOWN = 100  # with fewer in a later period, a group is shown as it was in an earlier one

# Fetches the latest examinees who still count among a range of arrival numbers, oldest first.
Recall = Callable[[range], Sequence[Evidence]]


class Summary(NamedTuple):
    group: str | None  # None for all together
    examinees: int
    mean: float
    sd: float


def followed(
    population: Population, block: Sequence[Evidence], settings: MethodSettings
) -> Population:
    """The population after one more block of examinees, in which a new period may begin."""
    at = None if settings.population.kind == "fixed" else point_of_change(population, block)
    if at is None:
        return population.updated(block, settings)
    ended = population.updated(block[:at], settings)
    first = max(min(each.examinee for each in block[at:]), ended.first + 1)
    begun = Population.start(settings, first).updated(block[at:], settings)
    return _chained(_capped([*_periods(ended), begun]))


def learned_at_once(cohort: Sequence[Evidence], settings: MethodSettings) -> Population:
    """The population of a whole cohort. A large one is learned in parts, which are averaged."""
    count, start = 1 + len(cohort) // _AT_ONCE, Population.start(settings)
    return merged([start.updated(cohort[k::count], settings) for k in range(count)])


def with_cohort(
    population: Population, own: Population, numbers: range, is_live: bool
) -> Population:
    """Add a file's cohort, whose population is `own`. If it differs, it gets its own period."""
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
    return _chained(_capped(sorted(periods, key=lambda period: period.first)))


class Change(NamedTuple):
    """What a correction did to the examinees who had been learned from."""

    gone: Sequence[Evidence]  # newly voided
    back: Sequence[Evidence]  # no longer voided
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
    return _chained(_capped([replace(kept[0], first=0), *kept[1:]]))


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


def _parted(
    start: Population, examinees: Sequence[Evidence], settings: MethodSettings
) -> list[Population]:
    """Divide examinees into periods as if they were arriving, and learn each period whole."""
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
    """Restore the true counts, since `fresh` was learned from the latest examinees only."""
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


def _capped(periods: list[Population]) -> list[Population]:
    """Merge the most alike neighbours until few enough are left. The present one stays."""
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
            if _distance(*pair) > CRITICAL * one.sd**2:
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
    """Ward's distance: what merging the two would add to the sum of squares."""
    gap = (one.mean - other.mean) ** 2 + (one.sd - other.sd) ** 2
    return gap * one.examinees * other.examinees / (one.examinees + other.examinees)


def _periods(population: Population) -> list[Population]:
    return [*population.earlier, replace(population, earlier=())]


def _chained(periods: Sequence[Population]) -> Population:
    """The last period's population, with the others as its `earlier`."""
    return replace(periods[-1], earlier=tuple(periods[:-1]))
