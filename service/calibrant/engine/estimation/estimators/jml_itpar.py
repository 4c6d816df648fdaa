"""`jml-itpar`: maximum likelihood for the item, with each ability fixed at its point estimate.

Stocking's (1988) method A, iterated to convergence. No prior; any D.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.estimators.bounded_logistic import MAX_STEPS, BoundedLogistic
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.prior import Prior
from calibrant.irt.arrays import Array


class JmlItpar(Estimator):
    models = ("1pl", "2pl")
    needs_se = False
    uses_population = False

    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        rows = responses.sample.array(_moments_and_score)
        right, right_theta, _, _ = rows[:, 3].dot(rows).tolist()
        curve = BoundedLogistic(responses.model, rows[:, 1], rows[:, :3], (right, right_theta))
        return curve.fit(len(rows), last, MAX_STEPS)


def _moments_and_score(sample: Sample, start: int) -> Array:
    flat: list[float] = []
    for ability, score in zip(sample.abilities[start:], sample.scores[start:], strict=True):
        theta = ability.theta
        flat += 1.0, theta, theta * theta, score
    return np.array(flat).reshape(-1, 4)
