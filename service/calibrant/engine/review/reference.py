"""The whole population as the operational test sees it, which adjusted statistics refer to."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample, likelihoods
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

STRATA = 10
# With this many, the choice of examinees moves an adjusted p-value by about 0.003.
_MOST_EXAMINEES = 5_000
_ROUNDING = 1e-4  # equal abilities differ by less, and must fall in one stratum
_LEAST_RELIABILITY = 0.01


def representatives(count: int) -> Indices:
    """Which of `count` examinees stand for them all, in order. The draw is always the same."""
    if count <= _MOST_EXAMINEES:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, _MOST_EXAMINEES, replace=False))


@dataclass(frozen=True)
class Reference:
    """An examinee's measured ability is their posterior mean, given the operational test."""

    mean: float  # of measured ability
    sd: float
    weights: Array  # on the grid: the distribution of true ability
    # Also on the grid. Its dot product with a curve is that curve's covariance with measured
    # ability.
    covariance_weights: Array
    edges: Array  # the measured abilities that part the strata
    shares: Array  # of the population, in each stratum

    @classmethod
    def of(cls, examinees: Sample, population: Population) -> Self:
        """From a sample of at least one examinee, whose scores are not read."""
        examinees.rebuild_by(population.rebuilder)
        posteriors = population.posteriors(
            examinees.array(likelihoods), examinees.examinees, examinees.groups
        ).astype(np.float64)
        measured = posteriors @ GRID
        edges = np.quantile(measured, np.arange(1, STRATA) / STRATA) + _ROUNDING
        return cls(
            float(measured.mean()),
            float(measured.std()),
            posteriors.mean(axis=0),
            (measured - measured.mean()) @ posteriors / len(measured),
            edges,
            np.bincount(np.searchsorted(edges, measured), minlength=STRATA) / len(measured),
        )

    @classmethod
    def expected(cls, responses: ItemResponses) -> Self:
        """From the learned population, as if all were measured as precisely as these are."""
        population, marginal = responses.population, responses.marginal
        error = np.mean(marginal.expect(marginal.points**2) - responses.theta**2)
        weights = population.distribution
        centred = GRID - weights @ GRID
        variance = weights @ centred**2
        reliability = max(float(1 - error / variance), _LEAST_RELIABILITY)
        mean, sd = float(weights @ GRID), float(np.sqrt(reliability * variance))
        quantiles = np.interp(
            np.arange(1, STRATA) / STRATA, weights.cumsum() - weights / 2, centred
        )
        edges = mean + quantiles * np.sqrt(reliability)
        shares = np.full(STRATA, 1 / STRATA)
        return cls(mean, sd, weights, reliability * centred * weights, edges, shares)

    def strata(self, measured: Array) -> Indices:
        return np.searchsorted(self.edges, measured)
