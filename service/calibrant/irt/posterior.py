"""One item's posterior, by adaptive quadrature (Naylor and Smith, 1982).

The prior is normal in the model's coordinates. The nodes lie in the same coordinates but for one:
they have the mean intercept in place of the location, since that makes the posterior nearly normal.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array, derivatives
from calibrant.irt.marginal import Marginal
from calibrant.irt.models import ResponseModel
from calibrant.irt.optimize import Expansion
from calibrant.irt.quadrature import log_normal_total, normal_rule
from calibrant.irt.special import expit

# Each coordinate's prior is a normal, mixed with a small share of one that is `_WIDER` times as
# wide. That lets an unusual item be what its responses say.
_WIDE_SHARE = 0.02
_WIDER = 3.0
# Toward steep slopes the wide part is only this much wider. A few responses that happen to sort by
# ability can't rule out a huge slope, so the prior has to.
_STEEPER = 1.5
_WIDE_ODDS = math.log(_WIDE_SHARE / (1 - _WIDE_SHARE) / _WIDER)

_ATTEMPTS = 5
# The nodes are laid again if the posterior's mean or covariance is further than this from theirs,
# in standard units.
_FURTHEST_SHIFT = 1.5
_FURTHEST_STRETCH = 0.45
_LEAST_VARIANCE = 0.05  # keeps a posterior that fell on one node from shrinking the next nodes away
_FURTHEST_START = 2.0  # the search starts at a location this near to the examinees' mean


class Normal(NamedTuple):
    """Where the nodes are laid: `mean` + `root` × independent standard normals."""

    mean: Array
    root: Array  # a column for each free parameter


class Moments(NamedTuple):
    """The mean and covariance of an item's values, with θ measured from the origin."""

    mean: Array
    covariance: Array


class Integral(NamedTuple):
    moments: Moments
    nodes: Normal
    log_sum: float  # of the nodes' weights, before they are scaled to sum to 1


