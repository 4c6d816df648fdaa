"""One item's posterior, by adaptive Gauss–Hermite quadrature (Naylor and Smith, 1982).

The nodes lie in (log slope, intercept, logit c), where the posterior is close to normal. The prior
is on (log slope, location, logit c), with location = −intercept / slope.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from calibrant.irt.marginal import Expansion, Marginal
from calibrant.irt.response import Array

# Each parameter's prior is normal, but for this share of a normal that is this much wider.
_WIDE_SHARE = 0.02
_WIDER = 3.0
# Less so toward steep slopes: a few well-sorted answers can't rule out a huge one.
_STEEPER = 1.5
_WIDE_ODDS = math.log(_WIDE_SHARE / (1 - _WIDE_SHARE) / _WIDER)
_NODES = {1: 7, 2: 5, 3: 5}  # in each direction, by the number of free parameters


class Moments(NamedTuple):
    """A fixed parameter has zeros in `covariance`."""

    mean: Array
    covariance: Array


@cache
def _rule(dimensions: int) -> tuple[Array, Array]:
    """Nodes (columns) for a standard normal, and log-weights with its density divided out."""
    points, weights = np.polynomial.hermite_e.hermegauss(_NODES[dimensions])
    nodes = np.array(list(product(points, repeat=dimensions))).T
    log_weights = np.log(list(product(weights, repeat=dimensions))).sum(axis=1)
    return nodes.copy(), log_weights + 0.5 * (nodes**2).sum(axis=0)


def _prior_parts(deviations: Array, has_slope: bool) -> tuple[Array, Array, Array]:
    """At standardised deviations: both parts' log-densities, and the wide part's precision."""
    precision = np.full(deviations.shape, _WIDER**-2)
    if has_slope:
        precision[:1][deviations[:1] > 0] = _STEEPER**-2
    narrow = -0.5 * deviations**2
    return narrow, narrow * precision + _WIDE_ODDS, precision


def _moments(values: Array, weights: Array) -> Moments:
    mean = values @ weights
    centred = values - mean[:, None]
    return Moments(mean, (centred * weights) @ centred.T)


class Posterior:
    """`free` is a slice of the three parameters; the others stay at their prior mean."""

    def __init__(
        self, marginal: Marginal, mean: Sequence[float], sd: Sequence[float], free: slice
    ) -> None:
        self.marginal = marginal
        self.mean = np.array(mean)
        self.sd = np.array(sd)
        self.free = free

    def moments(self, near: Moments | None) -> Moments:
        """The mean and covariance of (slope, location, c).

        `near` guesses those of (log slope, intercept, logit c). A good guess saves the search for
        the mode; a poor one is noticed and dropped.
        """
        if near is not None:
            answer, _, settled = self._integrate(near)
            if settled:
                return answer
        near = self._laplace()
        for _ in range(4):
            answer, near, settled = self._integrate(near)
            if settled:
                break
        return answer

    def _integrate(self, near: Moments) -> tuple[Moments, Moments, bool]:
        """The answer, a better guess, and whether the nodes lay where the posterior does."""
        free = self.free
        standard, log_weights = _rule(free.stop - free.start)
        root = np.zeros((3, len(standard)))
        root[free] = np.linalg.cholesky(near.covariance[free, free])
        nodes = near.mean[:, None] + root @ standard
        slope, intercept, c = np.exp(nodes[0]), nodes[1].copy(), expit(nodes[2])
        curves = np.multiply.outer(slope, self.marginal.points)
        curves += intercept[:, None]
        curves = 0.5 + 0.5 * np.tanh(0.5 * curves)
        if c[0]:
            curves += c[:, None] * (1 - curves)
        log_posterior = self.marginal.log_likelihoods(curves) + log_weights
        log_posterior -= nodes[0]  # the Jacobian from location to intercept
        nodes[1] /= -slope
        deviations = (nodes[free] - self.mean[free, None]) / self.sd[free, None]
        narrow, wide, _ = _prior_parts(deviations, free.start == 0)
        log_posterior += np.logaddexp(narrow, wide).sum(axis=0)
        weights = np.exp(log_posterior - log_posterior.max())
        mean, covariance = _moments(
            np.vstack([slope, nodes[1], c, standard]), weights / weights.sum()
        )
        shift, spread = mean[3:], covariance[3:, 3:]
        identity = np.eye(len(standard))
        settled = shift @ shift < 1.5 and np.abs(spread - identity).max() < 0.45
        # The floor keeps a posterior that fell on one node from shrinking the next rule to nothing.
        better = Moments(near.mean + root @ shift, root @ (spread + 0.05 * identity) @ root.T)
        return Moments(mean[:3], covariance[:3, :3]), better, bool(settled)

    def _laplace(self) -> Moments:
        slope = math.exp(self.mean[0])
        start = np.array([slope, -slope * np.clip(self.mean[1], -2, 2), self.mean[2]])
        mode = self.marginal.maximise(start, range(3)[self.free], self._log_prior)
        slope, intercept, logit_c = mode.parameters
        to_log = np.array([1 / slope, 1.0, 1.0])
        return Moments(
            np.array([math.log(slope), intercept, logit_c]),
            mode.covariance * np.outer(to_log, to_log),
        )

    def _log_prior(self, parameters: Array) -> Expansion:
        """The prior's density in the nodes' terms, expanded in the likelihood's."""
        slope, intercept, logit_c = parameters.tolist()
        if slope <= 0:
            return Expansion(-math.inf, np.zeros(3), np.zeros((3, 3)))
        free, location = self.free, -intercept / slope
        values = np.array([math.log(slope), location, logit_c])
        deviations = (values[free] - self.mean[free]) / self.sd[free]
        narrow, wide, precision = _prior_parts(deviations, free.start == 0)
        precision = 1 - (1 - precision) * expit(wide - narrow)
        jacobian = np.array([[1 / slope, 0, 0], [-location / slope, -1 / slope, 0], [0, 0, 1]])
        jacobian = jacobian[free] / self.sd[free, None]
        return Expansion(
            float(np.logaddexp(narrow, wide).sum()) - math.log(slope),
            -(precision * deviations) @ jacobian - np.array([1 / slope, 0, 0]),
            (jacobian.T * precision) @ jacobian,
        )
