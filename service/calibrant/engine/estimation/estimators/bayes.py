"""`bayes`: the posterior mean and SD, from the marginal likelihood and the learned prior."""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.prior import Prior
from calibrant.engine.quality import miskey
from calibrant.irt.flat import allow_for_flat, may_be_flat
from calibrant.irt.posterior import Moments, Posterior

# The prior chance of being flat or reversed, for an item that looks miskeyed. The 3PL could
# otherwise explain a wrong key as a very hard item with a rising curve.
_MISKEYED_SHARE = 0.999


class Bayes(Estimator):
    has_prior = True

    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        model, origin = responses.model, responses.origin
        guess, settled = None, responses.settled
        # An estimate that mixes in flat parts is no guide to where the usual part lies.
        near = last if last is not None and not last.flat_chance else settled
        if near is not None:
            guess = Moments(np.array(near.values), np.array(near.covariance))
            guess.mean[1:-1] -= origin
        audience = responses.population.lead_of(responses.sample.groups)
        posterior = Posterior(model, responses.marginal, *prior.of(model, origin, audience))
        integral = posterior.integrate(guess)
        (values, covariance), flat_chance = integral.moments, 0.0
        allowed = prior.flat_share and model.fixed_a is None
        if allowed and may_be_flat(posterior, *responses.trend(responses.theta)):
            miskeyed = miskey.check(responses, None)
            share = _MISKEYED_SHARE if miskeyed else prior.flat_share_without(last)
            start = model.to_parameters(np.array(settled.values), origin) if settled else None
            (values, covariance), flat_chance = allow_for_flat(
                posterior, integral, share, responses.theta, start
            )
        values[1:-1] += origin
        estimate = Estimate.of(model, responses.count, values, covariance)
        return estimate._replace(flat_chance=flat_chance, audience=audience)
