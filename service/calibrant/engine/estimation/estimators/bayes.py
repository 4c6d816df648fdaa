"""The posterior mean and SD, from the marginal likelihood and the learned prior."""

import math

import numpy as np
from scipy.special import logit

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.marginal import MarginalEstimator
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.irt.posterior import Normal, Posterior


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

    def _near(self, last: Estimate, population: Population) -> Normal:
        """The last estimate in (log slope, intercept, logit c), by the delta method."""
        slope, location = last.a * self.settings.scale, last.b - population.mean
        se_log = (last.se_a or 0.0) / last.a
        se_logit = last.se_c / (last.c * (1 - last.c) + 1e-12) if last.se_c else 0.0
        # The Cholesky factor of the correlations, written out: LAPACK's call costs more.
        b_alone = math.sqrt(1 - last.r_ab**2)
        c_with_b = (last.r_bc - last.r_ab * last.r_ac) / b_alone
        c_alone = math.sqrt(max(1 - last.r_ac**2 - c_with_b**2, 1e-4))
        with_a = location * se_log + last.r_ab * last.se_b
        root = [
            [se_log, 0.0, 0.0],
            [-slope * with_a, -slope * b_alone * last.se_b, 0.0],
            [se_logit * last.r_ac, se_logit * c_with_b, se_logit * c_alone],
        ]
        intercept = -slope * (location + last.r_ab * se_log * last.se_b)
        mean = [math.log(slope) - se_log**2 / 2, intercept, logit(last.c)]
        return Normal(np.array(mean), np.array(root)[:, self.free])
