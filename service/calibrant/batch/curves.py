"""Many items' curves on the grid at once: the M-step of `mem`, and its derivatives."""

from functools import cached_property

import numpy as np
from scipy.special import expit

from calibrant.irt.grid import GRID
from calibrant.irt.marginal import beta_prior_on_c
from calibrant.irt.response import Array

_DESIGN = np.stack([GRID, np.ones_like(GRID)])  # the logit's gradient in slope and intercept
_LONGEST_STEP = 1.0
_HALVINGS = 8


class Curves:
    """`parameters` has a row (slope, intercept, logit c) for each item.

    Tables are by item, score (wrong, right) and point, as are the expected counts.
    """

    def __init__(self, parameters: Array, free: slice) -> None:
        self.parameters, self.free = parameters, free
        logit_c = parameters[:, 2:]
        logits = np.clip(parameters[:, :2] @ _DESIGN, -30, 30)
        self.c, self.known = expit(logit_c), expit(logits)
        self.wrong = (1 - self.c) * expit(-logits)
        self.right = self.c + (1 - self.c) * self.known
        self.logs = np.log(np.stack([self.wrong, self.right], axis=1))
        self.log_prior = np.zeros(len(parameters))
        self._prior_gradient = np.zeros((len(parameters), 3))
        self._prior_information = np.zeros((len(parameters), 3, 3))
        if free.stop == 3:
            for k, row in enumerate(parameters):
                prior = beta_prior_on_c(row)
                self.log_prior[k], self._prior_gradient[k], self._prior_information[k] = prior

    @cached_property
    def scores(self) -> Array:
        """The gradient of each log-probability, by item, score, free parameter and point."""
        rise = self.wrong * self.known
        gradient = np.stack([rise * GRID, rise, self.c * self.wrong], axis=1)[:, self.free]
        return np.stack([-gradient / self.wrong[:, None], gradient / self.right[:, None]], axis=1)

    def improved(self, counts: Array) -> tuple[Array, float]:
        """The parameters after a guarded scoring step, and the step's squared length in SEs."""
        free, (if_wrong, if_right) = self.free, self.scores.swapaxes(0, 1)
        gradient = np.einsum("jupq,juq->jp", self.scores, counts) + self._prior_gradient[:, free]
        information = -(if_wrong * counts.sum(axis=1)[:, None]) @ if_right.swapaxes(1, 2)
        information += self._prior_information[:, free, free] + 1e-4 * np.eye(gradient.shape[1])
        step = np.linalg.solve(information, gradient[..., None])[..., 0]
        step /= np.maximum(np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
        before, parameters = self._value(counts), self.parameters.copy()
        for _ in range(_HALVINGS):
            parameters[:, free] = self.parameters[:, free] + step
            worse = Curves(parameters, free)._value(counts) < before - 1e-9
            if not worse.any():
                break
            step[worse] /= 2
        return parameters, float((step * gradient).sum())

    def curvature(self, counts: Array) -> Array:
        """Each item's sum of ∂²p / p over its counts, plus the Hessian of its log-prior."""
        residual = counts[:, 1] / self.right - counts[:, 0] / self.wrong
        rise = residual * self.wrong * self.known
        second = np.empty((len(counts), 3, 3))
        second[:, :2, :2] = ((rise * (1 - 2 * self.known))[:, None] * _DESIGN) @ _DESIGN.T
        second[:, 2, :2] = second[:, :2, 2] = -self.c * (rise @ _DESIGN.T)
        second[:, 2, 2] = (self.c * (1 - 2 * self.c) * self.wrong * residual).sum(axis=1)
        return (second - self._prior_information)[:, self.free, self.free]

    def _value(self, counts: Array) -> Array:
        return np.asarray(np.einsum("juq,juq->j", counts, self.logs) + self.log_prior)
