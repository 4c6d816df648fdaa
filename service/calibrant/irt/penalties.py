"""The two weak priors that maximum likelihood needs, to stay finite on real items."""

import numpy as np

from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import ResponseModel
from calibrant.irt.optimize import Expansion
from calibrant.irt.special import expit, log_expit

_ALPHA, _BETA = 5.0, 17.0  # the usual prior on guessing, with its mode at 0.2
_PHANTOM = 0.5


def beta_prior_on_c(model: ResponseModel, parameters: Array) -> Expansion:
    """The log of the Beta prior, for a model that estimates c as its last parameter."""
    logit_c, last = parameters[-1], model.free_directions[-1]
    c, count = expit(logit_c), _ALPHA + _BETA - 2
    return Expansion(
        float((_ALPHA - 1) * log_expit(logit_c) + (_BETA - 1) * log_expit(-logit_c)),
        last * (_ALPHA - 1 - count * c),
        np.diag(last * count * c * (1 - c)),
    )


def phantom_responses(counts: Indices) -> Array:
    """Half a response, from an examinee of unknown ability, for each score that no one has earned.

    Without it that score's threshold would be infinite, and take the item's others with it. An
    item with only one score earned gets none, since nothing could be learned of it.
    """
    earned = np.count_nonzero(counts, axis=-1, keepdims=True)
    return np.asarray(_PHANTOM * ((counts == 0) & (earned > 1)))


def expand_counts(
    model: ResponseModel, parameters: Array, counts: Array, points: Array
) -> tuple[Array, Array, Array]:
    """The value, gradient and information of `counts` (scores, …, points) at known abilities."""
    logs = model.log_curves(parameters, points)
    gradients = model.log_curve_gradients(parameters, points)[model.free]
    expected = np.exp(logs) * counts.sum(axis=0)
    return (
        np.einsum("x...q,x...q->...", counts, logs),
        np.einsum("px...q,x...q->...p", gradients, counts),
        np.einsum("px...q,rx...q->...pr", gradients * expected, gradients),
    )
