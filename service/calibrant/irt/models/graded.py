"""The graded response model (Samejima, 1969).

P(X ≥ h) = 1 / (1 + exp(−D·a·(θ − t_h))), so the logits must fall from each step to the next.
"""

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.models.base import Floats, Guessing, ResponseModel, contrasts
from calibrant.irt.special import expit, log_expit

_NARROWEST = 1e-100  # in logits, for steps that rounding has made one


class Graded(ResponseModel):
    curve = "graded"
    ordered = True
    usual_log_slope = (0.5, 0.4)  # each step is a 2PL curve, and rating scales have steep ones
    usual_spread = (0.7, 0.4)
    usual_unevenness = (0.0, 0.4)

    def log_probabilities(self, logits: Array, c: Guessing = 0.0) -> Array:
        # σ(u) − σ(v) = σ(u) · σ(−v) · (1 − exp(v − u)), in which nothing cancels.
        logs = np.zeros((len(logits) + 1, *logits.shape[1:]))
        logs[1:] += log_expit(logits)
        logs[:-1] += log_expit(-logits)
        logs[1:-1] += np.log(-np.expm1(-_gaps(logits)))
        return logs

    def log_gradients(self, logits: Array, c: Guessing = 0.0) -> Array:
        gradients = np.zeros((len(logits) + 1, len(logits) + 1, *logits.shape[1:]))
        steps, gaps = np.arange(len(logits)), _gaps(logits)
        gradients[steps, steps + 1], gradients[steps, steps] = expit(-logits), -expit(logits)
        narrowness = np.exp(-gaps) / -np.expm1(-gaps)
        gradients[steps[:-1], steps[1:]] += narrowness
        gradients[steps[1:], steps[1:]] -= narrowness
        return gradients

    def logits_for(self, shares: Array) -> Array:
        below = shares.cumsum(axis=0)[:-1]
        return np.asarray(np.log((1 - below) / below))

    def probabilities(self, logits: Floats, c: Guessing = 0.0) -> Floats:
        # By tanh, which in single precision is several times quicker than expit.
        halves = np.full((len(logits) + 2, *logits.shape[1:]), 0.5, logits.dtype)
        halves[1:-1], halves[-1] = np.tanh(logits / 2) / 2, -0.5
        return halves[:-1] - halves[1:]

    def shape(self, slope: Array, intercepts: Array) -> Array:
        """The shape is in the logs of the gaps between thresholds, so any shape is in order.

        The gaps are on the θ scale, where steep and flat items have much the same ones.
        """
        return np.asarray(
            np.linalg.solve(self._patterns(), np.log(_gaps(intercepts) / slope * self._gap_count))
        )

    def intercept_offsets(self, slope: Array, shape: Array) -> Array:
        gaps = slope * np.exp(self._patterns() @ shape) / self._gap_count
        falls = np.concatenate([np.zeros_like(slope), gaps]).cumsum(axis=0)
        return np.asarray(falls.mean(axis=0) - falls)

    @property
    def _gap_count(self) -> int:
        return self.max_score - 1

    def _patterns(self) -> Array:
        """How each shape coordinate moves the log gaps. The first widens them all alike."""
        if not self._gap_count:
            return np.empty((0, 0))
        return np.column_stack([np.ones(self._gap_count), contrasts(self._gap_count)])


def _gaps(logits: Array) -> Array:
    """The fall from each logit to the next. NaN where steps cross, which turns a search back."""
    gaps = logits[:-1] - logits[1:]
    return np.where(gaps < 0, np.nan, np.maximum(gaps, _NARROWEST))
