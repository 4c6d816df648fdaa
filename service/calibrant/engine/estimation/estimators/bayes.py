"""`bayes`: the posterior mean and SD, from the marginal likelihood and the learned prior."""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.prior import Prior
from calibrant.irt.posterior import Moments, Posterior


class Bayes(Estimator):
    has_prior = True

    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        model, origin = responses.model, responses.origin
        guess = None
        if last is not None:
            guess = Moments(np.array(last.values), np.array(last.covariance))
            guess.mean[1:-1] -= origin
        posterior = Posterior(model, responses.marginal, *prior.of(model, origin))
        values, covariance = posterior.moments(guess)
        values[1:-1] += origin
        return Estimate.of(model, responses.count, values, covariance)
