"""The verdicts of a running calibration's items."""

from calibrant.engine.items.item import PoolItem
from calibrant.engine.review.verdict import Case, Review, review
from calibrant.engine.state import State


def review_of(item: PoolItem, state: State) -> Review:
    return review(case_of(item, state), state.settings.criteria)


def case_of(item: PoolItem, state: State) -> Case:
    awaited = max(item.target - item.responses, 0) if item.status.is_open else 0
    return Case(item.responses, item.estimate, item.all_findings, item.dif, awaited)
