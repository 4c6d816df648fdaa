"""What a batch estimator makes of each item, and the steps that the joint ones share."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from calibrant.batch.cohort import Cohort, Entries
from calibrant.engine.estimation.estimate import Estimate
from calibrant.irt.response import Array

Tick = Callable[[], None]

NO_MAXIMUM = "The likelihood has no finite maximum: more responses are needed."
_LARGEST_VARIANCE = 1e4  # of a slope or intercept: past this, the likelihood is a plateau
_RIDGE = 1e-8


class Outcome(NamedTuple):
    responses: int
    estimate: Estimate | None = None
    failure: str | None = None


def varied(entries: Entries, items: int) -> NDArray[np.bool_]:
    """Which items have both right and wrong answers."""
    right = np.bincount(entries.item, entries.score, items)
    return (right > 0) & (right < np.bincount(entries.item, minlength=items))


def without_extremes(cohort: Cohort, pretest: Entries) -> tuple[Entries, Entries]:
    """Operational and pretest responses, less the examinees and items with only one kind of score.

    Their parameters are infinite. Leaving some out can make others extreme.
    """
    operational = cohort.operational
    taken = cohort.lengths
    right = np.bincount(operational.examinee, operational.score, cohort.size)
    while True:
        further = np.bincount(pretest.examinee, minlength=cohort.size)
        total = right + np.bincount(pretest.examinee, pretest.score, cohort.size)
        mixed = (total > 0) & (total < taken + further) & (further > 0)
        kept = mixed[pretest.examinee] & varied(pretest, len(cohort.items))[pretest.item]
        if kept.all():
            return operational.where(mixed[operational.examinee]), pretest
        pretest = pretest.where(kept)


def covariances(information: Array, items: int, size: int) -> Array:
    """Each item's block of the inverse information, or NaN where the likelihood is a plateau.

    An item has `size` parameters in a row. Any parameters after the items' are nuisance.
    """
    own = np.arange(items * size).reshape(items, size)
    block = own[:, :, None], own[:, None, :]
    sound = np.linalg.eigvalsh(information[block])[:, 0] > 1 / _LARGEST_VARIANCE
    kept = np.ones(len(information), np.bool_)
    kept[own[~sound]] = False
    inverse = np.linalg.inv(information * np.outer(kept, kept) + _RIDGE * np.eye(len(kept)))
    blocks = inverse[block]
    spreads = np.linalg.eigvalsh(blocks)
    blocks[(spreads[:, 0] <= 0) | (spreads[:, -1] > _LARGEST_VARIANCE)] = np.nan
    return np.asarray(blocks)


def outcomes(
    cohort: Cohort, used: Entries, parameters: Array, free: slice, covariance: Array
) -> list[Outcome]:
    """From rows of (slope, intercept, logit c) and the covariances of those that are `free`."""
    items, scale = len(cohort.items), cohort.settings.scale
    slope, intercept, logit_c = parameters.T
    slope = np.copysign(np.maximum(np.abs(slope), 1e-6), slope)
    a, b, c = slope / scale, -intercept / slope, expit(logit_c)
    jacobian = np.zeros((items, 3, 3))
    jacobian[:, 0, 0], jacobian[:, 2, 2] = 1 / scale, c * (1 - c)
    jacobian[:, 1, 0], jacobian[:, 1, 1] = -b / slope, -1 / slope
    errors = np.sqrt(
        np.einsum("jpk,jkl,jpl->jp", jacobian[..., free], covariance, jacobian[..., free])
    )
    counts = np.bincount(used.item, minlength=items).tolist()
    given = np.bincount(cohort.pretest.item, minlength=items).tolist()
    mixed = varied(cohort.pretest, items)
    found = []
    for k, (se_a, se_b, se_c) in enumerate(errors.tolist()):
        if counts[k] and np.isfinite(se_b):
            values = float(a[k]), float(b[k]), float(c[k]), se_a or None, se_b, se_c or None
            found.append(Outcome(counts[k], Estimate(counts[k], *values)))
        else:
            alike = "Every answer is the same, so the difficulty has no estimate."
            found.append(Outcome(given[k], failure=NO_MAXIMUM if mixed[k] else alike))
    return found
