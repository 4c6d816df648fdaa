"""How an item's odds in each group differ from the reference group's, at equal ability.

It is a logistic regression on group (Swaminathan and Rogers, 1990), so its log odds ratio is the
one that Mantel and Haenszel's method estimates. With more scores, it is that of each further point.

Where groups differ in ability, the group says something about θ that the operational test left
open, and so goes with the answer even on a fair item. That covariance is subtracted. It needs only
the chance of each group given ability, which adaptive assignment leaves as it is.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array

_REACH = 2.5  # SDs of ability, where the chance of a group levels off
# The precision of a very wide prior, which keeps the effect finite if a group all answer alike.
_RIDGE = 0.02
_MOST_STEPS = 15
_LONGEST_STEP = 1.0
_SETTLED = 0.005


class Effects(NamedTuple):
    """For each group, the log odds ratio (positive where it does better) and its variance."""

    log_odds: Array
    variance: Array
    information: Array  # as if nothing had to be subtracted


class GroupContrasts:
    """`responses` take all examinees to come from one population, and `parameters` fit them.

    `members` has a 0/1 column for each group. The examinees in none are the reference.
    """

    def __init__(self, responses: ItemResponses, parameters: Array, members: Array) -> None:
        marginal = responses.marginal
        curves = responses.model.curves(parameters, marginal.points)
        self._levels = np.arange(len(curves))
        standard = marginal.points / responses.population.sd
        bounded = np.tanh(standard / _REACH)
        shapes = np.array([np.ones_like(standard), standard, bounded**2, bounded**3])
        means = marginal.expect(np.vstack([shapes, shapes * (self._levels @ curves), curves]))
        self._ability, joint, self._chances = np.split(means, [len(shapes), 2 * len(shapes)])
        self._shared = (joint - self._ability * joint[0]).sum(axis=1)
        self._scores, self._members = responses.scores, members

    @cached_property
    def first_step(self) -> Effects:
        """From a fair item. It is the score test, but falls short of a large effect."""
        expected, weights = self._moments(self._chances)
        return self._effects(weights, self._scores - expected)

    @cached_property
    def fitted(self) -> Effects:
        design = np.vstack([self._ability, self._members.T])
        coefficients = np.zeros(len(design))
        for _ in range(_MOST_STEPS):
            logits = self._levels[:, None] * (coefficients @ design)
            tilted = self._chances * np.exp(logits - logits.max(axis=0))
            expected, weights = self._moments(tilted / tilted.sum(axis=0))
            information = (design * weights) @ design.T + _RIDGE * np.eye(len(design))
            gradient = design @ (self._scores - expected) - _RIDGE * coefficients
            step = np.linalg.solve(information, gradient)
            longest = np.abs(step).max()
            coefficients += step / max(longest / _LONGEST_STEP, 1)
            if longest < _SETTLED:
                break
        # The fit has used up the residuals, which leaves only what is to be subtracted.
        rest = self._effects(weights, np.zeros_like(weights))
        return rest._replace(log_odds=coefficients[len(self._ability) :] + rest.log_odds)

    def _moments(self, chances: Array) -> tuple[Array, Array]:
        expected = self._levels @ chances
        return expected, np.maximum(self._levels**2 @ chances - expected**2, 0)

    def _effects(self, weights: Array, residuals: Array) -> Effects:
        ability, shared = self._ability, self._shared
        inverse = np.linalg.pinv((ability * weights) @ ability.T, hermitian=True)
        # Each group's chance as a curve in θ, and each examinee's departure from it.
        chance = inverse @ (ability * weights) @ self._members
        surprise = self._members - ability.T @ chance
        information = (surprise.T * weights) @ surprise
        covariance = np.linalg.inv(information + _RIDGE * np.eye(len(information)))
        # What the error in `chance` adds.
        leverage = weights * (shared @ inverse @ ability)
        return Effects(
            covariance @ (residuals @ surprise - shared @ chance),
            covariance.diagonal() + leverage**2 @ (surprise @ covariance) ** 2,
            1 / covariance.diagonal(),
        )
