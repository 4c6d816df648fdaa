"""What every response model has in common.

An item scored 0 to k has k logits, slope·θ + intercept, one for each step up in score. A model is
the rule that turns those logits into the chance of each score. Its file writes that rule, the
rule's gradient and its inverse; everything else follows here.

An item's k + 2 numbers come in three forms, each along an array's first axis:

- **values**, which people read: a, the thresholds, c;
- **parameters**, which are fitted: slope = D·a, the intercepts, logit c. A slope may be zero or
  negative, and a logit of −∞ is c = 0;
- **coordinates**, in which a prior is normal: log slope, the mean threshold, the thresholds' shape
  about that mean, logit c.

Parameters and coordinates measure θ from an `origin`. Near the examinees' mean, it parts the slope
from the intercepts.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Array
from calibrant.irt.special import expit, logit

MAX_SCORE = 20

Floats = NDArray[np.floating[Any]]
Guessing = Floats | float

_LEAST_SLOPE = 1e-6  # a threshold is −intercept / slope, and must stay finite
_USUAL_C = 0.2
_LOGIT_STEP = 1e-4


class Coordinate(IntEnum):
    """The kinds of coordinate. A prior has one mean and one SD for each."""

    LOG_SLOPE = 0
    LOCATION = 1
    LOGIT_C = 2
    SPREAD = 3  # how far apart the thresholds lie
    UNEVENNESS = 4  # how far they are from being evenly spaced


class AbilityTerms(NamedTuple):
    """A response's share in the sums that estimate θ. At the WLE, Σgradient + Σwarm / ΣI = 0."""

    gradient: Array
    information: Array
    warm: Array  # Warm's (1989) J / 2


