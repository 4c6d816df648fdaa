"""Which of the latest arrivals could have been given each item."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.selection.constraints import barred_by_evidence
from calibrant.engine.selection.eligibility import Audience, eligible, turns
from calibrant.engine.settings import Settings

LATEST_ARRIVALS = 200
_FEWEST_ARRIVALS = 20  # fewer say too little of those to come


class Reach(NamedTuple):
    turns: list[int]  # the items that each arrival asked for
    # By item. Bit k is set where arrival k could have got it.
    takers: dict[str, int]

    @property
    def starved(self) -> list[str]:
        return [item_id for item_id, takers in self.takers.items() if not takers]


def reach_of(
    units: Sequence[Sequence[PretestItem]],
    arrivals: Sequence[Sequence[Arrival]],
    enemies: Mapping[str, set[str]],
    settings: Settings,
) -> Reach:
    """`arrivals` holds each examinee's evidence. With too few, every item is open to anyone."""
    if len(arrivals) < _FEWEST_ARRIVALS:
        return Reach([settings.items_per_examinee], {item.id: 1 for unit in units for item in unit})
    asked = [turns(evidence, settings.items_per_examinee) for evidence in arrivals]
    audiences = list({Audience.of(item) for unit in units for item in unit})
    members: dict[Audience, int] = defaultdict(int)
    barred: dict[str, int] = defaultdict(int)
    for k, evidence in enumerate(arrivals):
        for audience, is_in in zip(audiences, eligible(audiences, evidence), strict=True):
            members[audience] |= is_in << k
        for item_id in barred_by_evidence(evidence, enemies):
            barred[item_id] |= 1 << k

    @cache
    def with_turns_for(size: int) -> int:
        return sum((count >= size) << k for k, count in enumerate(asked))

    takers: dict[str, int] = {}
    for unit in units:
        able = with_turns_for(len(unit))
        for item in unit:
            able &= members[Audience.of(item)] & ~barred[item.id]
            if settings.content_limits.get(item.content or "") == 0:
                able = 0
        takers |= {item.id: able for item in unit}
    return Reach(asked, takers)