class Posterior:
    """`mean` and `sd` are the prior's, by coordinate. A fixed coordinate stays at its mean."""

    def __init__(self, model: ResponseModel, marginal: Marginal, mean: Array, sd: Array) -> None:
        self.model = model
        self.marginal = marginal
        self.mean = mean
        self.sd = sd

    def integrate(self, guess: Moments | None) -> Integral:
        """A good `guess`, such as the last estimate, saves the search for the mode."""
        size = len(self.mean)
        standard, _ = normal_rule(self.model.free_directions.shape[1])
        identity = np.eye(len(standard))
        near = guessed = None if guess is None else self._around(guess)
        for _ in range(_ATTEMPTS):
            near = used = near or self._around_mode()
            values, weights, log_sum = self._nodes(near)
            # Also average the standard nodes themselves: if they fit, that gives mean 0 and
            # covariance 1.
            values = np.concatenate([values, standard])
            mean = values.dot(weights)
            values -= mean[:, None]
            covariance = (values * weights).dot(values.T)
            shift, spread = mean[size:], covariance[size:, size:]
            stretch = np.abs(spread - identity).max()
            if shift.dot(shift) < _FURTHEST_SHIFT and stretch < _FURTHEST_STRETCH:
                break
            if near is guessed:
                near = None
            else:
                root = near.root @ np.linalg.cholesky(spread + _LEAST_VARIANCE * identity)
                near = Normal(near.mean + near.root @ shift, root)
        return Integral(Moments(mean[:size], covariance[:size, :size]), used, log_sum)

    def log_evidence(self, integral: Integral) -> float:
        """The log of the responses' chance under this prior."""
        free = self.model.free
        root = integral.nodes.root[free] / self.sd[free, None]
        return integral.log_sum + float(np.linalg.slogdet(root)[1]) - log_normal_total(len(root))

    def _nodes(self, near: Normal) -> tuple[Array, Array, float]:
        """The values to average at each node, the nodes' weights, and `Integral.log_sum`."""
        model = self.model
        standard, log_weights = normal_rule(near.root.shape[1])
        coordinates = near.mean[:, None] + near.root.dot(standard)
        c = expit(coordinates[-1])
        if model.fixed_c is None:
            coordinates[:-1] += _bend(near, coordinates[-1], c)
        parameters, log_jacobian = self._from_nodes(coordinates)
        logits = model.logits(
            parameters.astype(np.float32), self.marginal.points.astype(np.float32)
        )
        curves = model.probabilities(logits, c[:, None].astype(np.float32))
        log_posterior = self.marginal.log_likelihoods(curves) + log_weights + log_jacobian
        narrow, wide, _ = self._prior_parts(self._deviations(coordinates))
        log_posterior += np.logaddexp(narrow, wide).sum(axis=0)
        peak = log_posterior.max()
        weights = np.exp(log_posterior - peak)
        total = weights.sum()
        return self._averaged(parameters), weights / total, float(peak + np.log(total))

    def _averaged(self, parameters: Array) -> Array:
        return self.model.to_values(parameters)

    def _around(self, guess: Moments) -> Normal | None:
        """Nodes around an earlier estimate, by the delta method with second-order means."""
        model, (values, covariance) = self.model, guess
        root = np.zeros(model.free_directions.shape)
        try:
            root[model.free] = np.linalg.cholesky(covariance[model.free, model.free])
        except np.linalg.LinAlgError:
            return None
        root = derivatives(lambda x: self._to_nodes(model.to_parameters(x)), values, root)
        parameters = model.to_parameters(values)
        parameters[1:-1] -= model.scale * covariance[0, 1:-1]
        mean = self._to_nodes(parameters)
        mean[0] -= covariance[0, 0] / values[0] ** 2 / 2
        return Normal(mean, root)

    def _around_mode(self) -> Normal:
        model = self.model
        mode = self.marginal.mode(model, self._start(), self._log_prior)
        root = np.zeros(model.free_directions.shape)
        root[model.free] = np.linalg.cholesky(mode.covariance[model.free, model.free])
        root = derivatives(self._to_nodes, mode.parameters, root)
        return Normal(self._to_nodes(mode.parameters), root)

    def _start(self) -> Array:
        start = self.mean.copy()
        start[1] = np.clip(start[1], -_FURTHEST_START, _FURTHEST_START)
        return self.model.from_coordinates(start)

    def _from_nodes(self, nodes: Array) -> tuple[Array, Array | float]:
        """The parameters at these nodes, and the log Jacobian.

        It also turns `nodes` into the prior's coordinates, in place.
        """
        nodes[1] /= -np.exp(nodes[0])
        return self.model.from_coordinates(nodes), -nodes[0]

    def _to_nodes(self, parameters: Array) -> Array:
        coordinates = self.model.to_coordinates(parameters)
        coordinates[1] *= -parameters[0]
        return coordinates

    def _log_prior(self, parameters: Array) -> Expansion:
        """The prior's density where the nodes lie, expanded in the likelihood's parameters."""
        slope = parameters[0]
        if not slope > 0:
            return self._impossible()
        value, gradient, information = self._expand(self.model.to_coordinates, parameters, slope)
        of_slope = self.model.free_directions[0] / slope
        return Expansion(value - math.log(slope), gradient - of_slope, information)

    def _expand(
        self, to_coordinates: Callable[[Array], Array], parameters: Array, reach: float
    ) -> Expansion:
        """The log-prior's expansion, by central differences with steps scaled by `reach`."""
        directions = reach * self.model.free_directions
        deviations = self._deviations(to_coordinates(parameters[:, None]))[:, 0]
        if not np.isfinite(deviations).all():
            return self._impossible()
        narrow, wide, precision = self._prior_parts(deviations)
        precision = 1 - (1 - precision) * expit(wide - narrow)
        jacobian = derivatives(
            lambda x: self._deviations(to_coordinates(x)), parameters, directions
        )
        jacobian /= reach
        return Expansion(
            float(np.logaddexp(narrow, wide).sum()),
            -(precision * deviations) @ jacobian,
            (jacobian.T * precision) @ jacobian,
        )

    def _impossible(self) -> Expansion:
        size = self.model.free_directions.shape[1]
        return Expansion(-math.inf, np.zeros(size), np.eye(size))

    def _deviations(self, coordinates: Array) -> Array:
        free = self.model.free
        return np.asarray((coordinates[free] - self.mean[free, None]) / self.sd[free, None])

    def _prior_parts(self, deviations: Array) -> tuple[Array, Array, Array]:
        """The narrow and the wide part's log-densities, and the wide part's precision."""
        precision = np.full(deviations.shape, _WIDER**-2)
        if self.model.fixed_a is None:
            precision[:1][deviations[:1] > 0] = _STEEPER**-2
        narrow = -0.5 * deviations**2
        return narrow, narrow * precision + _WIDE_ODDS, precision


def _bend(near: Normal, logit_c: Array, c: Array) -> Array:
    """A shift of each node that makes them follow the ridge of the 3PL's posterior.

    The ridge is nearly straight in c, and so curved in logit c, in which the nodes are laid.
    """
    centre, along = expit(near.mean[-1]), near.root @ near.root[-1]
    excess = (c - centre) / (centre * (1 - centre)) - (logit_c - near.mean[-1])
    return np.outer(along[:-1] / along[-1], excess - (0.5 - centre) * along[-1])
