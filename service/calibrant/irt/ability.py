"""Ability from a response vector: Warm's WLE, maximum likelihood, EAP and MAP."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from calibrant.irt.response import Array, information, log_probabilities

Method = Literal["wle", "mle", "eap", "map"]

_COARSE = np.linspace(0.0, 1.0, 33)
_FINE = np.linspace(0.0, 1.0, 9)
_RESPONSES_AT_A_TIME = 1024
_TINY = np.finfo(np.float64).tiny


class AbilityScore(NamedTuple):
    theta: Array
    se: Array


def estimate_ability(
    method: Method,
    scores: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    c: ArrayLike,
    scale: float,
    *,
    limits: tuple[float, float] = (-4.0, 4.0),
    prior_mean: float = 0.0,
    prior_sd: float = 1.0,
) -> AbilityScore:
    """θ and its standard error. Arguments broadcast to (..., items), and results are (...).

    Where the likelihood has several maxima within `limits`, the highest is taken.
    """
    scores, a, b, c = np.broadcast_arrays(*(np.asarray(x, np.float64) for x in (scores, a, b, c)))
    shape = scores.shape[:-1]
    # Laid out as (examinees, points, items), a few examinees at a time to stay in the cache.
    columns = [x.reshape(-1, 1, x.shape[-1]) for x in (scores, a, b, c)]
    size = max(_RESPONSES_AT_A_TIME // scores.shape[-1], 1)
    theta, se = np.empty((2, len(columns[0])))
    for at in range(0, len(theta), size):
        part = slice(at, at + size)
        theta[part], se[part] = _estimate(
            method, [x[part] for x in columns], scale, limits, prior_mean, prior_sd
        )
    return AbilityScore(theta.reshape(shape)[()], se.reshape(shape)[()])


def score_terms(
    theta: Array, right: Array, slope: Array, b: Array, c: Array
) -> tuple[Array, Array, Array]:
    """Each response's share of the log-likelihood's gradient, the information I and Warm's J / 2.

    `slope` is D·a. The WLE is where gradient + J / 2I is zero.
    """
    # Held within ±300, so that no information underflows to zero and leaves J / 2I undefined.
    odds_against = np.exp(np.minimum(np.maximum(slope * (b - theta), -300), 300))
    known = 1 / (1 + odds_against)
    if_wrong = -slope * known
    if_right = (c - 1) * odds_against * if_wrong / (1 + c * odds_against)
    informs = -if_right * if_wrong
    return np.where(right, if_right, if_wrong), informs, informs * (slope / 2 + if_wrong)


def _estimate(
    method: Method,
    columns: list[Array],
    scale: float,
    limits: tuple[float, float],
    prior_mean: float,
    prior_sd: float,
) -> tuple[Array, Array]:
    right, a, b, c = columns
    low, high = (np.full((len(right), 1), limit, np.float64) for limit in limits)

    def log_posterior(points: Array) -> Array:
        log_wrong, log_right = log_probabilities(points[..., None], a, b, c, scale)
        log_prior = -0.5 * ((points - prior_mean) / prior_sd) ** 2
        return np.asarray(np.where(right, log_right, log_wrong).sum(axis=-1) + log_prior)

    def gradient(points: Array) -> Array:
        shares, informs, warm = score_terms(points[..., None], right, scale * a, b, c)
        total: Array = shares.sum(axis=-1)
        if method == "wle":
            total += warm.sum(axis=-1) / (informs.sum(axis=-1) + _TINY)
        elif method == "map":
            total -= (points - prior_mean) / prior_sd**2
        return total

    if method == "eap":
        return _posterior_moments(log_posterior, low, high)
    theta = _highest_maximum(gradient, low, high)
    precision = information(theta[:, None, None], a, b, c, scale).sum(axis=(1, 2))
    return theta, (precision + (prior_sd**-2 if method == "map" else _TINY)) ** -0.5


def _highest_maximum(gradient: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """Scan the range for where the gradient turns negative, and twice more around that place.

    The steps are fixed, so an examinee gets the same estimate alone as in a batch.
    """
    rows = np.arange(len(low))[:, None]
    for steps in (_COARSE, _FINE, _FINE):
        points = low + (high - low) * steps
        slopes = gradient(points)
        rising = slopes > 0
        # A peak is the last point of a rise, or the first point if the scan starts downhill.
        peak = rising.copy()
        peak[:, :-1] &= ~rising[:, 1:]
        peak[:, 0] |= ~rising[:, 0]
        height = slopes.cumsum(axis=1) - slopes / 2
        left = np.where(peak, height, -np.inf).argmax(axis=1)[:, None]
        right = np.minimum(left + rising[rows, left], steps.size - 1)
        low, high = points[rows, left], points[rows, right]
    before, after = slopes[rows, left], slopes[rows, right]
    return np.asarray(low + (high - low) * before / np.where(left < right, before - after, 1))[:, 0]


def _posterior_moments(
    log_posterior: Callable[[Array], Array], low: Array, high: Array
) -> tuple[Array, Array]:
    """Mean and SD by the trapezoid rule, closing in on a posterior too narrow for the grid."""
    for _ in range(4):
        points = low + (high - low) * _COARSE
        logs = log_posterior(points)
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        weights[:, [0, -1]] /= 2
        weights /= weights.sum(axis=1, keepdims=True)
        mean = np.vecdot(weights, points)[:, None]
        sd = np.sqrt(np.vecdot(weights, (points - mean) ** 2))[:, None]
        step = (high - low) * _COARSE[1]
        narrow = sd < 0.6 * step
        if not narrow.any():
            break
        low = np.where(narrow, np.maximum(mean - 4 * step, low), low)
        high = np.where(narrow, np.minimum(mean + 4 * step, high), high)
    return mean[:, 0], sd[:, 0]