@dataclass(frozen=True)
class ResponseModel(ABC):
    name: str
    max_score: int = 1
    scale: float = 1.0  # the constant D
    fixed_a: float | None = None  # None where the parameter is estimated
    fixed_c: float | None = 0.0
    guessing: bool = False

    curve: ClassVar[str]  # a name for the rule, which several models may share
    polytomous: ClassVar[bool] = True  # whether an item may have more than two scores
    ordered: ClassVar[bool] = False  # whether the curve exists only for thresholds in order
    # The mean and SD of these coordinates where nothing is known of the items.
    usual_log_slope: ClassVar[tuple[float, float]] = (0.0, 0.5)
    usual_spread: ClassVar[tuple[float, float]] = (0.3, 1.0)
    usual_unevenness: ClassVar[tuple[float, float]] = (0.0, 0.8)

    @abstractmethod
    def log_probabilities(self, logits: Array, c: Guessing = 0.0) -> Array:
        """From logits (k, …), the log of each score's chance (k + 1, …), exact in the tails."""

    @abstractmethod
    def log_gradients(self, logits: Array, c: Guessing = 0.0) -> Array:
        """The gradients of `log_probabilities`: (k + 1, scores, …). The last is in logit c."""

    @abstractmethod
    def logits_for(self, shares: Array) -> Array:
        """The logits at which, without guessing, the scores have these chances."""

    def probabilities(self, logits: Floats, c: Guessing = 0.0) -> Floats:
        """The chance of each score. A model may override this with a quicker way."""
        return np.exp(self.log_probabilities(np.asarray(logits, np.float64), c))

    def ability_terms(
        self, logits: Array, c: Guessing, slope: Array | float, scores: Any
    ) -> AbilityTerms:
        """The terms of responses with these scores. `slope` and `scores` broadcast to (…)."""

        def along_theta(shift: float) -> Array:
            return np.asarray(self.log_gradients(logits + shift, c)[:-1].sum(axis=0))

        first = along_theta(0.0)
        second = (along_theta(_LOGIT_STEP) - along_theta(-_LOGIT_STEP)) / (2 * _LOGIT_STEP)
        rises = np.exp(self.log_probabilities(logits, c)) * first
        own = sum(np.where(scores == score, row, 0.0) for score, row in enumerate(first))
        return AbilityTerms(
            np.asarray(slope * own),
            slope**2 * (rises * first).sum(axis=0),
            slope**3 * (rises * (second + first**2)).sum(axis=0) / 2,
        )

    def shape(self, slope: Array, intercepts: Array) -> Array:
        """The k − 1 shape coordinates: the steps' linear trend, then their departures from it.

        They are in logits, where they say how common each score is whatever the slope.
        """
        patterns = _step_patterns(self.max_score)
        patterns = patterns / (patterns * patterns).sum(axis=0)
        return np.asarray(patterns.T @ -intercepts)

    def intercept_offsets(self, slope: Array, shape: Array) -> Array:
        """The inverse of `shape`: the intercepts less their mean."""
        return np.asarray(-(_step_patterns(self.max_score) @ shape))

    @property
    def family(self) -> str:
        """Items of one family share a prior. With two scores, every curve is the logistic one."""
        return self.curve if self.max_score > 1 else "logistic"

    @cached_property
    def free(self) -> slice:
        """The numbers that are estimated, in any of the three forms."""
        return slice(int(self.fixed_a is not None), self.max_score + 1 + (self.fixed_c is None))

    @cached_property
    def free_directions(self) -> Array:
        """A unit column for each number that is estimated."""
        return np.eye(self.max_score + 2)[:, self.free]

    @cached_property
    def coordinate_kinds(self) -> list[Coordinate]:
        shape = [Coordinate.SPREAD, *[Coordinate.UNEVENNESS] * MAX_SCORE][: self.max_score - 1]
        return [Coordinate.LOG_SLOPE, Coordinate.LOCATION, *shape, Coordinate.LOGIT_C]

    @cached_property
    def plain(self) -> Self:
        """The family's curve with a free slope and no guessing, which any responses can fit."""
        return replace(self, fixed_a=None, fixed_c=0.0, guessing=False)

    def start(self, slope: float = 1.0, shares: Array | None = None) -> Array:
        """Parameters to search from. At θ = 0 they give each score its share, or all the same."""
        if shares is None:
            shares = np.full(self.max_score + 1, 1 / (self.max_score + 1))
        slope = slope if self.fixed_a is None else self.scale * self.fixed_a
        c = _USUAL_C if self.fixed_c is None else self.fixed_c
        return np.array([slope, *self.logits_for(shares), logit(c)])

    def logits(self, parameters: Array, points: Array) -> Array:
        """For parameters (k + 2, …), the logits at each ability: (k, …, points)."""
        return np.asarray(parameters[0, ..., None] * points + parameters[1:-1, ..., None])

    def log_curves(self, parameters: Array, points: Array) -> Array:
        """The log of each score's chance: (scores, …, points)."""
        c = expit(parameters[-1, ..., None])
        return self.log_probabilities(self.logits(parameters, points), c)

    def curves(self, parameters: Array, points: Array) -> Array:
        return np.exp(self.log_curves(parameters, points))

    def log_curve_gradients(self, parameters: Array, points: Array) -> Array:
        """The derivatives of `log_curves` in every parameter: (k + 2, scores, …, points)."""
        c = expit(parameters[-1, ..., None])
        gradients = self.log_gradients(self.logits(parameters, points), c)
        return np.concatenate([gradients[:-1].sum(axis=0, keepdims=True) * points, gradients])

    def curves_with_gradients(self, values: Array, points: Array) -> tuple[Array, Array]:
        """One item's chances (scores, points), and their derivatives in each of its values."""
        slope, c = self.scale * values[0], values[-1]
        distances = points - values[1:-1, None]
        chances = np.exp(self.log_probabilities(slope * distances, c))
        rises = chances * self.log_gradients(slope * distances, c)
        of_a = self.scale * (rises[:-1] * distances[:, None]).sum(axis=0, keepdims=True)
        of_c = rises[-1:] / (c * (1 - c) or 1.0)
        return chances, np.concatenate([of_a, -slope * rises[:-1], of_c])

    def to_parameters(self, values: Array, origin: float = 0.0) -> Array:
        slope = self.scale * values[:1]
        return np.concatenate([slope, slope * (origin - values[1:-1]), logit(values[-1:])])

    def to_values(self, parameters: Array, origin: float = 0.0) -> Array:
        slope = np.copysign(np.maximum(np.abs(parameters[:1]), _LEAST_SLOPE), parameters[:1])
        thresholds = origin - parameters[1:-1] / slope
        return np.concatenate([slope / self.scale, thresholds, expit(parameters[-1:])])

    def values_covariance(self, parameters: Array, covariance: Array) -> Array:
        """The values' covariance from that of the parameters, by the delta method."""
        jacobian = self._values_jacobian(self.to_values(parameters))
        return np.asarray(jacobian @ covariance @ jacobian.T)

    def parameters_covariance(self, values: Array, covariance: Array) -> Array:
        """The inverse of `values_covariance`."""
        jacobian = np.zeros(covariance.shape)
        free = self.free, self.free
        jacobian[free] = np.linalg.inv(self._values_jacobian(values)[free])
        return np.asarray(jacobian @ covariance @ jacobian.T)

    def _values_jacobian(self, values: Array) -> Array:
        slope, c = self.scale * values[0], values[-1]
        jacobian = np.diag([1 / self.scale, *[-1 / slope] * self.max_score, c * (1 - c)])
        jacobian[1:-1, 0] = -values[1:-1] / slope
        return jacobian

    def to_coordinates(self, parameters: Array) -> Array:
        """The slope must be positive."""
        slope, intercepts = parameters[:1], parameters[1:-1]
        location = intercepts.sum(axis=0, keepdims=True) / (-self.max_score * slope)
        shape = self.shape(slope, intercepts)
        return np.concatenate([np.log(slope), location, shape, parameters[-1:]])

    def from_coordinates(self, coordinates: Array) -> Array:
        slope = np.exp(coordinates[:1])
        intercepts = self.intercept_offsets(slope, coordinates[2:-1]) - slope * coordinates[1:2]
        return np.concatenate([slope, intercepts, coordinates[-1:]])


@cache
def contrasts(count: int) -> Array:
    """Orthonormal polynomials over `count` evenly spaced points: linear, quadratic and so on."""
    basis, triangle = np.linalg.qr(
        np.polynomial.legendre.legvander(np.linspace(-1, 1, count), count - 1)
    )
    return np.asarray((basis * np.sign(triangle.diagonal()))[:, 1:])


@cache
def _step_patterns(count: int) -> Array:
    """`contrasts`, with the linear one from −1 to 1, so a spread means the same for any k."""
    patterns = contrasts(count).copy()
    patterns[:, :1] = np.linspace(-1, 1, count)[:, None]
    return patterns
