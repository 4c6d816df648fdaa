"""The posterior mean and SD, from the marginal likelihood and the learned prior."""

import math

import numpy as np
from scipy.special import logit

from calibrant.engine.estimate import Estimate
from calibrant.engine.estimators.marginal import MarginalEstimator
from calibrant.engine.population import Population
from calibrant.engine.prior import Prior
from calibrant.engine.sample import Sample
from calibrant.irt.posterior import Moments, Posterior


class Bayes(MarginalEstimator):
    has_prior = True

    def fit(
        self, sample: Sample, last: Estimate | None, population: Population, prior: Prior
    ) -> Estimate:
        log_a, b, logit_c = prior.mean
        mean = (
            math.log(self.settings.scale) + (0.0 if self.free.start else log_a),
            b - population.mean,
            logit_c if self.c is None else logit(self.c),
        )
        posterior = Posterior(self.marginal(sample, population), mean, prior.sd, self.free)
        near = None if last is None else self._near(last, population)
        return self.estimate(sample, population, *posterior.moments(near))

    def _near(self, last: Estimate, population: Population) -> Moments:
        """The last estimate in (log slope, intercept, logit c), by the delta method."""
        slope, location = last.a * self.settings.scale, last.b - population.mean
        log_se = (last.se_a or 0.0) / last.a
        logit_se = last.se_c / (last.c * (1 - last.c)) if last.se_c else 0.0
        jacobian = np.array(
            [[log_se, 0, 0], [-slope * location * log_se, -slope * last.se_b, 0], [0, 0, logit_se]]
        )
        correlation = np.array(
            [[1, last.r_ab, last.r_ac], [last.r_ab, 1, last.r_bc], [last.r_ac, last.r_bc, 1]]
        )
        intercept = -slope * (location + last.r_ab * log_se * last.se_b)
        mean = np.array([math.log(slope) - log_se**2 / 2, intercept, logit(last.c)])
        return Moments(mean, jacobian @ correlation @ jacobian.T + 1e-8 * np.eye(3))
