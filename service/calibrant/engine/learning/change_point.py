"""Finding where a new cohort begins within a block of examinees."""

from collections.abc import Sequence

import numpy as np

from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.irt.grid import GRID

_FEWEST_BEFORE = 40  # examinees, for a period to be known well enough to depart from
CRITICAL = 30.0  # of a chi-square on 2 df, at the likeliest point of change
_FEWEST_AFTER = 10  # examinees after the point of change, so that one outlier begins no period
# The test takes its variance from the population, or from the block itself where that is larger, up
# to this many times. That keeps a few outliers from starting a period.
_MOST_VARIANCE = 2.0


def point_of_change(population: Population, block: Sequence[Evidence]) -> int | None:
    """Where the rest of the block departs from the population in mean or spread, if it does."""
    if population.examinees < _FEWEST_BEFORE or not block:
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
    return int(chi_squares.argmax()) if chi_squares.max() > CRITICAL else None
