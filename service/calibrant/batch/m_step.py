"""The items of one model, on the grid: the M-step of `mem`, and the derivatives of its curves."""

import numpy as np

from calibrant.irt.arrays import Array, Indices, derivatives
from calibrant.irt.grid import GRID
from calibrant.irt.models import ResponseModel
from calibrant.irt.optimize import safe_share
from calibrant.irt.penalties import beta_prior_on_c, expand_counts

_LONGEST_STEP = 1.0
_RIDGE = 1e-4
_ROUNDING = 1e-9


class AlikeItems:
    """Items that share a model, and where they lie among all the items' codes and parameters.

    Parameters have a column for each item. Counts are by score, item and point.
    """

    def __init__(self, model: ResponseModel, start: Array, codes: Indices, places: Indices) -> None:
        self.model = model
        self.start = start
        self.codes = codes  # by score and item
        self.places = places  # by free parameter and item

    def parameters(self, vector: Array) -> Array:
        """Pick these items' parameters out of the vector of all items' free parameters."""
        parameters = self.start.copy()
        parameters[self.model.free] = vector[self.places]
        return parameters

    def log_prior(self, parameters: Array) -> tuple[Array, Array, Array]:
        """Each item's value, gradient and information."""
        free, items = self.places.shape
        if self.model.fixed_c is not None:
            return np.zeros(items), np.zeros((items, free)), np.zeros((items, free, free))
        priors = [beta_prior_on_c(self.model, column) for column in parameters.T]
        value, gradient, information = map(np.array, zip(*priors, strict=True))
        return value, gradient, information

    def improved(self, parameters: Array, counts: Array) -> tuple[Array, float]:
        """The free parameters after a guarded scoring step, and its squared length in SEs."""
        model = self.model
        parts = expand_counts(model, parameters, counts, GRID), self.log_prior(parameters)
        value, gradient, information = (data + prior for data, prior in zip(*parts, strict=True))
        information += _RIDGE * np.eye(gradient.shape[1])
        step = np.linalg.solve(information, gradient[..., None])[..., 0].T
        step /= np.maximum(np.abs(step).max(axis=0) / _LONGEST_STEP, 1)

        def value_at(shares: Array) -> Array:
            moved = parameters.copy()
            moved[model.free] += shares * step
            fit = np.einsum("xjq,xjq->j", counts, model.log_curves(moved, GRID))
            return np.asarray(fit + self.log_prior(moved)[0])

        step *= safe_share(value_at, value - _ROUNDING)
        return parameters[model.free] + step, float((step * gradient.T).sum())

    def gradients(self, parameters: Array) -> Array:
        """The gradient of each log-probability, by free parameter, score, item and point."""
        return self.model.log_curve_gradients(parameters, GRID)[self.model.free]

    def curvature(self, parameters: Array, counts: Array) -> Array:
        """Each item's sum of ∂²p / p over its counts, plus the Hessian of its log-prior."""

        def total_gradients(shifts: Array) -> Array:
            shifted = (self.gradients(parameters + shift[:, None]) for shift in shifts.T)
            return np.stack([np.einsum("pxjq,xjq->jp", each, counts) for each in shifted], axis=-1)

        # ∂²p / p is the Hessian of log p plus the square of its gradient.
        hessian = derivatives(
            total_gradients, np.zeros(len(parameters)), self.model.free_directions
        )
        gradients = self.gradients(parameters)
        squares = np.einsum("pxjq,rxjq->jpr", gradients * counts, gradients)
        return np.asarray(hessian + squares - self.log_prior(parameters)[2])
