"""Response and information functions of the logistic models.

P = c + (1 − c) / (1 + exp(−D·a·(θ − b))), with D given as `scale`. All arguments broadcast.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

Array = NDArray[np.float64]
Values = Array | float


def probability(theta: Values, a: Values, b: Values, c: Values, scale: float) -> Array:
    return np.asarray(c + (1 - c) * expit(scale * a * (theta - b)))


def log_probabilities(
    theta: Values, a: Values, b: Values, c: Values, scale: float
) -> tuple[Array, Array]:
    """The logs of P(wrong) and P(right), exact far into the tails."""
    logit = np.asarray(scale * a * (theta - b))
    with np.errstate(divide="ignore"):
        log_c = np.log(c)
    log_rest = np.log1p(-c)
    return log_rest + log_expit(-logit), np.logaddexp(log_c, log_rest + log_expit(logit))


def information(theta: Values, a: Values, b: Values, c: Values, scale: float) -> Array:
    """Fisher information about θ."""
    logit = np.asarray(scale * a * (theta - b))
    known = expit(logit)
    right = np.maximum(c + (1 - c) * known, np.finfo(np.float64).tiny)
    return np.asarray((scale * a) ** 2 * (1 - c) * known * expit(-logit) * (known / right))
