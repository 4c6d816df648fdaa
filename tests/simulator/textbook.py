"""Response curves as textbooks write them, to hold the simulator against."""

import numpy as np
from scipy.special import expit, softmax


def probability(theta, a, b, c, scale):
    return c + (1 - c) * expit(scale * a * (theta - b))


def information(theta, a, b, c, scale):
    right = probability(theta, a, b, c, scale)
    return (scale * a * (right - c) / (1 - c)) ** 2 * (1 - right) / right


def chances(thetas, item, scale=1.0):
    """Of each score of an operational item (columns), at each ability."""
    logits = scale * item.a * (np.asarray(thetas)[:, None] - item.steps)
    if item.model in ("gpcm", "pcm"):
        return softmax(np.pad(logits, [(0, 0), (1, 0)]).cumsum(axis=1), axis=1)
    at_least = item.c + (1 - item.c) * expit(logits)
    return -np.diff(at_least, prepend=1, append=0)
