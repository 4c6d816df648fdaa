"""Correcting the scores of one item, in pretest responses or in examinees' evidence."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from calibrant.engine.corrections.correcting import survey_of
from calibrant.engine.corrections.rules import (
    NOW,
    Drop,
    OperationalKey,
    Rekey,
    Reverse,
    Rule,
    Scores,
)
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.inputs.fields import score_too_high
from calibrant.engine.items.keys import folded, options_of
from calibrant.errors import Conflict, Invalid, NotFound
from calibrant.operations.correcting import Call, carry_out
from calibrant.operations.corrections import numbers_of
from calibrant.schemas.corrections import Correction, Rescore
from calibrant.store import queries, recall
from calibrant.store.commit import Transaction
from calibrant.store.past import StoredPast
from calibrant.wording import some

_ENOUGH_TO_SHOW_EVERY_OPTION = 15  # past this, a key that no one chose is taken for a slip


class _Target(NamedTuple):
    item: str
    is_operational: bool
    max_score: int
    arrivals: int


async def rescore(call: Call, request: Rescore) -> Correction:
    target = await call.service.writer.submit(call.calibration_id, lambda t: _target(t, request))
    if request.key is not None:
        return await _rekey(call, target, options_of(request.key))
    numbers = {}
    if request.scores is not None:
        numbers = await numbers_of(call, request.scores)
        if (highest := max(request.scores.values())) > target.max_score:
            raise score_too_high(target.item, highest, target.max_score)
    rule_for = _operational_rule if target.is_operational else _pretest_rule
    rule = await call.read(await call.moment(), lambda p: rule_for(p, target, request, numbers))
    return await carry_out(call, "rescore", lambda state: survey_of(state, rule))


async def options_chosen(call: Call, item_id: str) -> Counter[str | None]:
    """In the item's scored answers. None stands for those that name no option."""

    def count(past: StoredPast) -> Counter[str | None]:
        stored = past.responses(Scope(items=[item_id]))
        return Counter(each.option for each in stored if each.sent_score is not None)

    return await call.read(await call.moment(), count)


async def _rekey(call: Call, target: _Target, key: list[str]) -> Correction:
    if target.is_operational or target.max_score > 1:
        why = "is in the bank, whose options are not stored"
        if not target.is_operational:
            why = f"is scored 0 to {target.max_score}, and a key only tells right from wrong"
        raise Conflict("no_options", f"Item {target.item!r} {why}. Send `scores`, or `drop` them.")

    chosen = await options_chosen(call, target.item)
    unknown = chosen.pop(None, 0)
    if unknown and not chosen:
        cause = (
            f"No answer to {target.item!r} came with a `response`. Send `scores`, or `drop` them."
        )
        raise Conflict("no_options", cause)
    unchosen = [repr(each) for each in key if folded(each) not in map(folded, filter(None, chosen))]
    if unchosen and chosen.total() >= _ENOUGH_TO_SHOW_EVERY_OPTION:
        seen = some([repr(option) for option, _ in chosen.most_common()])
        raise Invalid("unknown_option", f"No one chose {some(unchosen)}. The options are {seen}.")
    rule = Rekey(target.item, tuple(dict.fromkeys(key)))
    reply = await carry_out(call, "rescore", lambda state: survey_of(state, rule))
    if unknown:
        reply.warnings.append(f"Answers that came with no `response` can't count: {unknown:,}.")
    return reply


def _target(transaction: Transaction, request: Rescore) -> _Target:
    state, item_id = transaction.calibration, request.item
    in_bank = item_id in state.bank.row_of or item_id in state.bank.removed
    if request.role == "operational" and not in_bank:
        raise NotFound("item_not_found", f"There is no operational item {item_id!r}.")
    if in_bank and request.role != "pretest" and (request.role or item_id not in state.items):
        return _Target(item_id, True, state.bank.max_score(item_id), state.next_number)
    return _Target(item_id, False, state.item(item_id).model.max_score, state.next_number)


def _pretest_rule(
    past: StoredPast, target: _Target, request: Rescore, numbers: Mapping[str, int]
) -> Rule:
    where = past.history.connection, past.history.calibration, target.item
    if request.scores is not None:
        answered = queries.respondents(*where)
        for examinee_id, number in numbers.items():
            if number not in answered:
                raise _unscored(past, examinee_id, target.item)
        return Scores(target.item, _by_number(request.scores, numbers))
    up_to = NOW
    if request.before is not None:
        up_to = queries.last_response_before(*where, request.before.timestamp())
    return (
        Drop(target.item, up_to) if request.drop else Reverse(target.item, target.max_score, up_to)
    )


def _operational_rule(
    past: StoredPast, target: _Target, request: Rescore, numbers: Mapping[str, int]
) -> Rule:
    item_id, _, max_score, arrivals = target
    if request.scores is not None:
        for examinee in past.examinees(numbers.values()):
            sent = examinee.arrivals[-1].responses or ()
            if not any(each["item_id"] == item_id and each["score"] is not None for each in sent):
                raise NotFound(
                    "response_not_found",
                    f"The evidence of examinee {examinee.id!r} has no score on {item_id!r}.",
                )
        scores = _by_number(request.scores, numbers)
        return OperationalKey(item_id, max(scores) + 1, "scores", max_score, scores)
    if request.before is not None:
        where = past.history.connection, past.history.calibration
        arrivals = min(arrivals, queries.arrivals_before(*where, request.before.timestamp()))
    return OperationalKey(item_id, arrivals, "drop" if request.drop else "reverse", max_score)


def _by_number(scores: Mapping[str, int], numbers: Mapping[str, int]) -> dict[int, int]:
    return {numbers[examinee_id]: score for examinee_id, score in scores.items()}


def _unscored(past: StoredPast, examinee_id: str, item_id: str) -> NotFound | Conflict:
    arrivals = past.history.arrivals_of([examinee_id])
    if any(e.awaits_score(item_id) for e in recall.examinees(past.history, past.score, arrivals)):
        return Conflict(
            "score_pending",
            f"The answer of {examinee_id!r} to {item_id!r} has no score to correct. "
            "Send its score as an answer, or in a file of responses.",
        )
    return NotFound("response_not_found", f"Examinee {examinee_id!r} has not answered {item_id!r}.")
