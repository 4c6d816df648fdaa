"""What the operational test says about one examinee, apart from any population."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import AbilityEstimate, Arrival
from calibrant.engine.items.bank import Bank
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from calibrant.irt.ability import estimate_ability
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

_NARROWEST = 0.07  # the grid can't resolve a narrower likelihood
_WIDEST = 1.5  # past this, a reported SE says only that the answers were all right or all wrong

# A true likelihood leans toward abilities that the test measures less well. To first order it is
# the normal one times SE(θ) to this power (from Warm, 1989, for the WLE).
_SE_POWER = {"wle": 2, "mle": 1, "map": 1, "eap": 0}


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

    def __init__(self, bank: Bank, codes: Indices, theta: float | None = None) -> None:
        super().__init__(bank.log_table.take(codes, axis=0).sum(axis=0), theta)
        self.bank = bank
        self.codes = codes

    @cached_property
    def theta(self) -> float:
        """The WLE, which only some methods need."""
        return float(estimate_ability("wle", self.bank.curves, self.codes).theta)


class ReportedAbility(Ability):
    """A normal likelihood from the platform's estimate. The population learns how it leans."""

    def __init__(self, estimate: AbilityEstimate, pull: float, precision: float) -> None:
        super().__init__(pull * GRID - 0.5 * precision * GRID**2, estimate.theta)
        self.log_se = -0.5 * math.log(max(precision, _WIDEST**-2))
        self.se_power = _SE_POWER[estimate.method] if estimate.se else 0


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


@dataclass(frozen=True)
class Scorer:
    """Turns an examinee's evidence into their ability."""

    bank: Bank
    settings: MethodSettings
    needs_se: bool

    def __call__(self, arrival: Arrival, bank_version: int) -> Ability:
        """By the bank as it stood at `bank_version`."""
        if arrival.ability is None:
            return ScoredAbility(self.bank, self.bank.encode(arrival.responses or [], bank_version))
        if self.needs_se and not (arrival.ability.se or self.settings.ability_se):
            raise Invalid(
                "missing_se",
                "The estimator needs the ability's `se`, and the calibration has no `ability_se`.",
            )
        return reported_ability(arrival.ability, self.settings)
