"""The items being given out, as the arrays that selectors score."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from weakref import WeakMethod

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.items.item import PoolItem
from calibrant.engine.selection.selectors.random import keyed_bits
from calibrant.irt.arrays import Array, Indices


class ActivePool:
    """A cache of the active items as arrays, updated only when an examinee needs it.

    An item's `slot` is its row in each array. Where items only leave, or join at the end, an update
    costs little more than a copy of the arrays.
    """

    units: Indices  # the slot of each unit's first item
    audiences: Indices
    table: Array
    salts: NDArray[np.uint64]
    places_left: Array
    given: Array
    given_at_entry: Array
    share_at_entry: Array

    def __init__(self, seed: int, describe: Callable[[PoolItem], Sequence[float] | Array]) -> None:
        self._seed = seed
        # Weak, so that a state that is dropped is freed at once, with no wait for the collector.
        self._describe = WeakMethod(describe)
        self._salts: dict[PoolItem, int] = {}
        self._changed: list[PoolItem] = []
        self._appended: list[PoolItem] = []  # admitted since the arrays were laid out
        self._vacated: list[int] = []  # the slots of those dismissed since
        self._stale = False
        self.by_audience: Counter[int] = Counter()
        self._lay_out([])

    def __len__(self) -> int:
        return len(self._salts)

    def admit(self, item: PoolItem) -> None:
        self._salts[item] = keyed_bits(self._seed, b"item", item.number) | 1
        self.by_audience[item.audience] += 1
        last = (self._appended or self.items or [item])[-1]
        self._stale |= item.number < last.number
        self._appended.append(item)

    def dismiss(self, item: PoolItem) -> None:
        del self._salts[item]
        self.by_audience[item.audience] -= 1
        if item.slot is None:
            self._stale = True
        else:
            self._vacated.append(item.slot)
        item.slot = item.description = None

    def invalidate(self) -> None:
        self._stale = True

    def recount(self, item: PoolItem) -> None:
        if item.slot is not None:
            self.places_left[item.slot] = item.places_left
            self.given[item.slot] = item.given

    def redescribe(self, item: PoolItem) -> None:
        if item.description is not None:
            item.description = None
            self._changed.append(item)

    def redescribe_all(self) -> None:
        for item in self._salts:
            item.description = None
        self._stale = True

    def refresh(self) -> None:
        if self._stale:
            self._stale = False
            self._changed.clear()
            # In the order they were added, so that ties fall the same way after a restart.
            self._lay_out(sorted(self._salts, key=lambda item: item.number))
        if self._vacated:
            self._close_gaps()
        if self._appended:
            self._append(self._appended)
        while self._changed:
            item = self._changed.pop()
            if item.slot is not None:
                self.table[item.slot] = self._description(item)

    def _description(self, item: PoolItem) -> Sequence[float] | Array:
        if item.description is None:
            describe = self._describe()
            assert describe is not None
            item.description = describe(item)
        return item.description

    def _lay_out(self, items: list[PoolItem]) -> None:
        self.items: list[PoolItem] = []
        self._first_of_set: dict[str, int] = {}
        self._vacated = []
        self._append(items)

    def _close_gaps(self) -> None:
        kept = np.ones(len(self.items), bool)
        kept[self._vacated] = False
        self.items, self._vacated = list(compress(self.items, kept.tolist())), []
        for name in ActivePool.__annotations__:  # the arrays
            setattr(self, name, getattr(self, name)[kept])
        self._first_of_set = {}
        self.units = self._seat(self.items, 0)
        self._summarise()

    def _append(self, items: list[PoolItem]) -> None:
        start = len(self.items)
        self.items, self._appended = self.items + items, []
        arrays = {
            "units": self._seat(items, start),
            "audiences": np.array([item.audience for item in items], np.intp),
            "table": np.array([self._description(item) for item in items]),
            "salts": np.array([self._salts[item] for item in items], np.uint64),
            "places_left": _floats(item.places_left for item in items),
            "given": _floats(item.given for item in items),
            "given_at_entry": _floats(item.given_at_entry for item in items),
            "share_at_entry": _floats(item.share_at_entry for item in items),
        }
        for name, new in arrays.items():
            setattr(self, name, np.concatenate([getattr(self, name), new]) if start else new)
        self._summarise()

    def _seat(self, items: list[PoolItem], start: int) -> Indices:
        """Give the items their slots. Returns their `units`."""
        units = []
        for slot, item in enumerate(items, start):
            item.slot, name = slot, item.definition.set
            units.append(slot if name is None else self._first_of_set.setdefault(name, slot))
        return np.array(units, np.intp)

    def _summarise(self) -> None:
        self.has_sets = bool(self._first_of_set)
        self.has_late_entries = bool(self.share_at_entry.any())


def _floats(values: Iterable[float]) -> Array:
    return np.fromiter(values, np.float64)
