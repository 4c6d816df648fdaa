"""The verdicts of a running calibration's items."""

from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.review.verdict import Case, Review, review
from calibrant.engine.state import State


def review_of(item: PoolItem, state: State) -> Review:
    return review(case_of(item, state), state.settings.criteria)


def case_of(item: PoolItem, state: State) -> Case:
    """It shares nothing that changes, so another thread can judge it."""
    is_stopped, measures = item.early_stop == "stopped", item.measures
    # An item that was closed by its precision, or by an admin, need not have N.
    wanted = item.target if is_stopped or item.status.is_open else 0
    needed = max(wanted, state.settings.fewest_to_pass(item.target))
    return Case(
        responses=item.responses,
        awaited=max(needed - item.responses, 0),
        estimate=item.estimate,
        has_prior=state.estimator.has_prior,
        measures=measures if measures and measures.responses == item.responses else None,
        findings=item.all_findings,
        dif=item.dif,
        stopped_early=is_stopped,
        withdrawn=item.status is Status.WITHDRAWN,
    )
