"""Which items an examinee may not be given."""

from collections import defaultdict

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.items.item import PoolItem
from calibrant.engine.state import State


def barred_by_evidence(state: State, examinee: Examinee) -> set[str]:
    """Items that the platform excluded or has shown, and enemies of those it has shown."""
    enemies = _enemies(state)
    barred: set[str] = set()
    for arrival in examinee.arrivals:
        if arrival.exclude:
            barred.update(arrival.exclude)
        if arrival.seen:
            barred.update(arrival.seen, *(enemies.get(seen, ()) for seen in arrival.seen))
        if enemies and arrival.responses:
            barred.update(*(enemies.get(each["item_id"], ()) for each in arrival.responses))
    return barred


def barred(state: State, examinee: Examinee) -> set[str]:
    """The ids of items this examinee may not get: excluded, enemies, or met in any test."""
    items = barred_by_evidence(state, examinee)
    items.update(examinee.given)
    if examinee.person_id is not None:
        items.update(state.met.get(examinee.person_id, ()))
    return items


def are_in_force(state: State) -> bool:
    """Whether `allow` can refuse anything."""
    settings = state.settings
    return bool(_enemies(state) or settings.content_limits or settings.max_exposure)


def allow(state: State, examinee: Examinee, item: PoolItem) -> bool:
    """The rules that depend on what has been given so far."""
    settings = state.settings
    arrivals = state.tally.arrivals - item.arrivals_before
    # The small term keeps 0.1 × 30 from counting as more than 3.
    if settings.max_exposure and item.given + 1e-9 >= settings.max_exposure * arrivals:
        return False
    enemies = _enemies(state).get(item.id)
    if enemies and not enemies.isdisjoint(examinee.given):
        return False
    area = item.definition.content
    if area is None or area not in settings.content_limits:
        return True
    taken = sum(state.items[given].definition.content == area for given in examinee.given)
    return taken < settings.content_limits[area]


def _enemies(state: State) -> dict[str, set[str]]:
    if state.enemies is None:
        pairs = defaultdict(set)
        for item in [*state.bank.items, *(each.definition for each in state.items.values())]:
            for enemy in item.enemies:
                pairs[item.id].add(enemy)
                pairs[enemy].add(item.id)
        state.enemies = dict(pairs)
    return state.enemies
