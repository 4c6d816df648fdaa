"""Fits and quality checks whose numerical failures are reported, and so cost no response."""

from math import isfinite

from calibrant.engine import quality
from calibrant.engine.estimation.estimate import Estimate, Finding, FitError
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.methods import MethodSettings

NUMERICAL_ERRORS = (ArithmeticError, ValueError)  # NumPy's LinAlgError is a ValueError

_CHECK_FAILED = Finding("check_failed", "A quality check broke down numerically.")


def fit(
    estimator: Estimator,
    sample: Sample,
    last: Estimate | None,
    population: Population,
    prior: Prior,
) -> Estimate:
    """A finite estimate, or FitError."""
    try:
        estimate = estimator.fit(sample, last, population, prior)
        if not isfinite(sum(filter(None, estimate))):
            raise FloatingPointError
    except NUMERICAL_ERRORS:
        raise FitError("The fit broke down numerically.") from None
    return estimate


def inspect(
    sample: Sample,
    omitted: int,
    previous: tuple[Finding, ...],
    population: Population,
    settings: MethodSettings,
    final: bool,
) -> tuple[Finding, ...]:
    previous = tuple(finding for finding in previous if finding != _CHECK_FAILED)
    try:
        return quality.inspect(sample, omitted, previous, population, settings, final)
    except NUMERICAL_ERRORS:
        return (*previous, _CHECK_FAILED)
