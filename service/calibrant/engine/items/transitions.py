"""Recording a change of status, and keeping the active pool full from the queue."""

from itertools import islice

from calibrant.engine.facts.pool import StatusChanged
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.state import State


def entry_status(state: State) -> Status:
    """Active if `max_items_in_field` leaves room, and otherwise queued."""
    cap = state.settings.max_items_in_field
    return Status.ACTIVE if cap is None or len(state.active) < cap else Status.QUEUED


def record_counts(state: State, item: PoolItem) -> None:
    """Call after changing an item's counts: a restart reads a closed item's from its status."""
    if not item.status.is_open:
        set_status(state, item, item.status)


def set_status(state: State, item: PoolItem, status: Status, target: int | None = None) -> None:
    """A new `target` is to be met in full, whatever the precision."""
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
            even_share=state.tally.even_share,
        )
    )
    if state.statuses[Status.QUEUED] and entry_status(state) is Status.ACTIVE:
        _admit(state, 1)


def admit_beside_full_items(state: State) -> bool:
    """Let queued items stand in for those whose last places are held, perhaps by drop-outs."""
    if not state.statuses[Status.QUEUED]:
        return False
    with_places = sum(item.places_left > 0 for item in state.active.items)
    room = (state.settings.max_items_in_field or 0) - with_places
    if room > 0:
        _admit(state, room)
    return room > 0


def _admit(state: State, count: int) -> None:
    queue = (item for item in state.items.values() if item.status is Status.QUEUED)
    for item in islice(queue, count):
        set_status(state, item, Status.ACTIVE)
