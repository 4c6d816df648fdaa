"""Who is eligible for an item, by its `groups` and `requires`, and how many of them have come."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem


class Audience(NamedTuple):
    """The examinees that an item is kept to. An empty part keeps nobody out."""

    groups: frozenset[str] = frozenset()
    requires: frozenset[str] = frozenset()

    @classmethod
    def of(cls, item: PretestItem) -> Self:
        return cls(frozenset(item.groups), frozenset(item.requires))


EVERYONE = Audience()


@dataclass(slots=True)
class Turnout:
    """Running totals for one audience. An item's exposure and share count how far they rise."""

    arrivals: int = 0
    # How many assignments each of its items would have had under an even split, as of the last
    # arrival.
    even_share: float = 0.0
    share_since: float = 0.0  # what has been added to that since


def eligible(audiences: Iterable[Audience], evidence: Sequence[Arrival]) -> list[bool]:
    """Whether the examinee who sent this evidence is in each audience."""
    group = next((arrival.group for arrival in reversed(evidence) if arrival.group), None)
    met: set[str] | None = None
    found = []
    for groups, requires in audiences:
        is_in = not groups or group in groups
        if is_in and requires:
            met = _items_met(evidence) if met is None else met
            is_in = not requires.isdisjoint(met)
        found.append(is_in)
    return found


def turns(evidence: Sequence[Arrival], default: int) -> int:
    """The most pretest items that the examinee who sent this evidence takes."""
    asked = evidence[0].items_per_examinee
    return default if asked is None else asked


def _items_met(evidence: Sequence[Arrival]) -> set[str]:
    """The operational items shown. One with a null score was not reached."""
    met: set[str] = set()
    for arrival in evidence:
        met.update(arrival.seen or ())
        met.update(each["item_id"] for each in arrival.responses or () if each["score"] is not None)
    return met
