"""The verdicts of a running calibration's items."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import starmap
from operator import attrgetter

from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.review.verdict import Case, Review, review
from calibrant.engine.settings import Settings
from calibrant.engine.state import State

_FIELDS = attrgetter(*(each.name for each in fields(PoolItem)))


class ItemCopies:
    """A quick copy of items, from which another thread can work out their verdicts."""

    def __init__(self, state: State, items: Iterable[PoolItem]) -> None:
        self._settings = state.settings
        self._copies = list(map(_FIELDS, items))

    def __len__(self) -> int:
        return len(self._copies)

    def judged(self) -> Iterator[tuple[PoolItem, Review]]:
        for item in starmap(PoolItem, self._copies):
            item.sample = None  # which exams go on adding to
            yield item, review(case_of(item, self._settings), self._settings.criteria)


def review_of(item: PoolItem, state: State) -> Review:
    return review(case_of(item, state.settings), state.settings.criteria)


def case_of(item: PoolItem, settings: Settings) -> Case:
    is_stopped, measures = item.early_stop == "stopped", item.measures
    # An item that was closed by its precision, or by an admin, need not have N.
    wanted = item.target if is_stopped or item.status.is_open else 0
    needed = max(wanted, settings.fewest_to_pass(item.target))
    return Case(
        responses=item.responses,
        awaited=max(needed - item.responses, 0),
        estimate=item.estimate,
        has_prior=ESTIMATORS[settings.estimator].has_prior,
        measures=measures if measures and measures.responses == item.responses else None,
        findings=item.all_findings,
        dif=item.dif,
        stopped_early=is_stopped,
        withdrawn=item.status is Status.WITHDRAWN,
    )
