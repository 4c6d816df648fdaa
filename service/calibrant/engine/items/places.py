"""Giving the places that a higher N opens to stored responses that came without one."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from calibrant.engine.corrections.survey import Scope
from calibrant.engine.facts.changes import PlacesGiven
from calibrant.engine.items.item import PoolItem
from calibrant.engine.state import State


def give_to_stored(state: State, items: Sequence[PoolItem]) -> None:
    """The oldest come first. Places that are held for assignments or scores stay held."""
    free = {item.id: item.places_left for item in items if item.places_left > 0}
    if not free:
        return
    rules, up_to, counted = state.rules, {}, Counter[str]()
    stored = state.archive.responses(Scope(items=free, only_no_place=True))
    for response in sorted(filter(rules.lacks_place, stored), key=attrgetter("seq")):
        item_id = response.item
        if counted[item_id] < free[item_id]:
            # A correction may still leave it out, and then it takes no place.
            counted[item_id] += rules.counted(response._replace(left_out=None)) is not None
            up_to[item_id] = response.seq
    if up_to:
        state.record(PlacesGiven(up_to, dict(+counted)))
