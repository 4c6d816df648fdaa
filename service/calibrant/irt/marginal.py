"""One item's likelihood, with each examinee's ability integrated out.

The item is P = c + (1 − c) / (1 + exp(−(slope·θ + intercept))). Its parameters are the vector
(slope, intercept, logit c), in which a slope may be zero or negative; a logit of −inf is c = 0.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from calibrant.irt.grid import GRID
from calibrant.irt.response import Array

_LEAST_WEIGHT = 1e-12  # keeps single-precision products clear of subnormal numbers
_STEPS = 60
_LONGEST_STEP = 3.0


class Expansion(NamedTuple):
    """A log-likelihood or log-prior at one point, with its gradient and expected information."""

    value: float
    gradient: Array
    information: Array


class Maximum(NamedTuple):
    """`value` includes the log-prior. A fixed parameter has zeros in `covariance`."""

    parameters: Array
    value: float
    covariance: Array
    converged: bool


LogPrior = Callable[[Array], Expansion]


def curve(parameters: Array, points: Array) -> tuple[Array, Array]:
    """P at each point, and its gradient, a row for each parameter."""
    slope, intercept, logit_c = parameters.tolist()
    c = expit(logit_c)
    known = expit(slope * points + intercept)
    wrong = (1 - c) * (1 - known)
    rise = wrong * known
    return c + (1 - c) * known, np.array([rise * points, rise, c * wrong])


def beta_prior_on_c(parameters: Array, alpha: float = 5.0, beta: float = 17.0) -> Expansion:
    """The usual prior on guessing, with its mode at 0.2."""
    logit_c = parameters[2]
    c, count = expit(logit_c), alpha + beta - 2
    return Expansion(
        float((alpha - 1) * log_expit(logit_c) + (beta - 1) * log_expit(-logit_c)),
        np.array([0.0, 0.0, alpha - 1 - count * c]),
        np.diag([0.0, 0.0, count * c * (1 - c)]),
    )


class Marginal:
    """Scores, given each examinee's other evidence (a row of `likelihoods`) and the population.

    The large products run in the precision of `likelihoods`, which is never copied.
    """

    def __init__(
        self,
        likelihoods: NDArray[np.floating[Any]],
        weights: Array,
        scores: Array,
        points: Array = GRID,
    ) -> None:
        self.likelihoods = likelihoods
        self.weights = np.maximum(weights, _LEAST_WEIGHT)
        self.scores = scores
        self.points = points
        self._rounding = float(np.finfo(likelihoods.dtype).eps)

    def expect(self, functions: NDArray[np.floating[Any]]) -> NDArray[np.floating[Any]]:
        """The posterior mean of each function of ability (rows) for each examinee (columns)."""
        weighted = np.empty((len(functions) + 1, len(self.points)), self.likelihoods.dtype)
        weighted[0] = self.weights
        weighted[1:] = functions
        weighted[1:] *= weighted[0]
        sums = weighted @ self.likelihoods.T
        means: NDArray[np.floating[Any]] = sums[1:]
        means /= sums[0]
        return means

    def log_likelihoods(self, curves: NDArray[np.floating[Any]]) -> Array:
        """The log-likelihood of each of many curves, given as rows of P on the points."""
        chances = self.expect(curves)
        chances -= (1 - self.scores).astype(chances.dtype)
        np.abs(chances, out=chances)
        np.maximum(chances, self._rounding, out=chances)
        return np.asarray(np.log(chances, out=chances).sum(axis=1), dtype=np.float64)

    def expand(self, parameters: Array) -> Expansion:
        right, gradient = curve(parameters, self.points)
        functions = np.vstack([right, 1 - right, gradient]) + self._rounding / 10
        means = self.expect(functions).astype(np.float64)
        right, wrong, gradient = means[0], means[1], means[2:]
        signed = np.where(self.scores > 0, right, -wrong)
        return Expansion(
            float(np.log(np.abs(signed)).sum()),
            gradient @ (1 / signed),
            (gradient / (right * wrong)) @ gradient.T,
        )

    def maximise(
        self, start: Array, free: Sequence[int] = (0, 1), prior: LogPrior | None = None
    ) -> Maximum:
        """Fisher scoring with step halving, over the parameters at the indices `free`.

        Where the maximum is not finite, this ends unconverged or with a huge covariance.
        """

        def expand(parameters: Array) -> Expansion:
            data = self.expand(parameters)
            if prior is None:
                return data
            belief = prior(parameters)
            return Expansion(
                data.value + belief.value,
                data.gradient + belief.gradient,
                data.information + belief.information,
            )

        block = np.ix_(free, free)
        covariance, ridge = np.zeros((3, 3)), 1e-10 * np.eye(len(free))
        # A fall this small is rounding.
        noise = 4 * self._rounding * len(self.scores)
        parameters, here = start, expand(start)
        for _ in range(_STEPS):
            information = here.information[block]
            covariance[block] = np.linalg.inv(information + ridge * (1 + information.trace()))
            step = covariance @ here.gradient
            length, promised = float(np.abs(step).max()), float(step @ here.gradient)
            if length < 1e-2 and promised < 1e-5:
                return Maximum(parameters + step, here.value, covariance, True)
            share = min(1.0, _LONGEST_STEP / length)
            # Asking for part of the promised rise stops steps that overshoot back and forth.
            while not (there := expand(parameters + share * step)).value >= (
                here.value + 0.2 * share * promised - noise
            ):
                share /= 2
                if share * length < 1e-7:
                    return Maximum(parameters, here.value, covariance, False)
            parameters, here = parameters + share * step, there
        return Maximum(parameters, here.value, covariance, False)
