"""Which level of each factor the others are compared with, so that all items use the same one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from calibrant.engine.quality.dif_classes import Comparison

# Between levels of about one size, the reference would otherwise change from item to item.
_CLEARLY_LARGER = 1.1


class References(NamedTuple):
    """Candidates for each factor's reference level, by the factor's name."""

    wanted: Mapping[str, str] = {}  # the `dif_reference` setting
    largest: Mapping[str, str] = {}  # among all examinees

    def ranked(self, factor: str, sizes: Mapping[str, int]) -> list[str]:
        """One item's levels: the reference, and then the others from the largest down."""
        wanted, largest = self.wanted.get(factor), self.largest.get(factor)
        first = min(sizes, key=lambda name: (name != wanted, name != largest, -sizes[name], name))
        return sorted(sizes, key=lambda name: (name != first, -sizes[name], name))


class LevelSizes:
    """Each level's responses, summed over all items' comparisons.

    Arrivals are not counted instead, since that would keep a rare level's name after an erasure.
    """

    def __init__(self) -> None:
        self._responses: dict[str, Counter[str]] = {}  # by factor
        self.largest: dict[str, str] = {}

    def replace(self, old: Iterable[Comparison], new: Iterable[Comparison]) -> None:
        """One item has been compared afresh."""
        for sign, comparisons in ((-1, old), (1, new)):
            for (factor, level), count in _sizes(comparisons).items():
                self._responses.setdefault(factor, Counter())[level] += sign * count
        for factor, sizes in self._responses.items():
            [(level, most)] = sizes.most_common(1)
            if most > _CLEARLY_LARGER * sizes[self.largest.get(factor, "")]:
                self.largest[factor] = level


def _sizes(comparisons: Iterable[Comparison]) -> dict[tuple[str, str], int]:
    sizes = {}
    for each in comparisons:
        sizes[each.factor, each.reference] = each.reference_responses
        sizes[each.factor, each.level] = each.responses
    return sizes
