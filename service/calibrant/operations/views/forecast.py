"""How many more examinees must arrive to fill the active items."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from statistics import fmean

from calibrant.engine.items.sets import in_units
from calibrant.engine.selection.reach import Reach
from calibrant.engine.settings import Settings
from calibrant.operations.reach import Offer
from calibrant.store.views import Sitting

_FEWEST_SITTINGS = 20  # fewer say too little of those to come
_MOST_BOTTLENECKS = 100  # of each kind, since each takes a pass over the items


def counted_share(sittings: Sequence[Sitting], settings: Settings) -> float:
    """Of the turns that the pool could fill, the share that brought a response that counts.

    Omissions, rapid guesses and examinees who leave take the rest. How small the pool was then
    has no part in it.
    """
    shares = [
        counted / (max(given, settings.items_per_examinee) if left_early else given)
        for given, counted, left_early in sittings
    ]
    return fmean(shares) if len(shares) >= _FEWEST_SITTINGS and any(shares) else 1


def examinees_needed(
    places: Mapping[str, int], offer: Offer, reach: Reach, counted_share: float = 1
) -> int:
    """Enough for the tightest bottleneck, if those to come are like the latest arrivals.

    `places` has the responses that each item lacks.
    """
    places = {key: count for key, count in places.items() if count > 0 and reach.takers.get(key)}
    if not places:
        return 0

    def takers_of(item_ids: Sequence[str]) -> int:
        return reduce(or_, map(reach.takers.__getitem__, item_ids))

    def to_fill(item_ids: Sequence[str], most_each: float) -> float:
        """Where an examinee gets at most `most_each` of these items."""
        share = takers_of(item_ids).bit_count() / len(reach.turns)
        return sum(map(places.__getitem__, item_ids)) / (share * most_each)

    exposure = offer.settings.max_exposure or 1
    needs = [
        *(to_fill([item_id], exposure) for item_id in places),
        *(to_fill(item_ids, most) for item_ids, most in _rationed(places, offer)),
        *_to_fit_into_turns(places, offer, reach),
    ]
    return math.ceil(round(max(needs) / counted_share, 6))


def _rationed(places: Mapping[str, int], offer: Offer) -> Iterator[tuple[list[str], int]]:
    """Items of which an examinee gets only so many: a content area's, or mutual enemies."""
    limits, by_area = offer.settings.content_limits, defaultdict(list)
    for item in offer.items:
        if item.id in places and item.content in limits:
            by_area[item.content].append(item.id)
    yield from ((item_ids, limits[area]) for area, item_ids in by_area.items())

    enemies = offer.enemies
    with_enemies = sorted(places.keys() & enemies, key=lambda key: (-len(enemies[key]), key))
    for item_id in islice(with_enemies, _MOST_BOTTLENECKS):
        rivals, candidates = [item_id], (enemies[item_id] - {item_id}) & places.keys()
        for other in sorted(candidates):
            if enemies[other].issuperset(rivals):
                rivals.append(other)
        yield rivals, 1


def _to_fit_into_turns(places: Mapping[str, int], offer: Offer, reach: Reach) -> Iterator[float]:
    """The items that only some examinees can get must fit into those examinees' turns."""
    by_takers: Counter[int] = Counter()
    for item_id, count in places.items():
        by_takers[reach.takers[item_id]] += count
    # Sets of three can fill only three of five turns.
    units = [unit for unit in in_units(offer.items) if reach.takers[unit[0].id]]
    step, in_field = math.gcd(*map(len, units)), offer.settings.max_items_in_field or math.inf
    turns = [min(asked, in_field) // step * step for asked in reach.turns]

    likeliest = sorted(by_takers, key=lambda takers: takers.bit_count() / by_takers[takers])
    for takers in (reduce(or_, by_takers), *likeliest[:_MOST_BOTTLENECKS]):
        theirs = sum(count for others, count in by_takers.items() if others | takers == takers)
        yield theirs * len(turns) / sum(each for k, each in enumerate(turns) if takers >> k & 1)
