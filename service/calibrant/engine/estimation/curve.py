"""An item's fitted curve, and the responses that it was fitted to, summed up by ability."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID
from calibrant.irt.models import ResponseModel
from calibrant.irt.special import expit

_FEWEST_FOR_NARROW_BINS = 150
_Z = 1.96
_TINY = 1e-100


class Band(NamedTuple):
    """The expected share of the highest score at each ability, with pointwise 95% limits."""

    fitted: Array
    lower: Array
    upper: Array


class Summary(NamedTuple):
    """How some of an item's respondents did."""

    responses: int
    theta: float  # their mean
    observed: float  # the share of the points that they earned
    expected: float | None  # the share that the estimate predicts for them


class Bins(NamedTuple):
    """Ranges of ability, from the lowest up. One without a respondent is left out."""

    starts: Array
    width: float
    of: Indices  # each respondent's bin


def band(theta: Array, model: ResponseModel, estimate: Estimate) -> Band:
    """The band, by the delta method on the share's logit, which keeps it between 0 and 1."""
    chances, gradients = model.curves_with_gradients(np.array(estimate.values), theta)
    shares = np.linspace(0, 1, len(chances))
    earned, missed = shares @ chances + _TINY, (1 - shares) @ chances + _TINY
    rises = shares @ gradients / (earned * missed)
    variance = (np.array(estimate.covariance) @ rises * rises).sum(axis=0)
    logit, margin = np.log(earned / missed), _Z * np.sqrt(np.maximum(variance, 0))
    return Band(*expit([logit, logit - margin, logit + margin]))


def density(theta: Array, population: Population) -> Array:
    """The population's density at these abilities."""
    return np.asarray(np.interp(theta, GRID, population.distribution / (GRID[1] - GRID[0]), 0, 0))


class Respondents:
    """An item's examinees, placed by the operational test alone and not by this answer."""

    def __init__(self, responses: ItemResponses, estimate: Estimate | None) -> None:
        model = responses.model
        self._responses = responses
        self._theta = responses.theta + responses.origin
        self._shares = responses.scores / model.max_score
        self._expected = None
        if estimate:
            self._expected = responses.marginal.expect(band(GRID, model, estimate).fitted)

    @cached_property
    def bins(self) -> Bins:
        # Bins have equal width, not equal size. Adaptive assignment favours two abilities, which a
        # bin of equal size could span.
        sds = 0.5 if len(self._theta) >= _FEWEST_FOR_NARROW_BINS else 1.0
        width = 2.0 ** round(np.log2(sds * self._responses.population.sd))
        steps, of = np.unique(np.floor(self._theta / width), return_inverse=True)
        return Bins(steps * width, width, of)

    def by_ability(self) -> list[Summary]:
        """A summary for each of the `bins`."""
        return self._summaries(self.bins.of)

    def by_group(self, most: int) -> dict[str, Summary]:
        """A summary for each of the `most` largest groups."""
        groups = self._responses.sample.groups
        names = [name for name, _ in Counter(filter(None, groups)).most_common(most)]
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
        of = np.array([numbers.get(group, len(names)) for group in groups])
        return dict(zip(names, self._summaries(of), strict=False))

    def score_counts(self) -> Indices:
        """How many in each of the `bins` (columns) earned each score (rows)."""
        counts = np.zeros((self._responses.model.max_score + 1, len(self.bins.starts)), np.intp)
        np.add.at(counts, (self._responses.scores, self.bins.of), 1)
        return counts

    def _summaries(self, of: Indices) -> list[Summary]:
        counts = np.bincount(of)

        def means(values: Array | None) -> list[float] | list[None]:
            if values is None:
                return [None] * len(counts)
            return list((np.bincount(of, values) / counts).tolist())

        columns = map(means, (self._theta, self._shares, self._expected))
        return list(map(Summary._make, zip(counts.tolist(), *columns, strict=True)))


def wilson(summary: Summary) -> tuple[float, float]:
    """95% limits for the observed share.

    SciPy has them only in scipy.stats, whose import would add a second to every start.
    """
    count, right = summary.responses, summary.observed
    centre = (count * right + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * (count * right * (1 - right) + _Z**2 / 4) ** 0.5 / (count + _Z**2)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
