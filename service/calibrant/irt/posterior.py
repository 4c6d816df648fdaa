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
_ATTEMPTS = 5
_NODES = {1: 7, 2: 5, 3: 5}  # in each direction, by the number of free parameters


class Normal(NamedTuple):
    """Of (log slope, intercept, logit c), as `mean` + `root` × independent standard normals."""

    mean: Array
    root: Array  # a column for each free parameter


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


def _bend(near: Normal, logit_c: Array, c: Array) -> Array:
    """A shear that lays the nodes along the 3PL's ridge, which is straight in c, not its logit."""
    centre, along = expit(near.mean[2]), near.root @ near.root[2]
    excess = (c - centre) / (centre * (1 - centre)) - (logit_c - near.mean[2])
    return np.outer(along[:2] / along[2], excess - (0.5 - centre) * along[2])


class Posterior:
    """`free` is a slice of the three parameters; the others stay at their prior mean."""

    def __init__(
        self, marginal: Marginal, mean: Sequence[float], sd: Sequence[float], free: slice
    ) -> None:
        self.marginal = marginal
        self.mean = np.array(mean)
        self.sd = np.array(sd)
        self.free = free
        self.dimensions: int = free.stop - free.start

    def moments(self, near: Normal | None) -> tuple[Array, Array]:
        """The mean and covariance of (slope, location, c).

        A good guess at the posterior saves the search for its mode; a poor one is dropped.
        """
        standard, _ = _rule(self.dimensions)
        guessed = near is not None
        for attempt in range(_ATTEMPTS):
            if near is None:
                near = self._laplace()
            values, weights = self._nodes(near)
            # Beside the answer, the moments of the rule's own coordinates show if it fitted.
            values = np.concatenate([values, standard])
            mean = values.dot(weights)
            values -= mean[:, None]
            covariance = (values * weights).dot(values.T)
            shift, spread = mean[3:], covariance[3:, 3:]
            identity = np.eye(self.dimensions)
            if shift.dot(shift) < 1.5 and np.abs(spread - identity).max() < 0.45:
                break
            if attempt == 0 and guessed:
                near = None
            else:
                # The floor keeps a posterior that fell on one node from shrinking the rule away.
                root = near.root @ np.linalg.cholesky(spread + 0.05 * identity)
                near = Normal(near.mean + near.root @ shift, root)
        return mean[:3], covariance[:3, :3]

    def _nodes(self, near: Normal) -> tuple[Array, Array]:
        """(slope, location, c) at each node, and the node's share of the posterior."""
        free, points = self.free, self.marginal.points
        standard, log_weights = _rule(self.dimensions)
        nodes = near.mean[:, None] + near.root.dot(standard)
        c = expit(nodes[2])
        if free.stop == 3:
            nodes[:2] += _bend(near, nodes[2], c)
        slope = np.exp(nodes[0])
        # By tanh in single precision, which is several times quicker than expit.
        curves = (0.5 * slope[:, None] * points + 0.5 * nodes[1, :, None]).astype(np.float32)
        np.tanh(curves, out=curves)
        half = (0.5 - 0.5 * c[:, None]).astype(np.float32) if c[0] else np.float32(0.5)
        curves *= half
        curves += 1 - half
        # The last term is the Jacobian from location to intercept.
        log_posterior = self.marginal.log_likelihoods(curves) + log_weights - nodes[0]
        nodes[1] /= -slope
        deviations = (nodes[free] - self.mean[free, None]) / self.sd[free, None]
        narrow, wide, _ = _prior_parts(deviations, free.start == 0)
        log_posterior += np.logaddexp(narrow, wide).sum(axis=0)
        weights = np.exp(log_posterior - log_posterior.max())
        nodes[0], nodes[2] = slope, c
        return nodes, weights / weights.sum()

    def _laplace(self) -> Normal:
        slope = math.exp(self.mean[0])
        start = np.array([slope, -slope * np.clip(self.mean[1], -2, 2), self.mean[2]])
        mode = self.marginal.maximise(start, range(3)[self.free], self._log_prior)
        slope, intercept, logit_c = mode.parameters
        root = np.zeros((3, self.dimensions))
        root[self.free] = np.linalg.cholesky(mode.covariance[self.free, self.free])
        root[0] /= slope
        return Normal(np.array([math.log(slope), intercept, logit_c]), root)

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
