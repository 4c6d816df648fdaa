"""The report's figures. All share one axis of ability, so that they can be compared."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from calibrant.engine.estimation.curve import band, density, wilson
from calibrant.engine.learning.periods import Summary
from calibrant.irt.arrays import Array
from calibrant.report import information
from calibrant.report.description import FEWEST_EXAMINEES, DescribedItem, Description
from calibrant.report.plot import LARGE, SHARE, Axis, Plot

COLOURS = 7  # report.css has the classes c0 to c6
LEAST_SHARE = 0.01  # a rarer option's line would only lie on the axis
_POINTS = 65
# The least and the most SDs of ability shown on each side, before the axis is rounded outward.
_REACH, _FURTHEST = 2.8, 3.8
_WILD = 6.0  # the axis ends here, or one wild slope or shift would flatten the plot
# The items' information plots share an axis, which reaches this quantile of their peaks.
_USUAL_PEAK = 0.9


class Figure(NamedTuple):
    title: str
    svg: Markup
    across: str  # the name of the horizontal axis


def colour(number: int) -> str:
    return f"c{number % COLOURS}"


class Figures:
    def __init__(self, description: Description, groups: Sequence[Summary]) -> None:
        self._description, self._groups = description, groups
        self._axis = _abilities(description)
        self.theta = np.linspace(self._axis.low, self._axis.high, _POINTS)
        rows = information.of_items(description.items, self.theta)
        estimated = [item.id for item in description.items if item.estimate]
        self._information = dict(zip(estimated, rows, strict=True))
        self._usual_peak = float(np.quantile(rows.max(axis=1), _USUAL_PEAK)) if len(rows) else 0.0

    def of_item(self, item: DescribedItem) -> Iterator[Figure]:
        polytomous = item.model.max_score > 1
        if item.estimate or item.observed:
            title = "Share of the points earned" if polytomous else "Share answering right"
            yield _figure(title, self._expected_score(item))
            if polytomous:
                yield _figure("Share earning each score", self._scores(item))
        if shares := _option_shares(item):
            yield _figure(
                "Share choosing each option", shares, "Fifth of the population, weakest first"
            )
        if item.estimate:
            own = self._information[item.id]
            plot = Plot(self._axis, Axis.covering(0, max(own.max(), self._usual_peak)))
            plot.area(self.theta, own * 0, own, "c0")
            plot.line(self.theta, own, "c0")
            yield _figure("Information", plot)

    def population(self) -> Figure:
        """All examinees and, where there are few enough to tell apart, each group."""
        everyone = density(self.theta, self._description.population)
        groups = [_normal(self.theta, each) for each in self._groups[:COLOURS]]
        plot = Plot(self._axis, Axis.covering(0, np.max([everyone, *groups])), LARGE)
        plot.area(self.theta, everyone * 0, everyone, "grey")
        plot.line(self.theta, everyone, "grey")
        for number, own in enumerate(groups):
            plot.line(self.theta, own, colour(number))
        return _figure("Density of ability", plot)

    def pool(self) -> Figure | None:
        items = self._description.items
        points = [(i.estimate.b, i.estimate.a, bool(i.findings)) for i in items if i.estimate]
        return self._by_difficulty("Slope a", points)

    def drift(self) -> Figure | None:
        bank = self._description.bank
        points = [(each.item.b, each.drift.shift, each.is_drifting) for each in bank if each.drift]
        return self._by_difficulty("Change in b", points)

    def bank(self) -> Figure:
        parts = information.BankInformation.of(self._description, self.theta)
        before, approved, candidates = np.cumsum([each.information for each in parts], axis=0)
        plot = Plot(self._axis, Axis.covering(0, candidates.max()), LARGE)
        plot.area(self.theta, before * 0, before, "grey")
        if parts.candidates.items:
            plot.line(self.theta, candidates, "c2 dashed")
        if parts.approved.items:
            plot.area(self.theta, before, approved, "c0")
            plot.line(self.theta, approved, "c0")
        plot.line(self.theta, before, "grey")
        return _figure("The bank’s information", plot)

    def _by_difficulty(self, title: str, points: list[tuple[float, float, bool]]) -> Figure | None:
        """Each point is an item's b, its value, and whether it is flagged."""
        if not points:
            return None
        b, values, flagged = map(np.array, zip(*points, strict=True))
        ends = np.clip([min(values.min(), 0), max(values.max(), 0)], -_WILD, _WILD)
        plot = Plot(self._axis, Axis.covering(*ends.tolist()), LARGE)
        plot.dots(b[~flagged], values[~flagged], "c0 many")
        plot.dots(b[flagged], values[flagged], "c1 square many")
        return _figure(title, plot, "Difficulty b")

    def _expected_score(self, item: DescribedItem) -> Plot:
        plot = Plot(self._axis, SHARE)
        if item.estimate:
            fitted, lower, upper = band(self.theta, item.model, item.estimate)
            plot.area(self.theta, lower, upper, "c0")
            plot.line(self.theta, fitted, "c0")
        if item.observed:
            bins = item.observed.bins
            theta = [each.theta for each in bins]
            lower, upper = np.transpose([wilson(each) for each in bins])
            plot.whiskers(theta, lower, upper, "ink")
            plot.dots(theta, [each.observed for each in bins], "ink")
        return plot

    def _scores(self, item: DescribedItem) -> Plot:
        plot = Plot(self._axis, SHARE)
        if item.estimate:
            chances, _ = item.model.curves_with_gradients(
                np.array(item.estimate.values), self.theta
            )
            for score, own in enumerate(chances):
                plot.line(self.theta, own, colour(score))
                plot.label_at(self.theta[own.argmax()], own.max(), str(score), colour(score))
        if item.observed:
            theta = [each.theta for each in item.observed.bins]
            for score, own in enumerate(item.observed.score_shares):
                plot.dots(theta, own, colour(score))
        return plot


def _abilities(description: Description) -> Axis:
    """An axis that covers the examinees and, within reason, the sound items' difficulties."""
    mean, sd = description.population.mean, description.population.sd
    ends = [mean - _REACH * sd, mean + _REACH * sd]
    for item in description.items:
        if item.observed:
            ends += [each.theta for each in item.observed.bins]
        if item.estimate and not item.findings:
            ends.append(min(max(item.estimate.b, mean - _FURTHEST * sd), mean + _FURTHEST * sd))
    return Axis.covering(min(ends), max(ends), most_ticks=11)


def _option_shares(item: DescribedItem) -> Plot | None:
    sizes = item.statistics.options_by_ability
    bands = [k for k, size in enumerate(sizes) if size >= FEWEST_EXAMINEES]
    if not bands or not item.options:
        return None
    plot, across = Plot(Axis(1, len(sizes), 1), SHARE), np.add(bands, 1)
    for number, each in enumerate(item.options):
        if each.share < LEAST_SHARE and not each.is_key:
            continue
        shares = [each.share_by_ability[k] or 0.0 for k in bands]
        plot.line(across, shares, colour(number) + (" key" if each.is_key else ""))
        plot.dots(across, shares, colour(number))
        plot.label_end(shares[-1], each.option, colour(number))
    return plot


def _figure(title: str, plot: Plot, across: str = "Ability θ") -> Figure:
    return Figure(title, plot.svg(title), across)


def _normal(theta: Array, group: Summary) -> Array:
    return np.exp(-0.5 * ((theta - group.mean) / group.sd) ** 2) / (group.sd * math.sqrt(math.tau))
