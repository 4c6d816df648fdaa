"""An item's statistics from its responses, for the service and `fit` alike.

They rest on the responses alone, and so are the same under every estimator.

An adjusted value is what the item's curve, with a free slope, predicts for the population, plus the
item's residuals weighted to the population in strata of ability. The residuals correct a curve that
is wrong. Where a stratum never got the item, the curve stands alone.
"""

import math
from contextlib import suppress
from typing import Any, NamedTuple, Self

import numpy as np

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.safely import NUMERICAL_ERRORS, likeliest
from calibrant.engine.quality.choices import Choices
from calibrant.engine.review.reference import STRATA, Reference
from calibrant.engine.review.summary import OptionStatistics, PriorFree, Statistics, Times
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import ResponseModel
from calibrant.irt.optimize import Maximum

BANDS = 5  # of ability, in which the options' shares are shown
_MOST_OPTIONS = 30
# In each stratum the fitted curve counts for this many responses, which steadies a small one.
_CURVE_WEIGHT = 15.0
_LEAST_VARIANCE = 1e-9


class Context(NamedTuple):
    """What else is known of an item's responses. Each array has an entry for every response."""

    totals: Array | None = None  # each examinee's sum of scores, if they all took the same items
    seconds: Array | None = None  # NaN where the time is not known
    omitted: int | None = None


class _Curve(NamedTuple):
    moments: Array  # the score's mean and mean square, at each true ability
    residuals: Array  # of both, for each examinee
    variances: Array

    @classmethod
    def of(cls, responses: ItemResponses, model: ResponseModel, best: Maximum) -> Self:
        points = np.arange(model.max_score + 1.0)
        powers = np.array([points, points**2])
        moments = powers @ model.curves(best.parameters, responses.marginal.points)
        expected = responses.marginal.expect(moments)
        variances = np.maximum(expected[1] - expected[0] ** 2, _LEAST_VARIANCE)
        return cls(moments, powers[:, responses.scores] - expected, variances)


def item_statistics(
    responses: ItemResponses, reference: Reference | None, context: Context
) -> Statistics:
    """`reference` may be None only where there is no response."""
    count, omitted = responses.count, context.omitted
    found: dict[str, Any] = {"responses": count, "omitted": omitted}
    if omitted is not None and count + omitted:
        found["omitted_share"] = omitted / (count + omitted)
    if not count or reference is None:
        return Statistics(**found)
    scores, measured = responses.scores.astype(np.float64), responses.theta + responses.origin
    criterion = measured if context.totals is None else context.totals - scores
    found |= {
        "mean_score": scores.mean(),
        "p_value": scores.mean() / responses.model.max_score,
        "point_biserial": _correlation(scores, criterion),
        "criterion": "ability" if context.totals is None else "rest_score",
        "item_total": None if context.totals is None else _correlation(scores, context.totals),
        "seconds": _times(context.seconds),
    }
    strata = reference.strata(measured)
    with np.errstate(all="ignore"), suppress(*NUMERICAL_ERRORS):
        found |= _from_the_curve(responses, reference, strata)
    if choices := Choices.of(responses):
        found |= _options(choices, criterion, measured, strata * BANDS // STRATA)
    return Statistics(**found)


def _from_the_curve(
    responses: ItemResponses, reference: Reference, strata: Indices
) -> dict[str, Any]:
    if (fit := responses.free_slope_fit) is None:
        return {}
    # The correlation needs a free slope: a fixed one would draw every item's toward the same value.
    # Infit and outfit test the item's own model, with its fixed slope if it has one.
    own = free = _Curve.of(responses, *fit)
    if responses.model.fixed_a is not None and responses.own_fit:
        own = _Curve.of(responses, responses.model, responses.own_fit)
    errors = own.residuals[0]
    return {
        "infit": errors @ errors / own.variances.sum(),
        "outfit": np.mean(errors**2 / own.variances),
        "prior_free": _prior_free(responses),
        **_adjusted(responses, reference, strata, free.moments, free.residuals),
    }


def _adjusted(
    responses: ItemResponses, reference: Reference, strata: Indices, curves: Array, residuals: Array
) -> dict[str, float | None]:
    """The curve's prediction for the population, plus the residuals weighted to the population.

    This is a survey's model-assisted estimate. Where the curve is wrong the residuals correct it,
    and in a stratum that never got the item the curve stands alone.
    """
    weights = (reference.shares / (np.bincount(strata, minlength=STRATA) + _CURVE_WEIGHT))[strata]
    mean, square = curves @ reference.weights + residuals @ weights
    centred = responses.theta + responses.origin - reference.mean
    covariance = curves[0] @ reference.covariance_weights + (residuals[0] * centred) @ weights
    highest = responses.model.max_score
    mean = min(max(mean, 0.0), highest)
    return {
        "adjusted_mean_score": mean,
        "adjusted_p_value": mean / highest,
        "adjusted_point_biserial": _standardised(covariance, square - mean**2, reference.sd**2),
    }


def _prior_free(responses: ItemResponses) -> PriorFree | None:
    estimate = likeliest(responses)
    return PriorFree(**estimate.reported()) if estimate else None


def _options(choices: Choices, criterion: Array, measured: Array, bands: Indices) -> dict[str, Any]:
    criterion, measured, bands = (
        criterion[choices.rows],
        measured[choices.rows],
        bands[choices.rows],
    )
    in_band = np.bincount(bands, minlength=BANDS).tolist()
    options = []
    for k in sorted(np.argsort(-choices.counts, kind="stable")[:_MOST_OPTIONS]):
        chose = choices.chosen == k
        counts = zip(np.bincount(bands[chose], minlength=BANDS).tolist(), in_band, strict=True)
        options.append(
            OptionStatistics(
                option=choices.names[k],
                is_key=bool(choices.is_key[k]),
                responses=int(choices.counts[k]),
                share=float(chose.mean()),
                point_biserial=_correlation(chose.astype(np.float64), criterion),
                mean_ability=measured[chose].mean(),
                share_by_ability=[own / everyone if everyone else None for own, everyone in counts],
            )
        )
    return {"options": options, "options_by_ability": in_band}


def _times(seconds: Array | None) -> Times | None:
    if seconds is None or not (known := seconds[~np.isnan(seconds)]).size:
        return None
    p10, median, p90 = np.quantile(known, [0.1, 0.5, 0.9]).tolist()
    return Times(responses=known.size, p10=p10, median=median, p90=p90)


def _correlation(one: Array, other: Array) -> float | None:
    one, other, count = one - one.mean(), other - other.mean(), len(one)
    return _standardised(one @ other / count, one @ one / count, other @ other / count)


def _standardised(covariance: float, variance: float, other_variance: float) -> float | None:
    if min(variance, other_variance) < _LEAST_VARIANCE:
        return None
    return min(max(covariance / math.sqrt(variance * other_variance), -1.0), 1.0)
