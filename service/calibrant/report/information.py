"""What new items add to the bank's information about ability."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibrant.engine.items.bank import curves_of
from calibrant.engine.items.status import Status
from calibrant.irt.arrays import Array
from calibrant.irt.curves import Curves
from calibrant.report.description import DescribedItem, Description


class Part(NamedTuple):
    items: int
    information: Array  # their sum, at each ability


class BankInformation(NamedTuple):
    before: Part  # the bank without the approved items
    approved: Part
    candidates: Part

    @classmethod
    def of(cls, description: Description, theta: Array) -> "BankInformation":
        approved = {item.id for item in description.items if item.status is Status.APPROVED}
        bank, scale = [each.item for each in description.bank], description.settings.scale
        in_bank = {item.id for item in bank}
        judged = description.settings.criteria is not None
        candidates = [i for i in description.items if i.id not in in_bank and _is_ready(i, judged)]
        rows = (
            _information(curves_of([i for i in bank if i.id not in approved], scale), theta),
            _information(curves_of([i for i in bank if i.id in approved], scale), theta),
            of_items(candidates, theta),
        )
        return cls(*(Part(len(each), each.sum(axis=0)) for each in rows))


def of_items(items: Sequence[DescribedItem], theta: Array) -> Array:
    """A row for each of these items that has an estimate."""
    models = [item.model for item in items if item.estimate]
    values = [item.estimate.values for item in items if item.estimate]
    return _information(Curves(models, values), theta)


def _information(curves: Curves, theta: Array) -> Array:
    if not len(curves):
        return np.empty((0, len(theta)))
    # An ability at a time, which bounds the memory for a large bank.
    return np.transpose([curves.information(each, np.arange(len(curves))) for each in theta])


def _is_ready(item: DescribedItem, judged: bool) -> bool:
    """Whether it is finished, and nothing stands in the way of approving it."""
    finished = item.status in (None, Status.RETIRED) and not item.is_provisional
    sound = item.review.verdict == "pass" if judged else not item.findings
    return finished and sound and item.estimate is not None
