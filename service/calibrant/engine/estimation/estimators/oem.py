"""`oem`: one EM cycle per update (Wainer and Mislevy, 1990).

The E-step takes each posterior from the operational test alone, on 33 points over [−4, 4] with an
N(0, 1) prior. The M-step is one Newton step; the first estimate iterates to convergence. Any D.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.estimators.bounded_logistic import BoundedLogistic
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.prior import Prior
from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID

_ON_GRID = slice(int(GRID.searchsorted(-4.0)), int(GRID.searchsorted(4.0)) + 1, 2)
_POINTS = GRID[_ON_GRID].copy()
_LOG_PRIOR = -0.5 * _POINTS**2
_POWERS = _POINTS[:, None] ** np.arange(3)


class Oem(Estimator):
    models = ("1pl", "2pl")
    uses_population = False

    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        rows = responses.sample.array(_posterior_and_score)
        expected, expected_right = rows[:, -2:].T.dot(rows)[:, :-2]
        right, right_theta, _ = expected_right.dot(_POWERS).tolist()
        moments = expected[:, None] * _POWERS
        curve = BoundedLogistic(responses.model, _POINTS, moments, (right, right_theta))
        return curve.fit(len(rows), last, steps=1)


def _posterior_and_score(sample: Sample, start: int) -> Array:
    """For each examinee: the unnormalised posterior, then 1 / its sum and score / its sum."""
    abilities = sample.abilities[start:]
    logs = np.array([each.log_likelihood for each in abilities])[:, _ON_GRID] + _LOG_PRIOR
    logs -= logs.max(axis=1, keepdims=True)
    rows = np.empty((len(logs), len(_POINTS) + 2))
    weight = 1 / np.exp(logs, rows[:, :-2]).sum(axis=1)
    rows[:, -2] = weight
    rows[:, -1] = weight * sample.scores[start:]
    return rows
