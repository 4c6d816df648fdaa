"""Taking a pretest answer, with its score or ahead of it, and deciding whether it counts."""

from calibrant.engine.corrections.rules import LeftOut
from calibrant.engine.estimation.refit import after_response, check
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.facts.examinees import Answered, ScoreAwaited
from calibrant.engine.inputs.fields import score_too_high
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.transitions import record_counts
from calibrant.engine.loading import dropping
from calibrant.engine.quality import CHECK_EVERY
from calibrant.engine.refitting.deferred import refit_later
from calibrant.engine.state import State
from calibrant.errors import Conflict, NotFound


def take(state: State, examinee: Examinee, item_id: str, sent: Sent, pending: bool) -> bool:
    """Record an answer. Returns whether it uses a turn, which a repeat or a late score doesn't."""
    score, seconds, option = sent
    item = state.items.get(item_id)
    if item is not None and score is not None and score > item.model.max_score:
        raise score_too_high(item_id, score, item.model.max_score)
    if item_id in examinee.answers:
        _take_again(state, examinee, state.items[item_id], sent, pending)
        return False
    if item is None or item_id not in examinee.given:
        raise NotFound("not_assigned", f"Item {item_id!r} was not assigned to this examinee.")
    if pending:
        if item_id in examinee.staged:
            dropping.make_way(state, examinee, item_id)
        holds_place = not _why_not_counted(state, examinee, item, sent)
        state.record(ScoreAwaited(examinee.number, item_id, seconds, holds_place, option))
    else:
        _take_score(state, examinee, item, sent)
    return True


def _take_again(
    state: State, examinee: Examinee, item: PoolItem, sent: Sent, pending: bool
) -> None:
    """A repeat, or the score of an answer that came without one."""
    stored = examinee.answers[item.id]
    if pending or item.id in examinee.late:
        # Whoever scores an answer need not know how long it took, or which option it named.
        sent, stored = sent.filled_from(stored), stored.filled_from(sent)
    is_same = (sent.seconds, sent.option) == (stored.seconds, stored.option)
    if is_same and examinee.awaits_score(item.id) and not pending:
        _take_score(state, examinee, item, sent)
    elif not (is_same and (pending or sent.score == stored.score)):
        raise Conflict("answer_differs", f"A different answer to {item.id!r} is already stored.")


def _take_score(state: State, examinee: Examinee, item: PoolItem, sent: Sent) -> None:
    score, seconds, option = sent
    left_out = "omitted" if score is None else _why_not_counted(state, examinee, item, sent)
    is_open = item.status.is_open
    if item.id in examinee.staged:
        dropping.make_way(state, examinee, item.id)
    state.record(Answered(examinee.number, item.id, score, seconds, left_out, option=option))
    if not is_open:
        if score is None or item.id in examinee.late:
            record_counts(state, item)
        if not left_out:
            refit_later(state, [item], "changed")
    elif state.is_cold(item):
        # Skip the refit until its responses are in memory. If this was its last response, no later
        # one would trigger a refit, so ask for one.
        if not left_out and item.responses >= item.target:
            refit_later(state, [item], "added")
    elif not left_out:
        after_response(state, item)
    elif score is None and item.omitted % CHECK_EVERY == 0:
        check(state, item, item.findings, final=False)


def _why_not_counted(
    state: State, examinee: Examinee, item: PoolItem, sent: Sent
) -> LeftOut | None:
    unusable = why_unusable(state, examinee, item.id, sent)
    # `no_place` outranks `ruled_out`, or undoing the correction would count an answer that had
    # none.
    return unusable if unusable == "voided" or _has_place(state, examinee, item) else "no_place"


def why_unusable(state: State, examinee: Examinee, item_id: str, sent: Sent) -> LeftOut | None:
    """Why a score can't count, however many places the item has."""
    if examinee.stopped == "voided":
        return "voided"
    is_out = state.rules.rule_out(examinee.number, item_id, sent.seconds, sent.option)
    return "ruled_out" if is_out else None


def _has_place(state: State, examinee: Examinee, item: PoolItem) -> bool:
    is_free = (examinee.number, item.id) in state.reservations or item.places_left > 0
    if is_free and item.status.is_open and item.responses + item.unscored < item.target:
        return True
    # An answer that has waited for its score keeps its place, whatever became of the item.
    return examinee.late.get(item.id) == "holds_place"
