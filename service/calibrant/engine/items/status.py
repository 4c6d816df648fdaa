"""Moving items between statuses, and keeping the field full from the queue."""

from itertools import islice

from calibrant.engine.facts.pool import StatusChanged
from calibrant.engine.items.item import OPEN, PoolItem, Status
from calibrant.engine.state import State


def entry_status(state: State) -> Status:
    """Active if the field has room, and otherwise queued."""
    cap = state.settings.max_items_in_field
    return "active" if cap is None or len(state.active) < cap else "queued"


def keep_counts(state: State, item: PoolItem) -> None:
    """Call after changing an item's counts: a restart takes a closed item's from its status."""
    if item.status not in OPEN:
        set_status(state, item, item.status)


def set_status(state: State, item: PoolItem, status: Status, target: int | None = None) -> None:
    """A new `target` is to be met in full, whatever the precision."""
    state.record(
        StatusChanged(
            item=item.id,
            status=status,
            target=target or item.target,
            floor=target or item.floor,
            responses=item.responses,
            omitted=item.omitted,
            given=item.given,
            clock=state.tally.clock,
        )
    )
    if state.statuses["queued"] and entry_status(state) == "active":
        _admit(state, 1)


def admit_beside_full_items(state: State) -> bool:
    """Let queued items stand in for those whose last places are held, perhaps by drop-outs."""
    if not state.statuses["queued"]:
        return False
    with_places = sum(item.places_left > 0 for item in state.active.items)
    room = (state.settings.max_items_in_field or 0) - with_places
    if room > 0:
        _admit(state, room)
    return room > 0


def _admit(state: State, count: int) -> None:
    queue = (item for item in state.items.values() if item.status == "queued")
    for item in islice(queue, count):
        set_status(state, item, "active")
