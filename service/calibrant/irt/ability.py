"""Ability from a response vector: Warm's WLE, maximum likelihood, EAP and MAP."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from calibrant.irt.arrays import Array, Indices
from calibrant.irt.curves import Curves

Method = Literal["wle", "mle", "eap", "map"]

# Points at which to look, as shares of a range of θ.
_FIRST_SCAN = np.linspace(0.0, 1.0, 33)
_CLOSER_SCAN = np.linspace(0.0, 1.0, 9)
_RESPONSES_AT_A_TIME = 1024
# An EAP's range is narrowed, to this many steps each side, if its SD is under this share of a step.
_STEPS_KEPT, _NARROW_SD, _MOST_NARROWINGS = 6, 0.8, 6
_TINY = np.finfo(np.float64).tiny


class AbilityScore(NamedTuple):
    theta: Array
    se: Array


def estimate_ability(
    method: Method,
    curves: Curves,
    codes: ArrayLike,
    *,
    limits: tuple[float, float] = (-4.0, 4.0),
    prior_mean: float = 0.0,
    prior_sd: float = 1.0,
) -> AbilityScore:
    """θ and its standard error, from coded responses (…, items). The results have the shape (…).

    Where the likelihood has several maxima within `limits`, the highest is taken.
    """
    codes = np.asarray(codes, np.intp)
    # Laid out as (examinees, points, items), a few examinees at a time to stay in the cache.
    rows = codes.reshape(-1, 1, codes.shape[-1])
    size = max(_RESPONSES_AT_A_TIME // codes.shape[-1], 1)
    theta, se = np.empty((2, len(rows)))
    for at in range(0, len(rows), size):
        part = slice(at, at + size)
        theta[part], se[part] = _estimate(method, curves, rows[part], limits, prior_mean, prior_sd)
    return AbilityScore(theta.reshape(codes.shape[:-1])[()], se.reshape(codes.shape[:-1])[()])


def _estimate(
    method: Method,
    curves: Curves,
    codes: Indices,
    limits: tuple[float, float],
    prior_mean: float,
    prior_sd: float,
) -> tuple[Array, Array]:
    low, high = (np.full((len(codes), 1), limit, np.float64) for limit in limits)

    def log_posterior(points: Array) -> Array:
        log_prior = -0.5 * ((points - prior_mean) / prior_sd) ** 2
        logs = curves.log_probabilities(points[..., None], codes)
        return np.asarray(logs.sum(axis=-1) + log_prior)

    def gradient(points: Array) -> Array:
        terms = curves.ability_terms(points[..., None], codes)
        total: Array = terms.gradient.sum(axis=-1)
        if method == "wle":
            total += terms.warm.sum(axis=-1) / (terms.information.sum(axis=-1) + _TINY)
        elif method == "map":
            total -= (points - prior_mean) / prior_sd**2
        return total

    if method == "eap":
        return _posterior_moments(log_posterior, low, high)
    theta = _highest_maximum(gradient, low, high)
    precision = curves.ability_terms(theta[:, None, None], codes).information.sum(axis=(1, 2))
    return theta, (precision + (prior_sd**-2 if method == "map" else _TINY)) ** -0.5


def _highest_maximum(gradient: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """Scan the range for where the gradient turns negative, and twice more around that place.

    The steps are fixed, so an examinee gets the same estimate alone as in a batch.
    """
    rows = np.arange(len(low))[:, None]
    for steps in (_FIRST_SCAN, _CLOSER_SCAN, _CLOSER_SCAN):
        points = low + (high - low) * steps
        slopes = gradient(points)
        rising = slopes > 0
        # A peak is the last point of a rise, or the first point if the scan starts downhill.
        peak = rising.copy()
        peak[:, :-1] &= ~rising[:, 1:]
        peak[:, 0] |= ~rising[:, 0]
        # The objective, up to a constant, from its slopes by the trapezoid rule.
        height = slopes.cumsum(axis=1) - slopes / 2
        left = np.where(peak, height, -np.inf).argmax(axis=1)[:, None]
        right = np.minimum(left + rising[rows, left], steps.size - 1)
        low, high = points[rows, left], points[rows, right]
    # Interpolate to where the gradient is 0.
    before, after = slopes[rows, left], slopes[rows, right]
    return np.asarray(low + (high - low) * before / np.where(left < right, before - after, 1))[:, 0]


def _posterior_moments(
    log_posterior: Callable[[Array], Array], low: Array, high: Array
) -> tuple[Array, Array]:
    """Mean and SD by the trapezoid rule, closing in on a posterior too narrow for the grid."""
    for _ in range(_MOST_NARROWINGS):
        points = low + (high - low) * _FIRST_SCAN
        logs = log_posterior(points)
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        weights[:, [0, -1]] /= 2
        weights /= weights.sum(axis=1, keepdims=True)
        mean = np.vecdot(weights, points)[:, None]
        sd = np.sqrt(np.vecdot(weights, (points - mean) ** 2))[:, None]
        step = (high - low) * _FIRST_SCAN[1]
        narrow = sd < _NARROW_SD * step
        if not narrow.any():
            break
        low = np.where(narrow, np.maximum(mean - _STEPS_KEPT * step, low), low)
        high = np.where(narrow, np.minimum(mean + _STEPS_KEPT * step, high), high)
    return mean[:, 0], sd[:, 0]
