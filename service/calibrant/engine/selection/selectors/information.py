"""The published study's three selectors, which judge an item at the examinee's point estimate.

One response adds ΔI = D²·PQ·g·gᵀ to the item's information I in (a, b), with g = (θ − b, −a).
So each criterion is a constant plus PQ times a quadratic in θ, and they differ only in those.
Under the 3PL, c is taken as known.
"""

from abc import abstractmethod

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.selection.selectors.base import Candidates, Selector
from calibrant.irt.arrays import Array
from calibrant.irt.models import ResponseModel

# A constant, then the coefficients of 1, x and x², where x = θ − b.
Criterion = tuple[float, float, float, float]


class _Information(Selector):
    models = ("1pl", "2pl", "3pl")
    uses_population = False

    @abstractmethod
    def criterion(self, estimate: Estimate) -> Criterion: ...

    def describe(
        self, model: ResponseModel, estimate: Estimate, probe_from: float | None
    ) -> tuple[float, ...]:
        constant, k0, k1, k2 = self.criterion(estimate)
        b, scale = estimate.b, self.settings.scale
        # The limits keep cosh(logit) finite for any θ within ±10.
        slope = min(max(scale * estimate.a, -30.0), 30.0)
        intercept = min(max(-slope * b, -300.0), 300.0)
        half = 0.5 * scale * scale
        quadratic = half * (k0 - k1 * b + k2 * b * b), half * (k1 - 2 * k2 * b), half * k2
        # Three polynomials in θ, as `priorities` reads them: the logit, the gain's factor, and one
        # that only holds the constant and c.
        return intercept, slope, 0.0, *quadratic, constant, estimate.c, 0.0

    def priorities(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        theta = ability.theta
        table = candidates.table
        polynomials = table.reshape(-1, 3).dot((1.0, theta, theta * theta))
        logit = polynomials[::3]
        gain: Array = polynomials[1::3] / (np.cosh(logit) + 1.0)
        if np.count_nonzero(c := table[:, 7]):
            gain *= (1 - c) / (1 + c * np.exp(-logit))
        gain += table[:, 6]
        return gain


class Mfi(_Information):
    """`mfi`: the most Fisher information about the examinee's θ."""

    def criterion(self, estimate: Estimate) -> Criterion:
        return 0.0, estimate.a**2, 0.0, 0.0


class DOptimal(_Information):
    """`d-optimal`: the largest det(I + ΔI)."""

    def criterion(self, estimate: Estimate) -> Criterion:
        a, ((aa, ab, _), (_, bb, _), _) = estimate.a, estimate.covariance
        if not aa:
            return 1 / bb, a * a, 0.0, 0.0
        # det(I + ΔI) = det(I)·(1 + D²·PQ·gᵀI⁻¹g), and I⁻¹ is the estimate's covariance.
        det = 1 / max(aa * bb - ab * ab, 1e-12 * aa * bb)
        return det, det * a * a * bb, -2 * det * a * ab, det * aa


class BayesianDOptimal(DOptimal):
    """`bayesian-d-optimal`: the largest det(I + ΔI) − det(I) (van der Linden and Ren, 2015)."""

    def criterion(self, estimate: Estimate) -> Criterion:
        return 0.0, *super().criterion(estimate)[1:]
