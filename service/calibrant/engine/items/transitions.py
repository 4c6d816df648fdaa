"""Recording a change of status, and keeping the active pool full from the queue.

A set is given whole, so its items wait in the queue together and leave it together.
"""

import math
from collections.abc import Iterator, Sequence

from calibrant.engine.facts.pool import StatusChanged
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.sets import in_units
from calibrant.engine.items.status import Status
from calibrant.engine.state import State


def entry_statuses(state: State, entering: Sequence[PretestItem]) -> dict[str, Status]:
    """By id: active where `max_items_in_field` leaves room, and otherwise queued."""
    room = 0 if state.statuses[Status.QUEUED] else _room(state)
    statuses: dict[str, Status] = {}
    for unit in in_units(entering):
        mates = state.sets.get(unit[0].set or "", [])
        of_mates = next((mate.status for mate in mates if mate.status.is_wanted), None)
        status = of_mates or (Status.ACTIVE if len(unit) <= room else Status.QUEUED)
        # Once a unit has to queue, so do all after it.
        room = room - len(unit) if status is Status.ACTIVE else 0
        statuses |= {item.id: status for item in unit}
    return statuses


def enter(state: State, items: Sequence[PoolItem], target: int | None = None) -> None:
    """Put items back in the field. A new `target` is to be met in full, whatever the precision."""
    statuses = entry_statuses(state, [item.definition for item in items])
    for item in items:
        _record(state, item, statuses[item.id], target)
    _fill_field(state)


def record_counts(state: State, item: PoolItem) -> None:
    """Call after changing an item's counts: a restart reads a closed item's from its status."""
    if not item.status.is_open:
        set_status(state, item, item.status)


def set_status(state: State, item: PoolItem, status: Status) -> None:
    set_statuses(state, [item], status)


def set_statuses(state: State, items: Sequence[PoolItem], status: Status) -> None:
    for item in items:
        _record(state, item, status)
    _fill_field(state)


def set_approved(state: State, item: PoolItem, values: tuple[float, ...]) -> None:
    """Note the `values` that have gone into the bank, at a first approval or a later one."""
    if item.approved_values != values:
        _record(state, item, Status.APPROVED, approved_values=values)


def fit_field(state: State) -> None:
    """Apply a new `max_items_in_field`. If there are too many, the latest added queue again."""
    for last in reversed(state.items.values()):
        if _room(state) >= 0:
            break
        if last.status is Status.ACTIVE:
            for item in state.unit_of(last):
                if item.status is Status.ACTIVE:
                    _record(state, item, Status.QUEUED)
    _fill_field(state)


def join_set(state: State, item: PoolItem) -> None:
    """After a change of `set`, make the item active or queued as the rest of its set is."""
    mates = (mate for mate in state.unit_of(item) if mate is not item and mate.status.is_wanted)
    if item.status.is_wanted and (status := next(mates, item).status) is not item.status:
        _record(state, item, status)
    _fill_field(state)


def admit_for(state: State, eligible: Sequence[bool]) -> bool:
    """Activate queued items for an examinee who can't get enough of the active ones.

    Active items may be kept to other audiences, or have their last places reserved by examinees who
    have left. `eligible` is by audience. Returns whether any item was activated.
    """
    if not state.statuses[Status.QUEUED]:
        return False

    def is_eligible(item: PoolItem) -> bool:
        return all(eligible[each.audience] for each in state.unit_of(item) if each.status.is_wanted)

    on_offer = sum(item.places_left > 0 and is_eligible(item) for item in state.active.items)
    room = (state.settings.max_items_in_field or 0) - on_offer
    return room > 0 and _admit(state, filter(is_eligible, _queue(state)), room)


def _record(
    state: State,
    item: PoolItem,
    status: Status,
    target: int | None = None,
    approved_values: tuple[float, ...] | None = None,
) -> None:
    if status is Status.APPROVED:
        approved_values = approved_values or item.approved_values
    state.record(
        StatusChanged(
            item=item.id,
            status=status,
            target=target or item.target,
            min_responses=target or item.min_responses,
            responses=item.responses,
            omitted=item.omitted,
            given=item.given,
            unscored=item.unscored,
            even_share=state.turnout(item.audience).even_share,
            previous=item.status,
            previous_target=item.target,
            approved_values=approved_values,
        )
    )


def _room(state: State) -> float:
    return (state.settings.max_items_in_field or math.inf) - len(state.active)


def _fill_field(state: State) -> None:
    if state.statuses[Status.QUEUED] and (room := _room(state)) > 0:
        _admit(state, _queue(state), room)


def _queue(state: State) -> Iterator[PoolItem]:
    return (item for item in state.items.values() if item.status is Status.QUEUED)


def _admit(state: State, queue: Iterator[PoolItem], room: float) -> bool:
    """Admit units in turn, until one doesn't fit. Returns whether any did."""
    left = room
    for first in queue:
        unit = [item for item in state.unit_of(first) if item.status is Status.QUEUED]
        if len(unit) > left:
            break
        for item in unit:
            _record(state, item, Status.ACTIVE)
        left -= len(unit)
    return left < room
