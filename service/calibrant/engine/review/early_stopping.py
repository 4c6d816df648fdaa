"""Retiring an item that clearly can't pass, and bringing it back once it may."""

from collections.abc import Iterable

from calibrant.engine.facts.review import EarlyStopChanged
from calibrant.engine.items import sets
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import enter, set_status
from calibrant.engine.review.cases import case_of, review_of
from calibrant.engine.review.criteria import Criteria
from calibrant.engine.review.measures import measure
from calibrant.engine.review.verdict import FEWEST_TO_FAIL, Case, review
from calibrant.engine.state import State
from calibrant.errors import Invalid

# An item whose key may be wrong is not stopped before this many responses, which name the right key
# in nine cases of ten. If another option clearly rises and the key doesn't, it gets twice as many.
_ENOUGH_TO_FIND_A_KEY = 150
_FALLING_Z, _DOUBT_Z, _CLEAR_Z = -1.0, 1.3, 3.0  # for an option's rise with ability
# Criteria that need `measure`, since an estimate doesn't give these.
_ONLY_MEASURED = ("p_value", "point_biserial")


def stop_if_hopeless(state: State, item: PoolItem, may_measure: bool = True) -> bool:
    """Call after a refit. Returns whether the item was retired."""
    criteria = state.settings.criteria
    if criteria is None or not criteria.stop_early:
        return False
    if item.early_stop != "allowed" or not item.status.is_wanted or item.mark:
        return False
    case = case_of(item, state.settings)
    if may_measure and _is_worth_measuring(case, item, criteria):
        case = case._replace(measures=measure(state.responses_to(item)))
    verdict, reasons, *_ = review(case, criteria)
    if verdict != "fail" or _awaits_its_key(case):
        return False
    state.record(EarlyStopChanged(item.id, "stopped", tuple(reasons)))
    set_status(state, item, Status.RETIRED)
    return True


def bring_back_hopeful(state: State, items: Iterable[PoolItem]) -> None:
    """Put stopped items that no longer fail back in the field. Call it after a check."""
    criteria = state.settings.criteria
    stops = criteria is not None and criteria.stop_early
    for item in items:
        if item.early_stop != "stopped" or item.status is not Status.RETIRED or item.mark:
            continue
        if item.responses >= item.target:
            state.record(EarlyStopChanged(item.id, "allowed"))
        elif not (stops and review_of(item, state).verdict == "fail") and _can_enter(state, item):
            state.record(EarlyStopChanged(item.id, "allowed"))
            enter(state, [item])


def to_judge_again(state: State) -> list[PoolItem]:
    """The items that new criteria may stop or bring back, and those that were never measured."""
    criteria = state.settings.criteria

    def is_due(item: PoolItem) -> bool:
        if criteria is None or item.early_stop == "stopped":
            return item.early_stop == "stopped"
        if item.status.is_open:
            return criteria.stop_early and item.responses >= FEWEST_TO_FAIL
        return item.responses > 0 and item.measures is None

    return list(filter(is_due, state.items.values()))


def waive(state: State, items: Iterable[PoolItem]) -> None:
    """Exempt items from early stopping, since an admin has decided on their responses."""
    for item in items:
        if item.early_stop != "waived":
            state.record(EarlyStopChanged(item.id, "waived"))


def _is_worth_measuring(case: Case, item: PoolItem, criteria: Criteria) -> bool:
    """Measuring takes a fit, so skip it where the estimate alone meets the criteria."""
    for limit in criteria.limits:
        if limit.quantity in _ONLY_MEASURED:
            return True
        if limit.quantity == "a" and item.model.fixed_a is not None:
            return True
    return review(case._replace(awaited=0), criteria).verdict == "fail"


def _awaits_its_key(case: Case) -> bool:
    """Whether to keep a failing item, because more responses may yet name its true key."""
    flagged = next((each for each in case.findings if each.flag == "miskeyed"), None)
    if case.measures is None or (flagged and flagged.key):
        return False
    slope, rival_z = case.measures.by_name.get("a"), case.measures.rival_z
    key_z = slope.value / slope.se if slope and slope.se else 0.0
    if case.responses < _ENOUGH_TO_FIND_A_KEY:
        return rival_z > _DOUBT_Z or (key_z < _FALLING_Z and not flagged)
    return case.responses < 2 * _ENOUGH_TO_FIND_A_KEY and key_z < _DOUBT_Z and rival_z > _CLEAR_Z


def _can_enter(state: State, item: PoolItem) -> bool:
    try:
        sets.refuse_ungivable(state, [item.definition])
    except Invalid:
        return False  # its set has changed meanwhile
    return not item.needs_decision
