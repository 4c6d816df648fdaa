"""What an item's responses alone say of it. They are stored, so that a verdict needs no fit."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.safely import NUMERICAL_ERRORS
from calibrant.engine.quality.choices import Choices
from calibrant.engine.review.reference import Reference
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.verdict import Measure, Measures
from calibrant.irt.arrays import Array, derivatives


class _Errors(NamedTuple):
    p_value: float | None = None
    point_biserial: float | None = None


@np.errstate(all="ignore")  # only finite numbers are kept
def measure(responses: ItemResponses, statistics: Statistics | None = None) -> Measures:
    """Pass the item's `statistics` where they are at hand."""
    found, rival_z = {}, 0.0
    with suppress(*NUMERICAL_ERRORS):
        if responses.count:
            found, rival_z = _measured(responses, statistics), _rival_z(responses)
    finite = {k: each for k, each in found.items() if math.isfinite(each.value + (each.se or 0))}
    return Measures(responses.count, finite, rival_z)


def _measured(responses: ItemResponses, statistics: Statistics | None) -> dict[str, Measure]:
    reference = Reference.expected(responses)
    figures = statistics or item_statistics(responses, reference, Context())
    errors, model = _errors(responses, reference), responses.model
    pairs = {
        "p_value": (figures.adjusted_p_value, errors.p_value),
        "point_biserial": (figures.adjusted_point_biserial, errors.point_biserial),
        "infit": (figures.infit, None),
        "outfit": (figures.outfit, None),
    }
    if responses.all_alike:  # no curve fits, and none is needed
        pairs["p_value"] = figures.p_value, responses.count**-0.5 / 2
    fitted_model, best = responses.free_slope_fit or (None, None)
    # The 2PL's slope would understate that of a 3PL item whose own fit failed.
    if best and fitted_model and fitted_model.guessing == model.guessing:
        pairs["a"] = best.parameters[0] / model.scale, best.covariance[0, 0] ** 0.5 / model.scale
    return {
        name: Measure(float(value), se and float(se))
        for name, (value, se) in pairs.items()
        if value is not None
    }


def _errors(responses: ItemResponses, reference: Reference) -> _Errors:
    """The adjusted statistics' standard errors, by the delta method from the plain fit."""
    best, model = responses.plain_fit, responses.model.plain
    if best is None:
        return _Errors()
    scores = np.arange(model.max_score + 1.0)

    def figures(parameters: Array) -> Array:
        curves = model.curves(parameters, responses.marginal.points)
        expected, squared = np.tensordot([scores, scores**2], curves, 1)
        mean = expected @ reference.weights
        spread = reference.sd * np.sqrt(squared @ reference.weights - mean**2)
        return np.array([mean / model.max_score, expected @ reference.covariance_weights / spread])

    root = model.free_directions @ np.linalg.cholesky(best.covariance[model.free, model.free])
    return _Errors(*np.linalg.norm(derivatives(figures, best.parameters, root), axis=1))


def _rival_z(responses: ItemResponses) -> float:
    """The largest z, among the wrong options, of an option's rise with ability."""
    if (choices := Choices.of(responses)) is None:
        return 0.0
    theta = responses.theta[choices.rows]
    leads = np.bincount(choices.chosen, theta - theta.mean())
    variances = theta.var() * choices.counts * (1 - choices.counts / len(theta))
    return float(np.max(leads / np.sqrt(variances + 1e-9), where=~choices.is_key, initial=0.0))
