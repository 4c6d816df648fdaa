"""What `mml` and `bayes` share: the likelihood, the free parameters and the estimate's form."""

import math

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.sample import Sample, likelihoods, scores
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID
from calibrant.irt.marginal import Marginal
from calibrant.irt.response import Array


class MarginalEstimator(Estimator):
    def __init__(self, settings: MethodSettings) -> None:
        super().__init__(settings)
        # The c that is held fixed, or None where it is estimated.
        self.c = settings.fixed_c if settings.model == "3pl" else 0.0
        self.free = slice(1 if settings.model == "1pl" else 0, 3 if self.c is None else 2)

    def marginal(self, sample: Sample, population: Population) -> Marginal:
        """Ability is measured from the population's mean, to part the slope from the intercept."""
        return Marginal(
            sample.array(likelihoods),
            population.weights,
            sample.array(scores),
            GRID - population.mean,
        )

    def estimate(
        self, sample: Sample, population: Population, values: Array, covariance: Array
    ) -> Estimate:
        """From (slope, location, c) in the terms of `marginal`."""
        slope, location, c = values.tolist()
        (aa, ab, ac), (_, bb, bc), (_, _, cc) = covariance.tolist()
        se_slope, se_b, se_c = (math.sqrt(max(variance, 1e-24)) for variance in (aa, bb, cc))
        has_a, has_c, scale = self.free.start == 0, self.c is None, self.settings.scale
        return Estimate(
            responses=len(sample),
            a=slope / scale if has_a else 1.0,
            b=location + population.mean,
            c=c if self.c is None else self.c,
            se_a=se_slope / scale if has_a else None,
            se_b=se_b,
            se_c=se_c if has_c else None,
            r_ab=_correlation(ab / (se_slope * se_b)) if has_a else 0.0,
            r_ac=_correlation(ac / (se_slope * se_c)) if has_c else 0.0,
            r_bc=_correlation(bc / (se_b * se_c)) if has_c else 0.0,
        )


def _correlation(value: float) -> float:
    """Short of ±1, which rounding can reach and which no one can invert."""
    return math.copysign(min(abs(value), 1 - 1e-9), value)
