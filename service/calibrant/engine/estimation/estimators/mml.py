"""Marginal maximum likelihood (Bock and Aitkin, 1981), one item at a time.

There is no prior on a or b and no bound, so a slope may be negative. A free c has a Beta(5, 17)
prior.
"""

import math

import numpy as np
from scipy.special import expit, logit

from calibrant.engine.estimation.estimate import Estimate, FitError
from calibrant.engine.estimation.estimators.marginal import MarginalEstimator
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.irt.marginal import beta_prior_on_c

_LARGEST_VARIANCE = 1e4  # of a slope or intercept: past this, the likelihood is a plateau


class Mml(MarginalEstimator):
    def fit(
        self, sample: Sample, last: Estimate | None, population: Population, prior: Prior
    ) -> Estimate:
        marginal = self.marginal(sample, population)
        if marginal.scores.min() == marginal.scores.max():
            word = "right" if marginal.scores[0] else "wrong"
            raise FitError(f"Every answer so far is {word}, so the difficulty has no estimate.")
        slope, intercept, c = self.settings.scale if self.free.start else 1.0, 0.0, 0.2
        # A vague estimate may lie on a plateau, which is no place to start from.
        if last is not None and (last.se_a or 0.0) < 0.5 and abs(last.a) * last.se_b < 1:
            slope, c = last.a * self.settings.scale, last.c
            intercept = slope * (population.mean - last.b)
        best = marginal.maximise(
            np.array([slope, intercept, logit(c if self.c is None else self.c)]),
            range(3)[self.free],
            beta_prior_on_c if self.c is None else None,
        )
        if not best.converged or best.covariance.max() > _LARGEST_VARIANCE:
            raise FitError("The likelihood has no finite maximum: more responses are needed.")
        slope, intercept, logit_c = best.parameters.tolist()
        slope = math.copysign(max(abs(slope), 1e-6), slope)
        location, c = -intercept / slope, expit(logit_c)
        jacobian = np.array([[1, 0, 0], [-location / slope, -1 / slope, 0], [0, 0, c * (1 - c)]])
        covariance = jacobian @ best.covariance @ jacobian.T
        return self.estimate(sample, population, np.array([slope, location, c]), covariance)
