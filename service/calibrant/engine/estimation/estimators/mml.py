"""`mml`: marginal maximum likelihood (Bock and Aitkin, 1981), one item at a time.

There is no prior on a or the thresholds and no bound, so a slope may be negative. A free c has a
Beta(5, 17) prior, and a score that no one has earned counts as half a response.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate, FitError
from calibrant.engine.estimation.estimators.base import Estimator, refuse_if_all_alike
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.prior import Prior
from calibrant.irt.optimize import LARGEST_VARIANCE

NO_MAXIMUM = "The likelihood has no finite maximum: more responses are needed."

_VAGUE_SE_A, _VAGUE_SE_LOGIT = 0.5, 1.0


class Mml(Estimator):
    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        refuse_if_all_alike(responses)
        model, origin = responses.model, responses.origin
        start = model.start()
        if last is not None and _is_good_start(last):
            start = model.to_parameters(np.array(last.values), origin)
        best = responses.marginal.likeliest(model, start)
        if not best.converged or best.covariance.max() > LARGEST_VARIANCE:
            raise FitError(NO_MAXIMUM)
        values = model.to_values(best.parameters, origin)
        covariance = model.values_covariance(best.parameters, best.covariance)
        return Estimate.of(model, responses.count, values, covariance)


def _is_good_start(last: Estimate) -> bool:
    """A vague estimate may lie on a plateau of the likelihood, where a search gets lost."""
    return (last.se_a or 0.0) < _VAGUE_SE_A and abs(last.a) * last.se_b < _VAGUE_SE_LOGIT
