"""`jml-itpar`: maximum likelihood for the item, with each ability fixed at its point estimate.

Stocking's (1988) method A, iterated to convergence. No prior; any D.
"""

from collections.abc import Sequence

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.estimators.bounded_logistic import MAX_STEPS, BoundedLogistic
from calibrant.engine.estimation.sample import Observation, Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.irt.response import Array


class JmlItpar(Estimator):
    models = ("1pl", "2pl")
    needs_se = False
    uses_population = False

    def fit(
        self, sample: Sample, last: Estimate | None, population: Population, prior: Prior
    ) -> Estimate:
        rows = sample.array(_moments_and_score)
        right, right_theta, _, _ = rows[:, 3].dot(rows).tolist()
        curve = BoundedLogistic(self.settings, rows[:, 1], rows[:, :3], (right, right_theta))
        return curve.fit(len(rows), last, MAX_STEPS)


def _moments_and_score(observations: Sequence[Observation]) -> Array:
    flat: list[float] = []
    for _, ability, score, _ in observations:
        theta = ability.theta
        flat += 1.0, theta, theta * theta, score
    return np.array(flat).reshape(-1, 4)
