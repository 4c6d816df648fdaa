"""Fits and quality checks that report a numerical failure, so that it loses no response."""

from collections.abc import Callable, Mapping

import numpy as np

from calibrant.engine import quality
from calibrant.engine.estimation.estimate import Estimate, Finding, FitError
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.prior import Prior
from calibrant.engine.quality.dependence import Residuals
from calibrant.engine.quality.dif_references import References

NUMERICAL_ERRORS = (ArithmeticError, ValueError)  # NumPy's LinAlgError is a ValueError

_CHECK_FAILED = Finding("check_failed", "A quality check broke down numerically.")


@np.errstate(all="ignore")  # the result is checked, and NumPy's warnings would spoil the log
def fit(
    estimator: Estimator, responses: ItemResponses, last: Estimate | None, prior: Prior
) -> Estimate:
    """A finite estimate, or FitError."""
    try:
        estimate = estimator.fit(responses, last, prior)
        if not estimate.is_finite:
            raise FloatingPointError
    except NUMERICAL_ERRORS:
        raise FitError("The fit broke down numerically.") from None
    return estimate


@np.errstate(all="ignore")
def likeliest(responses: ItemResponses) -> Estimate | None:
    """The estimate that the responses alone give, if they settle one."""
    try:
        best, model = responses.own_fit, responses.model
        if best is None or not best.converged:
            return None
        values = model.to_values(best.parameters, responses.origin)
        covariance = model.values_covariance(best.parameters, best.covariance)
    except NUMERICAL_ERRORS:
        return None
    estimate = Estimate.of(model, responses.count, values, covariance)
    return estimate if estimate.is_finite else None


def inspect(
    responses: ItemResponses,
    omitted: int,
    previous: tuple[Finding, ...],
    final: bool,
    references: References,
    mates: Callable[[], Mapping[str, Residuals | None]] | None = None,
    full: bool = False,
) -> quality.Inspection:
    previous = tuple(finding for finding in previous if finding != _CHECK_FAILED)
    try:
        return quality.inspect(responses, omitted, previous, final, references, mates, full)
    except NUMERICAL_ERRORS:
        return quality.Inspection((*previous, _CHECK_FAILED))
