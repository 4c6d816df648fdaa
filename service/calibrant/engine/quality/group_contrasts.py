"""How an item's odds at each level of a factor differ from the reference's, at equal ability.

It is a logistic regression on level (Swaminathan and Rogers, 1990), so its log odds ratio is the
one that Mantel and Haenszel's method estimates. With more scores, it is that of each further point.

Where levels differ in ability, the level says something about θ that the operational test left
open, and so goes with the answer even on a fair item. That covariance is subtracted. It needs only
the chance of each level given ability, which adaptive assignment leaves as it is.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array, Indices

_REACH = 2.5  # SDs of ability, where the chance of a level stops bending
# The precision of a very wide prior, which keeps an effect finite if a whole level answers alike.
_RIDGE = 0.02
_MOST_STEPS = 15
_LONGEST_STEP = 1.0
_SETTLED = 0.005
_ROUNDING = 1e-9
_TINY = 1e-12


class Effects(NamedTuple):
    """For each level, the log odds ratio (positive where it does better) and its variance."""

    log_odds: Array
    variance: Array
    information: Array  # the inverse of the variance, before allowing for differences in ability


class FairItem:
    """What would be expected of each examinee if the item treated all alike.

    `responses` take all examinees to come from one population, and `parameters` fit them.
    """

    def __init__(self, responses: ItemResponses, parameters: Array) -> None:
        marginal, model = responses.marginal, responses.model
        self.scores, self.population = responses.scores, responses.population.distribution
        self.curves = model.curves(parameters, marginal.points)
        self.is_polytomous = model.max_score > 1
        self._points = np.arange(len(self.curves))
        standard = marginal.points / responses.population.sd
        bounded = np.tanh(standard / _REACH)
        # Any smooth curve in θ is close to a weighted sum of these.
        self.shapes = np.array([np.ones_like(standard), standard, bounded**2, bounded**3])
        mean, variance = self.moments(self.curves)
        means = marginal.expect(np.vstack([self.shapes, self.shapes * mean, variance, self.curves]))
        size = len(self.shapes)
        self.ability, joint, within, self.chances = np.split(means, [size, 2 * size, 2 * size + 1])
        self.shared = (joint - self.ability * joint[0]).sum(axis=1)
        # Error in ability blurs an effect: at a known θ, the log odds ratio is this much larger.
        self.sharpening = float(self.moments(self.chances)[1].sum() / (within.sum() + _TINY))
        rises = self.curves * model.log_curve_gradients(parameters, marginal.points)[1:-1].sum(0)
        rise = self._points @ rises @ self.population / (variance @ self.population + _TINY)
        # The log odds of each further point that a unit of θ adds. For a 0/1 item, the slope.
        self.rise_per_theta = float(parameters[0] * rise)

    def moments(self, chances: Array, tilt: Array | None = None) -> tuple[Array, Array]:
        """The mean score and its variance, with `tilt` added to the log odds of each point."""
        if tilt is not None:
            logits = self._points[:, None] * tilt
            tilted = chances * np.exp(logits - logits.max(axis=0))
            chances = tilted / tilted.sum(axis=0)
        expected = self._points @ chances
        return expected, np.maximum(self._points**2 @ chances - expected**2, 0)


class GroupContrasts:
    """`codes` give each examinee's level, with 0 for the reference. Results start at level 1."""

    def __init__(self, fair: FairItem, codes: Indices) -> None:
        self._fair, self._codes = fair, codes

    @cached_property
    def first_step(self) -> Effects:
        """One scoring step from no effect: the score test. It understates a large effect."""
        expected, weights = self._fair.moments(self._fair.chances)
        return self._effects(weights, self._fair.scores - expected)

    @cached_property
    def fitted(self) -> Effects:
        """The effects from the converged regression."""
        _, of_levels, weights = self._regression
        # The fit has used up the residuals, which leaves only what is to be subtracted.
        rest = self._effects(weights, np.zeros_like(weights))
        return rest._replace(log_odds=of_levels + rest.log_odds)

    def mean_differences(self) -> tuple[Array, float]:
        """Each level's mean score less the reference's at equal ability, and the score's SD.

        Both are for the whole population, and not for those to whom a selector gave the item.
        """
        fair, (of_shapes, _, weights) = self._fair, self._regression
        chances = self._inverse(weights) @ self._by_level(fair.ability * weights)
        abilities = np.clip(chances.T @ fair.shapes, _TINY, 1) * fair.population
        tilt = fair.sharpening * (of_shapes @ fair.shapes)
        reference, _ = fair.moments(fair.curves, tilt)
        gaps = [
            fair.moments(fair.curves, tilt + fair.sharpening * log_odds)[0] - reference
            for log_odds in self.fitted.log_odds
        ]
        mean, variance = fair.moments(fair.curves)
        spread = (variance + (mean - mean @ fair.population) ** 2) @ fair.population
        return np.average(gaps, axis=1, weights=abilities), float(np.sqrt(spread))

    @cached_property
    def _regression(self) -> tuple[Array, Array, Array]:
        """The coefficients of the shapes and of the levels, and each examinee's weight."""
        fair, size = self._fair, len(self._fair.ability)
        coefficients = np.zeros(size + self._codes.max())
        of_shapes, of_levels = coefficients[:size], coefficients[size:]
        for _ in range(_MOST_STEPS):
            tilt = of_shapes @ fair.ability + np.append(0, of_levels)[self._codes]
            expected, weights = fair.moments(fair.chances, tilt)
            residuals, mixed = fair.scores - expected, self._by_level(fair.ability * weights)
            # The first shape is 1, so the first row of `mixed` is each level's total weight.
            information = np.block([[self._products(weights), mixed], [mixed.T, np.diag(mixed[0])]])
            gradient = np.append(fair.ability @ residuals, self._by_level(residuals[None]))
            step = np.linalg.solve(
                information + _RIDGE * np.eye(len(gradient)), gradient - _RIDGE * coefficients
            )
            longest = np.abs(step).max()
            coefficients += step / max(longest / _LONGEST_STEP, 1)
            if longest < _SETTLED:
                break
        return of_shapes, of_levels, weights

    def _effects(self, weights: Array, residuals: Array) -> Effects:
        ability, shared = self._fair.ability, self._fair.shared
        inverse = self._inverse(weights)
        # Each level's chance as a curve in θ. Being of a level or not departs from that chance.
        chance = inverse @ self._by_level(ability * weights)
        information = self._departure_products(weights, chance)
        covariance = np.linalg.inv(information + _RIDGE * np.eye(len(information)))
        gradient = self._by_level(residuals[None])[0] - (ability @ residuals + shared) @ chance
        leverage = weights * (shared @ inverse @ ability)
        from_chance = covariance @ self._departure_products(leverage**2, chance) @ covariance
        return Effects(
            covariance @ gradient,
            covariance.diagonal() + from_chance.diagonal(),
            1 / covariance.diagonal(),
        )

    def _departure_products(self, weights: Array, chance: Array) -> Array:
        """The weighted sums of products of the levels' departures from their chances."""
        mixed = self._by_level(self._fair.ability * weights)
        crossed, of_chances = chance.T @ mixed, chance.T @ self._products(weights) @ chance
        return np.asarray(np.diag(mixed[0]) - crossed - crossed.T + of_chances)

    def _inverse(self, weights: Array) -> Array:
        """A pseudo-inverse of `_products`, which is singular if abilities take few values."""
        return np.asarray(np.linalg.pinv(self._products(weights), _ROUNDING, hermitian=True))

    def _products(self, weights: Array) -> Array:
        return np.asarray((self._fair.ability * weights) @ self._fair.ability.T)

    def _by_level(self, rows: Array) -> Array:
        """The sum of each row over the examinees of each level."""
        return np.array([np.bincount(self._codes, row)[1:] for row in rows])
