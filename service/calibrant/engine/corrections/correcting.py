"""Making and undoing a correction. Each is surveyed, and then recorded as one fact."""

from dataclasses import replace

from calibrant.engine.corrections.rules import (
    NOW,
    Correction,
    EvidenceRule,
    ItemRule,
    Rekey,
    Rule,
    Void,
    described,
)
from calibrant.engine.corrections.survey import Survey
from calibrant.engine.estimation.refit import flag
from calibrant.engine.facts.corrections import Corrected, ItemEffect, Undone
from calibrant.engine.facts.pool import KeyConfirmed, KeyMended
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import enter, set_status
from calibrant.engine.learning import blocks
from calibrant.engine.loading import dropping
from calibrant.engine.quality.reversal import RESTORED
from calibrant.engine.refitting.deferred import settle_unless_deferred
from calibrant.engine.state import State
from calibrant.errors import Conflict


def survey_of(state: State, rule: Rule) -> Survey:
    """A survey of a new rule, ready to `begin`."""
    correction = Correction(NOW, rule)
    return Survey(correction, state.rules, state.rules.adding(correction), {*state.loads.uncounted})


def survey_of_undo(state: State, correction_id: int) -> Survey:
    correction = state.rules[correction_id]
    if correction.rule.kind == "erase":
        raise Conflict("erasure_is_final", "An erasure can't be undone: its data are gone.")
    without = state.rules.undoing(correction_id)
    return Survey(correction, state.rules, without, {*state.loads.uncounted})


def is_current(state: State, survey: Survey) -> bool:
    """Whether nothing but new responses has changed what counts since the survey began."""
    return state.rules == survey.old and state.loads.uncounted.keys() >= {*survey.uncounted_files}


def effects(state: State, survey: Survey) -> list[ItemEffect]:
    """What the survey found for each item, in the order that the items were added."""
    items = sorted(map(state.item, survey.changed), key=lambda item: item.number)
    return [
        ItemEffect(i.id, survey.changed[i.id], i.responses, i.responses + survey.gained[i.id])
        for i in items
    ]


def carry_out(state: State, survey: Survey) -> int:
    """Record a survey that has caught up, and return the correction's id.

    Sending the same correction again changes nothing.
    """
    rules, correction, rule = state.rules, survey.correction, survey.correction.rule
    if correction.id in rules.undone:
        return correction.id
    if not survey.is_undo and not survey.responses and _repeats_the_last(state, rule):
        return rules.in_force[-1].id
    _drop_load_in_the_way(state, survey)
    if isinstance(rule, Void | EvidenceRule):
        # Learn from the waiting examinees first, so that `relearning` mends them with all the
        # others.
        blocks.learn(state, list(state.unlearned.values()))
    totals = survey.responses, effects(state, survey)
    if survey.is_undo:
        state.record(Undone(correction.id, described(rule)["kind"], *totals))
        _restore_flags(state, correction)
    else:
        correction = _new_correction(state, survey)
        state.record(Corrected(correction, *totals))
        if isinstance(rule, Rekey) and state.items[rule.item].is_miskeyed:
            # Naming the key is the admin's decision. The refit flags the item again if it is wrong.
            state.record((KeyMended if survey.responses else KeyConfirmed)(rule.item))
    return correction.id


def correct(state: State, rule: Rule) -> Survey:
    """Survey and record in one step, which holds up exams for as long as the survey takes."""
    return _at_once(state, survey_of(state, rule))


def undo(state: State, correction_id: int) -> Survey:
    """Undo in one step, like `correct`."""
    return _at_once(state, survey_of_undo(state, correction_id))


def _at_once(state: State, survey: Survey) -> Survey:
    survey.begin(state.archive)
    survey.correction = replace(survey.correction, id=carry_out(state, survey))
    settle_unless_deferred(state)
    return survey


def _repeats_the_last(state: State, rule: Rule) -> bool:
    """Whether the rule is the last one again, as when a client retries after a lost reply."""
    if not state.rules.in_force:
        return False
    last = state.rules.in_force[-1].rule
    # Ignore the fields that record the state at the time, which the client didn't send.
    stood = {name: getattr(last, name) for name in ("previous", "arrivals") if hasattr(last, name)}
    return last.kind == rule.kind and last == replace(rule, **stood)


def _new_correction(state: State, survey: Survey) -> Correction:
    """The correction with its id, and with the flags and status that an undo must restore."""
    seq, rule = state.version + 1, survey.correction.rule
    changed = map(state.item, sorted(survey.changed))
    miskeyed = {item.id: item.key_is_right for item in changed if item.is_miskeyed}
    if not isinstance(rule, ItemRule):
        return Correction(seq, rule, miskeyed)
    item = state.items[rule.item]
    had_wrong_key = isinstance(rule, Rekey) or (miskeyed and item.needs_decision)
    in_flight = state.next_number if had_wrong_key else 0
    return Correction(seq, rule, miskeyed, item.status.is_wanted, in_flight)


def _drop_load_in_the_way(state: State, survey: Survey) -> None:
    """Drop a file that is loading, if its counts were made under rules that now change."""
    if (load := state.loads.current) is None:
        return
    rule, numbers = survey.correction.rule, state.loads.numbers[load.source]
    voids_one = isinstance(rule, Void) and any(number in numbers for number in rule.examinees)
    if voids_one or load.source in survey.files or isinstance(rule, EvidenceRule):
        dropping.drop(state)


def _restore_flags(state: State, undone: Correction) -> None:
    """Put `miskeyed`, and the pause that goes with it, back as they were before the correction.

    The refit then raises or lifts the flag again if the responses say so.
    """
    rule = undone.rule
    if isinstance(rule, ItemRule) and not undone.miskeyed:
        item = state.items[rule.item]
        if item.mark and item.is_miskeyed:
            flag(state, item, tuple(each for each in item.findings if each.flag != "miskeyed"))
            if undone.was_wanted and item.status is Status.PAUSED:
                enter(state, [item])
    later = (each.rule for each in state.rules.in_force if each.id > undone.id)
    mended_since = {each.item for each in later if isinstance(each, ItemRule)}
    for item_id, key_is_right in undone.miskeyed.items():
        item = state.items[item_id]
        if item.mark and not item.is_miskeyed and item_id not in mended_since:
            is_in_field = flag(state, item, (RESTORED,))
            if key_is_right:
                state.record(KeyConfirmed(item_id))
            elif is_in_field and state.settings.pause_miskeyed:
                set_status(state, item, Status.PAUSED)
