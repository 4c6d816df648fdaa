"""Give an examinee the items whose error their answer would cut most."""

import numpy as np
from scipy.special import expit

from calibrant.engine.ability import Ability
from calibrant.engine.estimate import Estimate
from calibrant.engine.population import Population
from calibrant.engine.selectors.base import Candidates, Selector
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array

_POINTS = GRID[::4]
_SHARES = np.maximum(1 - np.abs(GRID - _POINTS[:, None]) / (_POINTS[1] - _POINTS[0]), 0)


class MinVariance(Selector):
    def describe(self, estimate: Estimate) -> Array:
        e, scale = estimate, self.settings.scale
        a, b = min(max(abs(e.a), 0.2), 4.0), min(max(e.b, -6.0), 6.0)
        se = np.minimum([e.se_a or 0.0, e.se_b, e.se_c or 0.0], 2.0)
        correlation = np.array([[1, e.r_ab, e.r_ac], [e.r_ab, 1, e.r_bc], [e.r_ac, e.r_bc, 1]])
        known = expit(scale * a * (_POINTS - b))
        right = e.c + (1 - e.c) * known
        rise = scale * (1 - right) * known
        gradient = np.array([rise * (_POINTS - b), -rise * a, 1 - known])
        moves = (correlation * np.outer(se, se)) @ gradient
        variance = right * (1 - right) + np.abs((moves * gradient).sum(axis=0)) + 1e-12
        return np.asarray((moves[:2] ** 2).sum(axis=0) / variance + 1e-30)

    def scores(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        posterior = _SHARES @ (np.exp(ability.log_likelihood) * population.weights + 1e-300)
        gain = candidates.table @ (posterior / posterior.sum())
        usual = candidates.table @ (_SHARES @ population.weights)
        return np.asarray(gain / usual + 3 * np.log(np.maximum(candidates.places_left, 0.5)))
