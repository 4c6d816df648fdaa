"""Facts that change what past responses count for. See `engine/corrections`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.rules import Correction, EvidenceRule, RapidGuesses, Rekey, Void
from calibrant.engine.refitting.mark import Cause
from calibrant.engine.state import State


class ItemEffect(NamedTuple):
    item: str
    changed: int  # responses. 0 where only the abilities behind them changed.
    before: int  # the responses that counted
    after: int


@dataclass(slots=True)
class Corrected:
    correction: Correction
    responses: int  # how many changed
    effects: list[ItemEffect]

    @property
    def erases(self) -> tuple[int, ...]:
        rule = self.correction.rule
        return rule.examinees if isinstance(rule, Void) and rule.kind == "erase" else ()

    def apply(self, state: State) -> None:
        rule = self.correction.rule
        if isinstance(rule, Void):
            state.unswept[self.correction.id] = 0
        _take_rules(state, state.rules.adding(self.correction), self.correction)
        only_fewer = isinstance(rule, Void | RapidGuesses)
        _take_effects(
            state, self.effects, "removed" if only_fewer else "corrected", isinstance(rule, Void)
        )


@dataclass(slots=True)
class Undone:
    id: int
    kind: str
    responses: int
    effects: list[ItemEffect]

    def apply(self, state: State) -> None:
        state.unswept.pop(self.id, None)
        for item in state.items.values():
            # After this undo, the rules can't say which responses were to be removed.
            if item.holds_voided:
                state.let_go(item)
        _take_rules(state, state.rules.undoing(self.id), state.rules[self.id])
        _take_effects(state, self.effects, "restored")


def _take_rules(state: State, rules: Rulebook, changed: Correction) -> None:
    rule = changed.rule
    if isinstance(rule, Void | EvidenceRule) and state.learns:
        state.learned_under = state.learned_under or state.rules
    state.score = replace(state.score, rules=rules)
    if isinstance(rule, RapidGuesses):
        limit = {"min_response_seconds": rules.limits[-1]}
        state.settings = state.settings.model_copy(update=limit)
    if isinstance(rule, Rekey):
        state.items[rule.item].corrected_key = rules.key(rule.item)
    for number, examinee in state.by_number.items():
        examinee.voided = number in rules.voided
        if isinstance(rule, EvidenceRule):
            examinee.ability = state.score(examinee.arrivals[-1], examinee.bank_version, number)


def _take_effects(
    state: State, effects: list[ItemEffect], cause: Cause, is_void: bool = False
) -> None:
    for effect in effects:
        item = state.items[effect.item]
        item.responses = effect.after
        if is_void:
            item.holds_voided = True
        else:
            state.let_go(item)
        state.active.recount(item)
    state.mark((effect.item for effect in effects), cause)


@dataclass(slots=True)
class Relearned:
    """The checkpoint before this fact was learned under the corrections in force."""

    def apply(self, state: State) -> None:
        state.learned_under = None


@dataclass(slots=True)
class Swept:
    correction: int
    done: int | None  # how many of its examinees so far, or None for all

    def apply(self, state: State) -> None:
        if self.done is None:
            del state.unswept[self.correction]
        else:
            state.unswept[self.correction] = self.done


class Totals(NamedTuple):
    given: int
    omitted: int
    unscored: int


@dataclass(slots=True)
class Erased:
    """Carries the items' new totals, and not what to subtract from them.

    The store deletes the examinees' facts, so another replica may never have counted them.
    """

    examinees: list[int]
    totals: dict[str, Totals]
    once_counted: dict[str, int]  # by item, the deleted responses that counted when they came

    def apply(self, state: State) -> None:
        for examinee in filter(None, map(state.by_number.get, self.examinees)):
            state.forget(examinee)
            if examinee.person_id in state.met:
                state.met[examinee.person_id].difference_update(examinee.given)
            for item_id in examinee.given:
                if state.reservations.pop((examinee.number, item_id), None) is not None:
                    state.items[item_id].reserved -= 1
        for item_id, totals in self.totals.items():
            item = state.items[item_id]
            item.given, item.omitted, item.unscored = totals
            state.active.recount(item)
