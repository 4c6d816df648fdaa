"""`min-variance`: give an examinee the items whose error their answer would cut most.

An item's priority is the fall in its error that this examinee's answer would bring, over the fall
that an average examinee's would, plus a pull that grows with the responses it still needs.

An item whose slope is fixed is given mostly by lot. If its true slope is another, its b depends on
who answers it, and examinees of one ability would hide the misfit too.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.selection.selectors.base import Candidates, Selector
from calibrant.engine.selection.selectors.random import lots
from calibrant.irt.arrays import Array
from calibrant.irt.coarse import COARSE, coarse_shares
from calibrant.irt.grid import GRID
from calibrant.irt.models import ResponseModel

# The error is this times Var(D·a), plus the mean variance of the thresholds.
_SLOPE_WEIGHT = 2.0
_CURVE_WIDTH = 2.0  # under the 3PL, the curve's squared error is weighted by N(b, this SD)
# The pull is this times the fourth root of the responses still needed. It is weak enough early on
# to let items wait for the right examinees, and strong enough at the end that all finish together.
_PULL = 6.0
# An item is probed until its trend's gradient reaches margin + slope × information, which shows
# that its slope is positive.
_SURE_MARGIN, _SURE_SLOPE = 1.0, 0.25
# Under a prior that allows flat items, the limit is higher: the item must be shown not to be flat.
_STEEP_MARGIN, _STEEP_SLOPE = 2.5, 0.4
# An item is known to be flat at this chance, and this standard error of D·a.
_KNOWN_CHANCE, _KNOWN_SE = 0.9, 0.13
_FAR_ENOUGH = 3.0  # in θ. A probed item gains nothing from an examinee who is further off.
_LARGEST_VARIANCE = 1e24  # only to keep the arithmetic finite
# For an item given by lot: the range of its random priority, and the weight left on the usual one.
_LOTS, _AIM = 2.0, 0.06
# A table's columns are the coarse points, and then these.
_BY_LOT, _NEEDED = -2, -1
_PRIOR_RESPONSES = 10  # about what the prior is worth, which gives a new item a forecast too
_LEAST_NEEDED = 10.0
_TO_COLUMNS = np.vstack([coarse_shares(GRID), np.zeros((2, GRID.size))])


class MinVariance(Selector):
    def probe(self, responses: ItemResponses) -> float | None:
        """While the slope may be flat or negative, the mean ability of the item's examinees.

        Trusting the estimate would give such an item examinees of one ability, from whom no slope
        can be told.
        """
        gradient, information = responses.trend(responses.theta)
        margin, slope = _SURE_MARGIN, _SURE_SLOPE
        if self.settings.flat_prior and responses.model.fixed_a is None:
            # More scores vary more, which holds down the trend of even a steep item.
            margin, slope = _STEEP_MARGIN, _STEEP_SLOPE / responses.model.max_score**0.5
        if gradient >= margin + slope * information:
            return None
        return float(responses.theta.mean()) + responses.origin

    def describe(self, model: ResponseModel, estimate: Estimate, probe_from: float | None) -> Array:
        """An answer's worth at each coarse point, then the columns `_BY_LOT` and `_NEEDED`."""
        if _is_known_flat(model, estimate):
            # The ablest and the weakest are scarce, and the sound items need them more.
            worth = np.ones(COARSE.size)
        elif probe_from is None:
            worth = self._fall_in_error(model, estimate)
        else:
            worth = np.minimum((COARSE - probe_from) ** 2, _FAR_ENOUGH**2)
        by_lot = model.fixed_a is not None and not self.settings.trust_common_slope
        return np.concatenate([worth + 1e-30, [by_lot, self._needed(estimate)]])

    def priorities(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        table, weights, needed = candidates.table, population.distribution, candidates.places_left
        posterior = np.exp(ability.log_likelihood) * weights + 1e-200
        priorities = table.dot(_TO_COLUMNS.dot(posterior))
        priorities /= table.dot(_TO_COLUMNS.dot(weights))
        priorities /= _PULL * posterior.sum()
        if np.count_nonzero(by_lot := table[:, _BY_LOT]):
            drawn = _LOTS / _PULL * lots(self.seed, candidates, examinee)
            priorities = np.where(by_lot, drawn + _AIM * priorities, priorities)
        if self.settings.target_se is not None:
            needed = np.minimum(needed, table[:, _NEEDED])
        priorities += np.maximum(needed, 0.0) ** 0.25
        # Items alike must tie, and a product's last digit depends on the row and the processor.
        return np.asarray(priorities.round(10))

    def _fall_in_error(self, model: ResponseModel, estimate: Estimate) -> Array:
        """The fall in the item's error from one answer at each coarse point, by a Kalman update."""
        values = np.array(estimate.values)
        covariance = np.array(estimate.covariance).clip(-_LARGEST_VARIANCE, _LARGEST_VARIANCE)
        chances, gradients = model.curves_with_gradients(values, COARSE)
        # The chance of 0 follows from the others. These are by point, score and value.
        chances, gradients = chances[1:].T[..., None], gradients[:, 1:].T
        moves = gradients @ covariance
        identity = np.eye(model.max_score)
        spread = moves @ gradients.mT + chances * (identity - chances.mT)
        # A little more on the diagonal lets it be inverted, however vague the estimate.
        spread += identity * (1e-9 * np.abs(spread) + 1e-12)
        fall = moves.mT @ np.linalg.solve(spread, moves)
        if model.guessing:
            near = np.exp(-0.5 * ((COARSE - estimate.b) / _CURVE_WIDTH) ** 2)
            weights = (gradients.mT @ gradients * near[:, None, None]).sum(axis=0)
        else:
            slope_weight = _SLOPE_WEIGHT * model.scale**2
            weights = np.diag([slope_weight, *[1 / model.max_score] * model.max_score, 0.0])
        return np.asarray(np.abs(fall.reshape(len(COARSE), -1) @ weights.ravel()))

    def _needed(self, estimate: Estimate) -> float:
        """A forecast of the further responses that it takes to reach `target_se`."""
        target, responses = self.settings.target_se, estimate.responses
        if target is None:
            return 0.0
        se = min(estimate.largest_se, 1e3)
        forecast = (responses + _PRIOR_RESPONSES) * ((se / target) ** 2 - 1)
        return max(forecast, self.settings.min_responses - responses, _LEAST_NEEDED)


def _is_known_flat(model: ResponseModel, estimate: Estimate) -> bool:
    """Whether the item is surely flat. A negative slope isn't: a wrong key may yet show."""
    se = estimate.se_a or 0.0
    return (
        estimate.flat_chance > _KNOWN_CHANCE and model.scale * se < _KNOWN_SE and estimate.a > -se
    )
