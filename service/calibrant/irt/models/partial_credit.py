"""The partial credit model (Masters, 1982) and its generalisation with a slope (Muraki, 1992).

P(x) ∝ exp Σ D·a·(θ − t_h), summed over the steps h up to x. At the threshold t_h, the scores
h − 1 and h are equally likely. The thresholds need not be in order.
"""

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.models.base import Floats, Guessing, ResponseModel

_LEAST_LOG = -40  # keeps single precision clear of subnormal numbers, which are slow


class PartialCredit(ResponseModel):
    curve = "partial_credit"

    def log_probabilities(self, logits: Array, c: Guessing = 0.0) -> Array:
        sums = _sums(logits)
        return np.asarray(sums - np.log(np.exp(sums).sum(axis=0)))

    def log_gradients(self, logits: Array, c: Guessing = 0.0) -> Array:
        chances = np.exp(self.log_probabilities(logits))
        # Whether a score takes the step, less the chance of taking it. Each side is summed from
        # its own chances, which keeps it exact in the tails.
        below, above = chances.cumsum(axis=0)[:-1], chances[::-1].cumsum(axis=0)[-2::-1]
        gradients = np.zeros((len(chances), *chances.shape))
        for step in range(self.max_score):
            gradients[step, : step + 1], gradients[step, step + 1 :] = -above[step], below[step]
        return gradients

    def logits_for(self, shares: Array) -> Array:
        return np.diff(np.log(shares), axis=0)

    def probabilities(self, logits: Floats, c: Guessing = 0.0) -> Floats:
        weights: Floats = np.exp(np.maximum(_sums(logits), _LEAST_LOG))
        weights /= weights.sum(axis=0)
        return weights


def _sums(logits: Floats) -> Floats:
    """For each score, the sum of the logits of the steps that it takes, less the largest sum."""
    sums = np.zeros((len(logits) + 1, *logits.shape[1:]), logits.dtype)
    for step, logit in enumerate(logits):  # quicker than cumsum along the first axis
        sums[step + 1] = sums[step] + logit
    sums -= sums.max(axis=0)
    return sums
