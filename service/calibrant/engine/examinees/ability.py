"""What the operational test says about one examinee, apart from any population."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import AbilityEstimate
from calibrant.engine.items.bank import Bank, Codes
from calibrant.engine.methods import MethodSettings
from calibrant.irt.ability import estimate_ability
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array

_NARROWEST = 0.07  # the grid can't resolve a narrower likelihood
_WIDEST = 1.5  # past this, a reported SE says only that the answers were all right or all wrong

# A true likelihood leans toward abilities that the test measures less well. To first order it is
# the normal one times SE(θ) to this power (from Warm, 1989, for the WLE).
_LEAN = {"wle": 2, "mle": 1, "map": 1, "eap": 0}


class Ability:
    """A log-likelihood on the grid, with its maximum at 0, and a point estimate `theta`."""

    def __init__(self, log_likelihood: Array, theta: float | None = None) -> None:
        self.log_likelihood: NDArray[np.float32] = (log_likelihood - log_likelihood.max()).astype(
            np.float32
        )
        if theta is not None:
            self.theta = theta

    @cached_property
    def theta(self) -> float:
        """The likeliest point of the grid, unless a better estimate was given."""
        return float(GRID[self.log_likelihood.argmax()])


class ScoredAbility(Ability):
    """From a response vector. Pass `theta` where the WLE is already known."""

    def __init__(self, bank: Bank, codes: Codes, theta: float | None = None) -> None:
        super().__init__(bank.log_table.take(codes, axis=0).sum(axis=0), theta)
        self.bank = bank
        self.codes = codes

    @cached_property
    def theta(self) -> float:
        """The WLE, which only some methods need."""
        a, b, c = self.bank.parameters[self.codes >> 1].T
        return float(estimate_ability("wle", self.codes & 1, a, b, c, self.bank.scale).theta)


class ReportedAbility(Ability):
    """A normal likelihood from the platform's estimate. The population learns how it leans."""

    def __init__(self, estimate: AbilityEstimate, pull: float, precision: float) -> None:
        super().__init__(pull * GRID - 0.5 * precision * GRID**2, estimate.theta)
        self.log_se = -0.5 * math.log(max(precision, _WIDEST**-2))
        self.lean = _LEAN[estimate.method] if estimate.se else 0


def reported_ability(estimate: AbilityEstimate, settings: MethodSettings) -> Ability:
    """From the platform's own estimate, with the prior inside an EAP or MAP divided out."""
    precision = max(estimate.se or settings.ability_se or 0.0, _NARROWEST) ** -2
    pull = precision * estimate.theta
    if estimate.method in ("eap", "map"):
        prior = settings.ability_prior
        precision = max(precision, prior.sd**-2)
        pull = precision * estimate.theta - prior.mean / prior.sd**2
        precision -= prior.sd**-2
    return ReportedAbility(estimate, pull, precision)
