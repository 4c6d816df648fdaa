"""One item's likelihood, with each examinee's ability integrated out (Bock and Aitkin, 1981)."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from calibrant.irt.arrays import Array, Indices, Singles
from calibrant.irt.models import ResponseModel
from calibrant.irt.models.base import Floats
from calibrant.irt.optimize import Expansion, Maximum, maximise
from calibrant.irt.penalties import beta_prior_on_c, expand_counts, phantom_responses

_ROUNDING = float(np.finfo(np.float32).eps)
_BLOCK = 2_048  # examinees, whose chances at every node fit in the processor's cache


class Marginal:
    """One item's scores, with each examinee's posterior from the operational test.

    `posteriors` has a row for each examinee, over `points`. With `shapes`, its rows are weights on
    those instead: see `compression`.
    """

    def __init__(
        self, posteriors: Singles, scores: Indices, points: Array, shapes: Singles | None = None
    ) -> None:
        self._posteriors, self._shapes = posteriors, shapes
        self.scores = scores
        self.points = points

    def expect(self, functions: Floats) -> Array:
        """The posterior means of functions of ability: (…, points) gives (…, examinees)."""
        rows = functions.reshape(-1, len(self.points)).astype(np.float32)
        means = (self._on_shapes(rows) @ self._posteriors.T).astype(np.float64)
        return means.reshape(*functions.shape[:-1], -1)

    def log_likelihoods(self, curves: Floats) -> Array:
        """The log-likelihood of many sets of curves at once, given as (scores, sets, points)."""
        total, curves = np.zeros(curves.shape[1]), self._on_shapes(curves)
        for score, posteriors in self._by_score.items():
            for start in range(0, len(posteriors), _BLOCK):
                chances = curves[score] @ posteriors[start : start + _BLOCK].T
                np.maximum(chances, _ROUNDING, out=chances)
                total += np.log(chances, out=chances).sum(axis=1)
        return total

    def chances(self, model: ResponseModel, parameters: Array) -> tuple[Array, Array]:
        """Each examinee's chance of each score, and its gradient in the free parameters."""
        curves = model.curves(parameters, self.points)
        gradients = curves * model.log_curve_gradients(parameters, self.points)[model.free]
        # The small term keeps single precision clear of zero and of subnormal numbers.
        means = self.expect(np.concatenate([curves[None], gradients]) + _ROUNDING / 10)
        if self._shapes is not None:  # their rounding can take a tiny chance below zero
            np.maximum(means[0], _ROUNDING, out=means[0])
        return means[0], means[1:]

    def expand(self, model: ResponseModel, parameters: Array) -> Expansion:
        """The log-likelihood at these parameters, with its gradient and information."""
        chances, gradients = self.chances(model, parameters)
        flat = gradients.reshape(len(gradients), -1)
        relative = flat / chances.ravel()
        return Expansion(
            float(np.log(chances.take(self._earned)).sum()),
            relative.take(self._earned, axis=1).sum(axis=1),
            relative @ flat.T,
        )

    def mode(
        self, model: ResponseModel, start: Array, log_prior: Callable[[Array], Expansion]
    ) -> Maximum:
        """The maximum of the likelihood times a prior."""

        def expand(parameters: Array) -> Expansion:
            prior = log_prior(parameters)
            return self.expand(model, parameters).plus(prior) if np.isfinite(prior.value) else prior

        return maximise(expand, start, model.free, self._noise)

    def likeliest(self, model: ResponseModel, start: Array) -> Maximum:
        """The maximum of the likelihood, with a prior only on c and on unearned scores."""
        phantoms = phantom_responses(np.bincount(self.scores, minlength=model.max_score + 1))
        counts = np.outer(phantoms, self._mean_posterior()) if phantoms.any() else None

        def expand(parameters: Array) -> Expansion:
            total = self.expand(model, parameters)
            if model.fixed_c is None:
                total = total.plus(beta_prior_on_c(model, parameters))
            if counts is not None:
                value, *rest = expand_counts(model, parameters, counts, self.points)
                total = total.plus(Expansion(float(value), *rest))
            return total

        return maximise(expand, start, model.free, self._noise)

    def _on_shapes(self, functions: Floats) -> Floats:
        return functions if self._shapes is None else functions @ self._shapes.T

    def _mean_posterior(self) -> Singles:
        mean: Singles = self._posteriors.mean(axis=0)
        return mean if self._shapes is None else np.maximum(mean @ self._shapes, 0)

    @cached_property
    def _earned(self) -> Indices:
        """Where each examinee's own score is in a flattened array of scores by examinees."""
        return self.scores * len(self.scores) + np.arange(len(self.scores))

    @property
    def _noise(self) -> float:
        """How far single precision may put the log-likelihood off."""
        return 4 * _ROUNDING * len(self.scores)

    @cached_property
    def _by_score(self) -> dict[int, Singles]:
        earned = np.flatnonzero(np.bincount(self.scores)).tolist()
        return {
            score: self._posteriors.take(np.flatnonzero(self.scores == score), axis=0)
            for score in earned
        }
