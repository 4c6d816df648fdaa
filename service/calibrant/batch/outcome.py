"""What a batch estimator makes of each item: an estimate, or the reason why there is none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries, varied
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators.mml import NO_MAXIMUM
from calibrant.irt.arrays import Array
from calibrant.irt.optimize import LARGEST_VARIANCE

Tick = Callable[[], None]

_RIDGE = 1e-8


class Outcome(NamedTuple):
    responses: int
    estimate: Estimate | None = None
    failure: str | None = None


class Fitted(NamedTuple):
    """The result of an estimator that fits all items together."""

    outcomes: list[Outcome]
    notes: tuple[str, ...] = ()  # what it had to assume


def failing(found: list[Outcome], which: NDArray[np.bool_], reason: str) -> list[Outcome]:
    """The outcomes, with `reason` as the failure of the items marked in `which`."""
    pairs = zip(found, which, strict=True)
    return [each._replace(failure=reason) if is_out else each for each, is_out in pairs]


def places_of(cohort: Cohort) -> list[slice]:
    """Where each item's free parameters lie, in one vector of them all."""
    ends = np.cumsum([model.free_directions.shape[1] for model in cohort.models]).tolist()
    return list(map(slice, [0, *ends], ends))


def outcomes(
    cohort: Cohort, used: Entries, parameters: Sequence[Array], information: Array
) -> list[Outcome]:
    """Turn a joint fit's parameters and information matrix into an outcome for each item.

    The matrix has the items' free parameters first. Any after them are nuisance parameters.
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
