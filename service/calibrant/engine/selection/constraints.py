"""Which items an examinee may not be given."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.items.item import PoolItem
from calibrant.engine.selection.eligibility import eligible
from calibrant.engine.state import State


def barred_by_evidence(evidence: Sequence[Arrival], enemies: Mapping[str, set[str]]) -> set[str]:
    """Items that the platform excluded or has shown, and enemies of those it has shown."""
    barred: set[str] = set()
    for arrival in evidence:
        if arrival.exclude:
            barred.update(arrival.exclude)
        if arrival.seen:
            barred.update(arrival.seen, *(enemies.get(seen, ()) for seen in arrival.seen))
        if enemies and arrival.responses:
            barred.update(*(enemies.get(each["item_id"], ()) for each in arrival.responses))
    return barred


def barred(state: State, examinee: Examinee) -> set[str]:
    """The ids of items this examinee may not get: excluded, enemies, or met in any test."""
    items = barred_by_evidence(examinee.arrivals, enemies_of(state))
    met = [*examinee.given, *examinee.answers]  # a file's responses had no assignment
    if examinee.person_id is not None:
        met += state.met.get(examinee.person_id, ())
    items.update(met)
    if state.bank.removed:  # such an item may be in the field while a platform still gives it
        items.update(each["item_id"] for sent in examinee.arrivals for each in sent.responses or ())
    if state.sets:
        # Nobody meets a passage twice, even for items that were not given the first time.
        items.update(mate.id for item_id in met for mate in state.unit_of(state.items[item_id]))
    return items


def are_in_force(state: State) -> bool:
    """Whether `allow` can refuse anything."""
    settings = state.settings
    return bool(enemies_of(state) or settings.content_limits or settings.max_exposure)


def allow(state: State, examinee: Examinee, unit: Sequence[PoolItem]) -> bool:
    """Whether exposure, enemies and content limits allow the unit, after what has been given."""
    settings, given = state.settings, examinee.given
    for item in unit:
        if settings.max_exposure:
            arrivals = state.turnout(item.audience).arrivals - item.arrivals_before
            # The small term keeps 0.1 × 30 from counting as more than 3.
            if item.given + 1e-9 >= settings.max_exposure * arrivals:
                return False
        enemies = enemies_of(state).get(item.id)
        if enemies and not enemies.isdisjoint(given):
            return False
        area = item.definition.content
        if area is not None and area in settings.content_limits:
            taken = sum(state.items[each].definition.content == area for each in given)
            if taken >= settings.content_limits[area]:
                return False
        given = [*given, item.id]
    return True


def to_recall(state: State, examinee: Examinee) -> list[str]:
    """The unanswered items that new evidence rules out. A set not yet begun goes as a whole."""
    ruled_out = barred_by_evidence(examinee.arrivals, enemies_of(state))
    is_in = eligible(state.audiences, examinee.arrivals)
    recalled = set()
    for item in map(state.items.__getitem__, examinee.assigned):
        if item.id in ruled_out or not is_in[item.audience]:
            unit = [mate.id for mate in state.unit_of(item)]
            recalled.update(unit if examinee.answers.keys().isdisjoint(unit) else [item.id])
    return [item_id for item_id in examinee.assigned if item_id in recalled]


def enemies_of(state: State) -> dict[str, set[str]]:
    if state.enemies is None:
        pairs = defaultdict(set)
        operational = state.bank.field("enemies") | state.bank.removed
        pretest = ((item.id, item.definition.enemies) for item in state.items.values())
        for item_id, enemies in chain(operational.items(), pretest):
            for enemy in enemies:
                pairs[item_id].add(enemy)
                pairs[enemy].add(item_id)
        state.enemies = dict(pairs)
    return state.enemies
