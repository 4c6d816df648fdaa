"""Choosing an examinee's next items."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.examinees import Assigned, Stopped
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import admit_for
from calibrant.engine.selection import constraints, shares
from calibrant.engine.selection.eligibility import eligible
from calibrant.engine.state import State
from calibrant.irt.arrays import Array

# One of the best few nearly always serves, so a large pool is sorted only when none of them does.
_SORTED_AT_ONCE = 64
_PICKED_SINGLY = 12
_IN_EVERYONE = (True,)


def assign(state: State, examinee: Examinee, now: float) -> None:
    """Give the examinee their next unit (a set, or a lone item) or, with prefetch, all of them."""
    if examinee.stopped or examinee.voided or (examinee.assigned and not examinee.prefetch):
        return
    left = state.turns_of(examinee) - len(examinee.answers) - len(examinee.assigned)
    if left <= 0:
        return
    if state.settings.closed:
        state.record(Stopped(examinee.number, "closed"))
        return

    expires = now + state.settings.assignment_seconds
    is_in = eligible(state.audiences, examinee.arrivals) if state.tally.audiences else _IN_EVERYONE
    # Each pass but the last takes items from the queue.
    while left := _give(state, examinee, is_in, left, expires):
        if not admit_for(state, is_in):
            state.record(Stopped(examinee.number, "no_items"))
            return


def _give(
    state: State, examinee: Examinee, is_in: Sequence[bool], left: int, expires: float
) -> int:
    """Assign the best units that are allowed and fit. Returns how many turns are still to fill.

    `is_in` says for each audience whether the examinee is in it, and `left` is their turns left.
    """
    active = state.active
    active.refresh()
    if not active.items:
        return left
    priorities = _priorities(state, examinee)
    barred = constraints.barred(state, examinee)
    constrained = constraints.are_in_force(state)
    for slot in _best_first(priorities):
        item = active.items[slot]
        if item.places_left <= 0 or item.id in barred or not is_in[item.audience]:
            continue
        unit: Sequence[PoolItem] = (item,)
        if item.definition.set is not None:
            unit = _on_offer(state.unit_of(item))
            is_allowed = all(is_in[each.audience] and each.id not in barred for each in unit)
            barred.update(each.id for each in unit)  # so that a set is tried only once
            if not is_allowed or len(unit) > left:
                continue
        if constrained and not constraints.allow(state, examinee, unit):
            continue
        for each in unit:
            state.record(Assigned(examinee.number, each.id, expires))
        left -= len(unit)
        if not left or not examinee.prefetch:
            return 0
    return left


def _on_offer(items: Sequence[PoolItem]) -> list[PoolItem]:
    """A set goes on without the items that are paused, closed or full."""
    return [item for item in items if item.status is Status.ACTIVE and item.places_left > 0]


def _priorities(state: State, examinee: Examinee) -> Array:
    active = state.active
    if active.has_late_entries and not examinee.given:
        shares.restart_counts(state)
        active.refresh()
    selector = state.random_selector if state.random_phase else state.selector
    priorities = selector.priorities(active, examinee.number, examinee.ability, state.population)
    if active.has_late_entries:
        priorities = shares.with_shares(state, priorities)
    return selector.weigh_sets(active, priorities) if active.has_sets else priorities


def _best_first(priorities: Array) -> Iterator[int]:
    """Every slot once, from the highest priority down."""
    picked = _PICKED_SINGLY if len(priorities) > _SORTED_AT_ONCE else 0
    for _ in range(picked):
        best = int(priorities.argmax())
        yield best
        priorities[best] = -np.inf
    yield from (-priorities).argsort(kind="stable")[: len(priorities) - picked].tolist()
