"""How many more examinees must arrive to fill the active items."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from calibrant.engine.items.sets import in_units
from calibrant.engine.items.status import Status
from calibrant.engine.selection.reach import Reach
from calibrant.operations.reach import Offer

_FEWEST_FOR_YIELD = 200
_MOST_BOTTLENECKS = 100  # each takes a pass over the items

Counts = tuple[str, Status, int, int]  # an item's id, status, responses and target


def examinees_needed(items: Sequence[Counts], examinees: int, offer: Offer, reach: Reach) -> int:
    """Enough for the tightest bottleneck, if those to come are like the latest arrivals.

    Nobody gets an item twice, and the items that only some can get must fit into their turns.
    """
    places: Counter[int] = Counter()  # by takers
    for_one_item = 0.0
    for item_id, _, responses, target in items:
        if responses < target and (takers := reach.takers.get(item_id)):
            places[takers] += target - responses
            share = takers.bit_count() / len(reach.turns) * (offer.settings.max_exposure or 1)
            for_one_item = max(for_one_item, (target - responses) / share)
    if not places:
        return 0
    yields = _yields(items, examinees, offer, reach)

    def to_fill(takers: int) -> float:
        theirs = sum(count for others, count in places.items() if others | takers == takers)
        return theirs * len(yields) / sum(each for k, each in enumerate(yields) if takers >> k & 1)

    likeliest = sorted(places, key=lambda takers: takers.bit_count() / places[takers])
    bottlenecks = [reduce(or_, places), *likeliest[:_MOST_BOTTLENECKS]]
    return math.ceil(round(max(for_one_item, *map(to_fill, bottlenecks)), 6))


def _yields(items: Sequence[Counts], examinees: int, offer: Offer, reach: Reach) -> list[float]:
    """The responses to expect from examinees like each of the latest arrivals."""
    responses = sum(count for _, _, count, _ in items)
    if examinees >= _FEWEST_FOR_YIELD and responses:
        # What examinees really yield, after omissions, rapid guesses and content limits.
        usual_turns = sum(reach.turns) / sum(map(bool, reach.turns))
        return [responses / examinees * turns / usual_turns for turns in reach.turns]
    # Sets of three can fill only three of five turns.
    units = [unit for unit in in_units(offer.items) if reach.takers[unit[0].id]]
    step, in_field = math.gcd(*map(len, units)), offer.settings.max_items_in_field or math.inf
    return [min(turns, in_field) // step * step for turns in reach.turns]
