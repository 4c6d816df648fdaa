"""The models' curves, written plainly from their definitions and apart from the product's code."""

import numpy as np
from scipy.special import expit, softmax


def probability(theta, a, b, c=0.0, scale=1.0):
    return c + (1 - c) * expit(scale * a * (theta - b))


def information(theta, a, b, c=0.0, scale=1.0):
    right = probability(theta, a, b, c, scale)
    return (scale * a * (right - c) / (1 - c)) ** 2 * (1 - right) / right


def chances(model, theta, a, thresholds, c=0.0, scale=1.0):
    """Of each score, along the last axis."""
    logits = scale * a * (np.asarray(theta)[..., None] - np.asarray(thresholds))
    ends = np.zeros((*logits.shape[:-1], 1))
    if model in ("gpcm", "pcm"):
        return softmax(np.concatenate([ends, logits], axis=-1).cumsum(axis=-1), axis=-1)
    return -np.diff(np.concatenate([ends + 1, c + (1 - c) * expit(logits), ends], axis=-1))


def chances_of(item, theta, scale=1.0):
    """The same for an operational item."""
    return chances(item.model, theta, item.a, item.steps, item.c, scale)


def draw_scores(rng, chances):
    return (rng.random((*chances.shape[:-1], 1)) > chances.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
