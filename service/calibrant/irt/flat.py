"""Allowing that an item may be flat or reversed, which a lognormal slope rules out.

The prior is a mixture: the usual part, a flat part and a reversed part. Each is integrated alone,
and weighted by its share of the prior times the chance that it gives the responses.
"""

import math
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.optimize import Expansion
from calibrant.irt.posterior import Integral, Moments, Posterior


class _Part(NamedTuple):
    """A normal prior on the slope, in units of the usual part's median slope."""

    share: float  # of the items that are not usual
    mean: float
    sd: float


_FLAT, _REVERSED = _Part(0.8, 0.1, 0.2), _Part(0.2, -1.0, 0.4)
_INTERCEPT_SD = 1.0  # of the mean logit, for an average examinee
# A rough slope above this, in the same units, rules out both parts.
_RISING = 0.6
_NEGLIGIBLE_ODDS = math.log(0.03)  # a less likely part is not integrated


def may_be_flat(usual: Posterior, gradient: float, information: float) -> bool:
    """A cheap test, from the trend of scores with ability, that spares most refits the rest."""
    return gradient <= _RISING * math.exp(usual.mean[0]) * information


def allow_for_flat(
    usual: Posterior, integral: Integral, share: float, thetas: Array, start: Array | None = None
) -> tuple[Moments, float]:
    """The moments under the whole mixture, and the chance that the item is flat or reversed.

    `integral` is the usual part's, `share` the prior chance of the other two parts, and `thetas`
    the examinees' expected abilities. `start` is where to begin the search, if a good place is
    known.
    """
    model, typical = usual.model, math.exp(usual.mean[0])
    near_flat = _NearFlat(usual, thetas)
    against = math.log1p(-share) + usual.log_evidence(integral)
    log_odds, found = [0.0], []
    for part in (_FLAT, _REVERSED):
        odds, mean, sd = math.log(share * part.share) - against, *(typical * x for x in part[1:])
        if odds + near_flat.log_evidence(mean, sd) > _NEGLIGIBLE_ODDS:
            first = near_flat.start(mean, sd) if start is None else start
            posterior = _LinearSlope(usual, mean, sd, first)
            own = posterior.integrate(None)
            log_odds.append(odds + posterior.log_evidence(own))
            found.append(own.moments)
    if max(log_odds[1:], default=-math.inf) <= _NEGLIGIBLE_ODDS:
        return integral.moments, 0.0
    # A threshold has no mean where the slope may be 0, so mix slopes and intercepts instead.
    values, covariance = integral.moments
    as_line = Moments(model.to_parameters(values), model.parameters_covariance(values, covariance))
    weights = np.exp(log_odds - np.logaddexp.reduce(log_odds))
    line, covariance = _mixed([as_line, *found], weights, model.free)
    moments = Moments(model.to_values(line), model.values_covariance(line, covariance))
    return moments, float(1 - weights[0])


def _mixed(parts: list[Moments], weights: Array, free: slice) -> Moments:
    mean = parts[0].mean.copy()
    covariance = np.tensordot(weights, [part.covariance for part in parts], 1)
    means = np.array([part.mean[free] for part in parts])
    mean[free] = weights @ means
    gaps = means - mean[free]
    covariance[free, free] += gaps.T * weights @ gaps
    return Moments(mean, covariance)


class _NearFlat:
    """The log-likelihood as a parabola in the slope, about a slope of 0. It needs no search."""

    def __init__(self, usual: Posterior, thetas: Array) -> None:
        self.model, scores = usual.model, usual.marginal.scores
        self.counts = np.bincount(scores, minlength=self.model.max_score + 1)
        counts = np.maximum(self.counts, 0.5)  # keeps the logits finite
        self.shares = counts / counts.sum()
        logits = self.model.logits_for(self.shares)
        rises = self.model.log_gradients(logits)[:-1].sum(axis=0)
        self.centre = thetas.sum() / len(scores)
        centred, of_one = thetas - self.centre, float(self.shares @ rises**2)
        self.gradient = float(centred @ rises[scores])
        self.information = float(centred @ centred) * of_one
        self.intercept_information = len(scores) * of_one

    def log_evidence(self, mean: float, sd: float) -> float:
        """A generous guess at the evidence under a normal slope, to skip hopeless parts."""
        slope, narrowing = self._slope(mean, sd), 1 + self.information * sd**2
        earned = self.counts[self.counts > 0]
        return (
            float(earned @ np.log(earned / earned.sum()))
            + slope * (self.gradient - self.information * slope / 2)
            - ((slope - mean) / sd) ** 2 / 2
            - math.log(narrowing * (1 + self.intercept_information * _INTERCEPT_SD**2)) / 2
        )

    def start(self, mean: float, sd: float) -> Array:
        start = self.model.start(self._slope(mean, sd), self.shares)
        start[1:-1] -= start[0] * self.centre
        return start

    def _slope(self, mean: float, sd: float) -> float:
        return (mean + self.gradient * sd**2) / (1 + self.information * sd**2)


class _LinearSlope(Posterior):
    """The posterior under a prior that is normal in the slope itself, and not in its log.

    Its moments are those of the parameters, and not of the values. The intercepts are spaced like
    those of a usual item with the median slope, and c is as usual.
    """

    def __init__(self, usual: Posterior, mean: float, sd: float, start: Array) -> None:
        means = np.array([mean, 0.0, *usual.mean[2:]])
        sds = np.array([sd, _INTERCEPT_SD, *usual.sd[2:]])
        super().__init__(usual.model, usual.marginal, means, sds)
        self.typical, self.start = math.exp(usual.mean[0]), start

    def _start(self) -> Array:
        return self.start

    def _averaged(self, parameters: Array) -> Array:
        # Without guessing, logit c is −∞, which can't be averaged.
        return np.asarray(self.model.free_directions @ parameters[self.model.free])

    def _from_nodes(self, nodes: Array) -> tuple[Array, float]:
        offsets = self.model.intercept_offsets(np.full_like(nodes[:1], self.typical), nodes[2:-1])
        return np.concatenate([nodes[:1], nodes[1:2] + offsets, nodes[-1:]]), 0.0

    def _to_nodes(self, parameters: Array) -> Array:
        slope, intercepts = parameters[:1], parameters[1:-1]
        shape = self.model.shape(np.full_like(slope, self.typical), intercepts)
        mean = intercepts.mean(axis=0, keepdims=True)
        return np.concatenate([slope, mean, shape, parameters[-1:]])

    def _log_prior(self, parameters: Array) -> Expansion:
        return self._expand(self._to_nodes, parameters, 1.0)
