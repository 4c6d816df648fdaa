"""The clean-up after a void or an erasure: freeing the examinees' places, and deleting them.

It goes a few examinees at a time, since exams wait for each step.
"""

from collections import Counter
from collections.abc import Sequence

from calibrant.engine.corrections.rules import Void
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.corrections import Erased, Swept, Totals
from calibrant.engine.facts.examinees import Released, ScoreAwaited
from calibrant.engine.items.transitions import record_counts
from calibrant.engine.loading import dropping
from calibrant.engine.state import State

_ROWS_AT_ONCE = 300  # examinees and responses together, roughly


def sweep(state: State) -> bool:
    """Take the next step. Returns whether there was one."""
    # Wait for relearning, which reads the evidence of the examinees who are to be deleted.
    if not state.unswept or state.learned_under is not None:
        return False
    correction_id, start = next(iter(state.unswept.items()))
    rule = state.rules[correction_id].rule
    assert isinstance(rule, Void)
    numbers = rule.examinees[start : start + _examinees_at_once(state)]
    state.archive.bring_back(numbers)
    examinees = [state.by_number[number] for number in numbers if number in state.by_number]
    for examinee in examinees:
        _free_places(state, examinee)
    if rule.kind == "erase" and examinees:
        stored = state.archive.responses(Scope(examinees=numbers))
        once_counted = Counter(
            each.item
            for each in stored
            if not each.left_out and each.source not in state.loads.uncounted
        )
        erased = [each.number for each in examinees]
        state.record(Erased(erased, _totals_without(state, examinees), dict(once_counted)))
    done = start + len(numbers)
    state.record(Swept(correction_id, done if done < len(rule.examinees) else None))
    return True


def _examinees_at_once(state: State) -> int:
    tally = state.tally
    responses = tally.answers + tally.responses_from_files
    each = responses / max(tally.examinees + tally.examinees_from_files, 1)
    return max(int(_ROWS_AT_ONCE / (1 + each)), 1)


def _free_places(state: State, examinee: Examinee) -> None:
    dropping.drop_if_staged(state, [examinee])
    for item_id in list(examinee.assigned):
        state.record(Released(examinee.number, item_id, "recalled"))
    for item_id in [key for key, late in examinee.late.items() if late == "holds_place"]:
        _, seconds, option = examinee.answers[item_id]
        state.record(ScoreAwaited(examinee.number, item_id, seconds, False, option))
        record_counts(state, state.items[item_id])


def _totals_without(state: State, examinees: Sequence[Examinee]) -> dict[str, Totals]:
    totals: dict[str, Totals] = {}
    for examinee in examinees:
        for item_id in examinee.given:
            item, sent = state.items[item_id], examinee.answers.get(item_id)
            given, omitted, unscored = totals.get(
                item_id, (item.given, item.omitted, item.unscored)
            )
            omits = sent is not None and sent.score is None and not examinee.awaits_score(item_id)
            totals[item_id] = Totals(given - 1, omitted - omits, unscored)
    return totals
