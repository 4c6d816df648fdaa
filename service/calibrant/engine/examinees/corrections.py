"""Corrections of past responses. Each item touched is estimated and checked afresh."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from calibrant.engine.estimation.refit import check, refit
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.corrections import Corrected, Erased
from calibrant.engine.facts.examinees import Released, Stopped
from calibrant.engine.facts.pool import EstimateDropped, RapidGuessesDefined
from calibrant.engine.items.item import OPEN, PoolItem
from calibrant.engine.items.status import keep_counts
from calibrant.engine.state import State


def rescore(state: State, item: PoolItem, scores: Mapping[int, int | None]) -> int:
    """Set counted scores by arrival number (None leaves one out). Returns how many changed."""
    changes = {
        examinee: scores[examinee]
        for examinee, _, score, _ in state.sample(item).observations
        if scores.get(examinee, score) != score
    }
    if changes:
        state.record(Corrected(item.id, changes))
        keep_counts(state, item)
        reestimate(state, item, only_fewer=all(score is None for score in changes.values()))
    return len(changes)


def void(state: State, examinees: Sequence[Examinee]) -> int:
    """Stop counting these examinees' responses, past and future."""
    for examinee in examinees:
        for item_id in list(examinee.pending):
            state.record(Released(examinee.number, item_id, "recalled"))
        if examinee.stopped != "voided":
            state.record(Stopped(examinee.number, "voided"))
    return _leave_out(state, ((e.number, item_id) for e in examinees for item_id in e.answers))


def erase(state: State, examinees: Sequence[Examinee]) -> int:
    changed = void(state, examinees)
    for examinee in examinees:
        state.record(Erased(examinee.number))
    for item_id in dict.fromkeys(item_id for examinee in examinees for item_id in examinee.given):
        keep_counts(state, state.items[item_id])
    return changed


def leave_out_rapid_guesses(state: State, seconds: float, past: Iterable[tuple[int, str]]) -> int:
    """Set the limit for answers to come. `past` holds the (examinee, item) pairs under it."""
    if seconds != state.settings.min_response_seconds:
        state.record(RapidGuessesDefined(seconds))
    return _leave_out(state, past)


def reestimate(state: State, item: PoolItem, only_fewer: bool = False) -> None:
    """Start from nothing, since the last estimate and its flags rest on data that changed."""
    fitted = item.fitted_at > 0
    if fitted:
        state.record(EstimateDropped(item.id))
    if item.responses and (fitted or item.status == "retired"):
        refit(state, item)
    if only_fewer and item.status in OPEN and item.responses:
        # A fresh, final look at every void would raise false alarms, and undo an admin's resume.
        check(state, item, item.findings, final=False)
    else:
        check(state, item, (), final=True)


def _leave_out(state: State, responses: Iterable[tuple[int, str]]) -> int:
    by_item: dict[str, dict[int, None]] = defaultdict(dict)
    for examinee, item_id in responses:
        by_item[item_id][examinee] = None
    return sum(rescore(state, state.items[item_id], out) for item_id, out in by_item.items())
