"""`min-variance`: give an examinee the items whose error their answer would cut most.

An item scores the fall in its error that this examinee's answer would bring, over the fall that
an average examinee's would, plus a pull that grows with the responses it still needs.
"""

import numpy as np
from scipy.special import expit

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.selection.selectors.base import Candidates, Selector
from calibrant.irt.coarse import COARSE, coarse_shares
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array

_SLOPE_WEIGHT = 2.0  # the error is this times Var(a), plus Var(b), with a on the D = 1 scale
_CURVE_WIDTH = 2.0  # under the 3PL, the curve's squared error is weighted by N(b, this SD)
# Times the fourth root of the responses needed: loose enough early on to let items wait for the
# right examinees, and tight enough at the end that all finish together.
_PULL = 6.0
# From the grid to a table's columns, of which the last holds the responses needed.
_TO_COLUMNS = np.vstack([coarse_shares(GRID), np.zeros(GRID.size)])


class MinVariance(Selector):
    probes = True

    def describe(self, estimate: Estimate) -> Array:
        """An answer's worth at each coarse point, then the responses that `target_se` needs."""
        if estimate.doubt is None:
            worth = self._fall_in_error(estimate)
        else:
            worth = np.minimum((COARSE - estimate.doubt) ** 2, 9.0)
        return np.concatenate([worth + 1e-30, [self._needed(estimate)]])

    def scores(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        table, weights, needed = candidates.table, population.weights, candidates.places_left
        posterior = np.exp(ability.log_likelihood) * weights + 1e-200
        scores = table.dot(_TO_COLUMNS.dot(posterior))
        scores /= table.dot(_TO_COLUMNS.dot(weights))
        scores /= _PULL * posterior.sum()
        if self.settings.target_se is not None:
            needed = np.minimum(needed, table[:, -1])
        scores += np.maximum(needed, 0.0) ** 0.25
        return np.asarray(scores)

    def _fall_in_error(self, estimate: Estimate) -> Array:
        scale, c = self.settings.scale, estimate.c
        slope, offsets = scale * estimate.a, COARSE - estimate.b
        # Capped only to keep the arithmetic finite.
        se_a, se_b = min(scale * (estimate.se_a or 0.0), 1e12), min(estimate.se_b, 1e12)
        se_c = min(estimate.se_c or 0.0, 1e12)
        ab, ac = estimate.r_ab * se_a * se_b, estimate.r_ac * se_a * se_c
        bc = estimate.r_bc * se_b * se_c
        covariance = np.array([[se_a**2, ab, ac], [ab, se_b**2, bc], [ac, bc, se_c**2]])

        unknown = expit(-slope * offsets)
        wrong = (1 - c) * unknown
        rise = wrong * (1 - unknown)
        gradient = np.array([rise * offsets, -slope * rise, unknown])
        moves = covariance @ gradient
        if self.settings.model == "3pl":
            weighted = gradient * np.exp(-0.5 / _CURVE_WIDTH**2 * offsets**2)
            error = (weighted @ gradient.T @ moves * moves).sum(axis=0)
        else:
            error = np.array([_SLOPE_WEIGHT, 1.0, 0.0]) @ moves**2
        spread = wrong * (1 - wrong) + np.abs((moves * gradient).sum(axis=0)) + 1e-12
        return np.asarray(np.abs(error) / spread)

    def _needed(self, estimate: Estimate) -> float:
        target, responses = self.settings.target_se, estimate.responses
        if target is None:
            return 0.0
        se = min(max(estimate.se_a or 0.0, estimate.se_b), 1e3)
        # The prior is worth about ten responses, which gives a new item a need too.
        forecast = (responses + 10) * ((se / target) ** 2 - 1)
        return max(forecast, self.settings.min_responses - responses, 10.0)
