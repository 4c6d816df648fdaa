"""What a batch estimator makes of each item, and the steps that the joint ones share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.cohort import Cohort, Entries
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.mml import NO_MAXIMUM
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import MAX_SCORE
from calibrant.irt.optimize import LARGEST_VARIANCE

Tick = Callable[[], None]

_RIDGE = 1e-8


class Outcome(NamedTuple):
    responses: int
    estimate: Estimate | None = None
    failure: str | None = None


class Fitted(NamedTuple):
    """From an estimator that fits all items together."""

    outcomes: list[Outcome]
    notes: tuple[str, ...] = ()  # what it had to assume


def score_counts(entries: Entries, items: int) -> Indices:
    """How many earned each score (columns) on each item."""
    codes = entries.item * np.int32(MAX_SCORE + 1) + entries.score
    return np.bincount(codes, minlength=items * (MAX_SCORE + 1)).reshape(items, -1)


def failing(found: list[Outcome], which: NDArray[np.bool_], reason: str) -> list[Outcome]:
    """With the reason why some items were kept out of the fit."""
    pairs = zip(found, which, strict=True)
    return [each._replace(failure=reason) if is_out else each for each, is_out in pairs]


def varied(entries: Entries, items: int) -> NDArray[np.bool_]:
    """Which items have more than one score among their answers."""
    return np.asarray(np.count_nonzero(score_counts(entries, items), axis=1) > 1)


def without_extremes(cohort: Cohort, pretest: Entries) -> tuple[Entries, Entries]:
    """Operational and pretest responses, less the examinees and items with only one kind of score.

    Their parameters are infinite. Leaving some out can make others extreme. The pretest items must
    be scored 0 or 1.
    """
    operational = cohort.operational
    highest = cohort.bank.curves.max_scores[operational.item]
    possible = np.bincount(operational.examinee, highest, cohort.size)
    earned = np.bincount(operational.examinee, operational.score, cohort.size)
    # Each pass but the last drops an examinee or an item.
    for _ in range(cohort.size + len(cohort.items)):
        further = np.bincount(pretest.examinee, minlength=cohort.size)
        total = earned + np.bincount(pretest.examinee, pretest.score, cohort.size)
        mixed = (total > 0) & (total < possible + further) & (further > 0)
        kept = mixed[pretest.examinee] & varied(pretest, len(cohort.items))[pretest.item]
        if kept.all():
            break
        pretest = pretest.where(kept)
    return operational.where(mixed[operational.examinee]), pretest


def places_of(cohort: Cohort) -> list[slice]:
    """Where each item's free parameters lie, in one vector of them all."""
    ends = np.cumsum([model.free_directions.shape[1] for model in cohort.models]).tolist()
    return list(map(slice, [0, *ends], ends))


def outcomes(
    cohort: Cohort, used: Entries, parameters: Sequence[Array], information: Array
) -> list[Outcome]:
    """From each item's parameters, and the information of all the free ones together.

    Any parameters after the items' are nuisance.
    """
    items = len(cohort.items)
    counts = np.bincount(used.item, minlength=items).tolist()
    given = np.bincount(cohort.pretest.item, minlength=items).tolist()
    mixed = varied(cohort.pretest, items)
    blocks = _covariances(information, places_of(cohort))
    found = []
    for k, (model, own, block) in enumerate(zip(cohort.models, parameters, blocks, strict=True)):
        if counts[k] and block is not None:
            free = model.free_directions
            covariance = model.values_covariance(own, free @ block @ free.T)
            estimate = Estimate.of(model, counts[k], model.to_values(own), covariance)
            found.append(Outcome(counts[k], estimate))
        else:
            alike = "Every answer is the same, so the difficulty has no estimate."
            found.append(Outcome(given[k], failure=NO_MAXIMUM if mixed[k] else alike))
    return found


def _covariances(information: Array, places: list[slice]) -> list[Array | None]:
    """Each item's block of the inverse information, or None where the likelihood is a plateau."""
    kept = np.ones(len(information), np.bool_)
    for own in places:
        kept[own] = np.linalg.eigvalsh(information[own, own])[0] > 1 / LARGEST_VARIANCE
    inverse = np.linalg.inv(information * np.outer(kept, kept) + _RIDGE * np.eye(len(kept)))
    blocks = [np.asarray(inverse[own, own], np.float64) for own in places]
    spreads = map(np.linalg.eigvalsh, blocks)
    return [
        block if 0 < spread[0] <= spread[-1] <= LARGEST_VARIANCE else None
        for block, spread in zip(blocks, spreads, strict=True)
    ]
