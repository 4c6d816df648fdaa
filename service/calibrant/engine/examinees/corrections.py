"""Corrections of past responses. Each item touched is estimated and checked afresh."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from calibrant.engine.examinees.examinee import Examinee, LeftOut
from calibrant.engine.facts.corrections import Corrected, Erased
from calibrant.engine.facts.examinees import Released, ScoreAwaited, Stopped
from calibrant.engine.facts.pool import KeyMended, RapidGuessesDefined
from calibrant.engine.inputs import score_too_high
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.transitions import record_counts
from calibrant.engine.learning.forgetting import forget
from calibrant.engine.loading import dropping
from calibrant.engine.quality.reversal import still_reversed
from calibrant.engine.refitting.deferred import refit_later
from calibrant.engine.state import State


def rescore(state: State, item: PoolItem, scores: Mapping[int, int]) -> int:
    """Set counted scores, by arrival number. Returns how many changed."""
    if (highest := max(scores.values(), default=0)) > item.model.max_score:
        raise score_too_high(item.id, highest, item.model.max_score)
    return _correct(state, item, scores, None)


def void(state: State, examinees: Sequence[Examinee]) -> int:
    """Stop counting these examinees' responses, past and future, or learning from them."""
    dropping.drop_if_staged(state, examinees)
    forget(state, examinees)
    for examinee in examinees:
        for item_id in list(examinee.assigned):
            state.record(Released(examinee.number, item_id, "recalled"))
        for item_id in [key for key, late in examinee.late.items() if late == "holds_place"]:
            _, seconds, option = examinee.answers[item_id]
            state.record(ScoreAwaited(examinee.number, item_id, seconds, False, option))
            record_counts(state, state.items[item_id])
        if examinee.stopped != "voided":
            state.record(Stopped(examinee.number, "voided"))
    answers = ((each.number, item_id) for each in examinees for item_id in each.answers)
    return _leave_out(state, answers, "voided")


def erase(state: State, examinees: Sequence[Examinee]) -> int:
    changed = void(state, examinees)
    for examinee in examinees:
        state.record(Erased(examinee.number))
    for item_id in dict.fromkeys(item_id for examinee in examinees for item_id in examinee.given):
        record_counts(state, state.items[item_id])
    return changed


def leave_out_rapid_guesses(state: State, seconds: float, past: Iterable[tuple[int, str]]) -> int:
    """Set the limit for answers to come. `past` holds the (examinee, item) pairs under it."""
    if seconds != state.settings.min_response_seconds:
        state.record(RapidGuessesDefined(seconds, state.settings.min_response_seconds))
    return _leave_out(state, past, "rapid")


def drop_responses(state: State, item: PoolItem) -> int:
    """Stop counting all of the item's responses so far, as scored by a wrong key."""
    return _correct(state, item, dict.fromkeys(state.sample(item).examinees), "wrong_key")


def _leave_out(state: State, responses: Iterable[tuple[int, str]], reason: LeftOut) -> int:
    by_item: dict[str, dict[int, None]] = defaultdict(dict)
    for examinee, item_id in responses:
        by_item[item_id][examinee] = None
    return sum(
        _correct(state, state.items[item_id], out, reason) for item_id, out in by_item.items()
    )


def _correct(
    state: State, item: PoolItem, scores: Mapping[int, int | None], reason: LeftOut | None
) -> int:
    sample = state.sample(item)
    changes = {
        examinee: scores[examinee]
        for examinee, score in zip(sample.examinees, sample.scores, strict=True)
        if scores.get(examinee, score) != score
    }
    if changes:
        state.record(Corrected(item.id, changes, reason))
        record_counts(state, item)
        if "miskeyed" in item.flags and not still_reversed(state.responses_to(item)):
            state.record(KeyMended(item.id, state.next_number))
        refit_later(state, [item], "removed" if reason else "changed")
    return len(changes)
