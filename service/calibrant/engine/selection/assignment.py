"""Choosing an examinee's next items."""

from collections.abc import Iterator

import numpy as np

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.examinees import Assigned, Stopped
from calibrant.engine.items.transitions import admit_beside_full_items
from calibrant.engine.selection import constraints, shares
from calibrant.engine.state import State
from calibrant.irt.arrays import Array

# One of the best few nearly always serves, so a large pool is sorted only when none of them does.
_SORTED_AT_ONCE = 64
_PICKED_SINGLY = 12


def assign(state: State, examinee: Examinee, now: float) -> None:
    """Give the examinee one unanswered item or, with prefetch, all of theirs."""
    pending = len(examinee.pending)
    wanted = state.settings.items_per_examinee - len(examinee.answers) - pending
    if not examinee.prefetch:
        wanted = min(wanted, 1 - pending)
    if wanted <= 0 or examinee.stopped:
        return

    expires = now + state.settings.assignment_seconds
    while wanted := _give(state, examinee, wanted, expires):
        if not admit_beside_full_items(state):
            state.record(Stopped(examinee.number, "no_items"))
            return


def _give(state: State, examinee: Examinee, wanted: int, expires: float) -> int:
    """Assign the best items allowed. Returns how many are still wanted."""
    active = state.active
    active.refresh()
    if not active.items:
        return wanted
    if active.has_late_entries and not examinee.given:
        shares.restart_counts(state)
        active.refresh()
    selector = state.random_selector if state.random_phase else state.selector
    priorities = selector.priorities(active, examinee.number, examinee.ability, state.population)
    if active.has_late_entries:
        priorities = shares.with_shares(state, priorities)
    barred = constraints.barred(state, examinee)
    constrained = constraints.are_in_force(state)
    for slot in _best_first(priorities):
        item = active.items[slot]
        if item.places_left <= 0 or item.id in barred:
            continue
        if constrained and not constraints.allow(state, examinee, item):
            continue
        state.record(Assigned(examinee.number, item.id, expires))
        wanted -= 1
        if not wanted:
            break
    return wanted


def _best_first(priorities: Array) -> Iterator[int]:
    """Every slot once, from the highest priority down."""
    picked = _PICKED_SINGLY if len(priorities) > _SORTED_AT_ONCE else 0
    for _ in range(picked):
        best = int(priorities.argmax())
        yield best
        priorities[best] = -np.inf
    yield from (-priorities).argsort(kind="stable")[: len(priorities) - picked].tolist()
