"""What the operational test says about one examinee, apart from any population."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.inputs.arrival import AbilityEstimate, Arrival
from calibrant.engine.items.bank import Bank
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from calibrant.irt.ability import estimate_ability
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

_NARROWEST = 0.07  # the grid can't resolve a narrower likelihood
_HALF_SQUARES = GRID**2 / 2


class Report(NamedTuple):
    """What an estimate and its SE say of the log-likelihood's shape at that estimate."""

    theta: float = 0.0
    precision: float = 0.0  # minus its curvature
    # Its slope is `gradient`, plus `warm` times the slope of the log of the test's information.
    gradient: float = 0.0
    warm: float = 0.0
    is_mle: bool = False


class Ability:
    """A log-likelihood on the grid, with its maximum at 0, and a point estimate `theta`."""

    report = Report()  # the default, for an ability that came with no estimate and SE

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


class TabulatedAbility(Ability):
    """A row of a table of log-likelihoods, which is not copied."""

    def __init__(self, log_likelihood: NDArray[np.float32]) -> None:
        self.log_likelihood = log_likelihood


class ScoredAbility(Ability):
    """An ability from a response vector. Pass `theta` where the WLE is already known."""

    def __init__(self, bank: Bank, codes: Indices, theta: float | None = None) -> None:
        super().__init__(bank.rows.log_table(codes).sum(axis=0), theta)
        self.bank = bank
        self.codes = codes

    @cached_property
    def theta(self) -> float:
        """The WLE, which only some methods need."""
        return float(estimate_ability("wle", *self.bank.rows.curves_for(self.codes)).theta)


class ReportedAbility(Ability):
    """An ability from the platform's estimate. Its likelihood is normal until rebuilt."""

    def __init__(self, report: Report, has_se: bool) -> None:
        pull = report.gradient + report.precision * report.theta
        super().__init__(pull * GRID - report.precision * _HALF_SQUARES, report.theta)
        if has_se:
            self.report = report


def reported_ability(estimate: AbilityEstimate, settings: MethodSettings) -> Ability:
    """From the platform's own estimate, with the prior inside an EAP or MAP divided out."""
    precision = max(estimate.se or settings.ability_se or 0.0, _NARROWEST) ** -2
    gradient, warm = 0.0, -0.5 if estimate.method == "wle" else 0.0  # Warm (1989)
    if estimate.method in ("eap", "map"):
        prior = settings.ability_prior
        gradient = (estimate.theta - prior.mean) / prior.sd**2
        whole, precision = precision, max(precision - prior.sd**-2, 0.0)
        # A posterior's mean lies off its mode, towards where the test measures less well.
        warm = 0.5 * precision / whole if estimate.method == "eap" else 0.0
    report = Report(estimate.theta, precision, gradient, warm, estimate.method == "mle")
    return ReportedAbility(report, estimate.se is not None)


@dataclass(frozen=True)
class Scorer:
    """Turns an examinee's evidence into their ability."""

    bank: Bank
    settings: MethodSettings
    needs_se: bool
    rules: Rulebook

    def __call__(self, arrival: Arrival, bank_version: int, examinee: int | None = None) -> Ability:
        """Score by the bank as it stood at `bank_version`. `examinee` brings in corrections."""
        if arrival.ability is None:
            sent = arrival.responses or []
            if examinee is None or not self.rules.change_evidence:
                return ScoredAbility(self.bank, self.bank.encode(sent, bank_version))
            versions = self.rules.bank_versions(examinee, sent)
            try:
                codes = self.bank.encode(
                    self.rules.evidence(examinee, sent), bank_version, versions
                )
            except Invalid:  # the corrections have left no score to go by
                return Ability(np.zeros(GRID.size), theta=0.0)
            return ScoredAbility(self.bank, codes)
        if self.lacks_se(arrival.ability):
            raise Invalid(
                "missing_se",
                "The estimator needs the ability's `se`, and the calibration has no `ability_se`.",
            )
        return reported_ability(arrival.ability, self.settings)

    def lacks_se(self, estimate: AbilityEstimate) -> bool:
        return self.needs_se and not (estimate.se or self.settings.ability_se)
