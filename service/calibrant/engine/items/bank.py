"""The operational items as they stand, and which revision of each held at any time."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import count, repeat
from math import inf
from operator import itemgetter
from sys import intern
from typing import Any, Self

import numpy as np

from calibrant.engine.inputs.arrival import OperationalResponse
from calibrant.engine.inputs.fields import score_too_high
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items import bank_scale
from calibrant.engine.items.bank_rows import BankRows
from calibrant.engine.items.columns import FIELDS, Columns, Values, columns_of, item_with, values_in
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.curves import Curves

_NO_ROW = -1
_ENEMIES = FIELDS.index("enemies")


def curves_of(items: Sequence[OperationalItem], scale: float) -> Curves:
    return Curves([item.response_model(scale) for item in items], [item.values for item in items])


class Bank:
    """Each revision of an item is a row. An examinee is scored by the rows at their arrival."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.version = 0
        self.contents = object()  # a key for caches: new at each change, and shared by snapshots
        self.rows = BankRows(scale)
        self.row_of: dict[str, int] = {}  # of the items in use
        # The removed items, each with its enemies. Those still apply, since a platform may go on
        # giving the item.
        self.removed: dict[str, list[str]] = {}
        # By the seq of an undone revision, the next arrival number at its undo.
        self.undone: dict[int, int] = {}
        self._values: dict[str, Values] = {}
        self._rows_by_version = [0]  # how many rows there were at each version
        self._earlier_row = array("i")  # by row, that of the same item's revision before it
        self._row_of_removed: dict[str, int] = {}
        self._removed_at: dict[int, int] = {}  # by row, the version that took it out of use

    def item(self, item_id: str) -> OperationalItem:
        return item_with(self._values[item_id])

    @property
    def items(self) -> list[OperationalItem]:
        """The items in use. This is slow for a large bank, so don't call it while exams wait."""
        return list(map(item_with, self._values.values()))

    def field(self, name: str) -> dict[str, Any]:
        """One field of each item in use, by id."""
        place = FIELDS.index(name)
        return {item_id: values[place] for item_id, values in self._values.items()}

    def some_fields(self, item_ids: Iterable[str], *names: str) -> list[tuple[Any, ...]]:
        """Two or more fields of each of these items. It is far quicker than building the items."""
        pick = itemgetter(*map(FIELDS.index, names))
        return [pick(self._values[item_id]) for item_id in item_ids]

    def max_score(self, item_id: str) -> int:
        """The highest score of an item that is in use or once was."""
        row, first_code = self.rows_of_item(item_id)[0], self.rows.first_code
        return int(first_code[row + 1] - first_code[row] - 1)

    def rows_of_item(self, item_id: str) -> list[int]:
        """A row for each of the item's revisions, the latest first."""
        row, rows = self.row_of.get(item_id, self._row_of_removed.get(item_id, _NO_ROW)), []
        while row != _NO_ROW:
            rows.append(row)
            row = self._earlier_row[row]
        return rows

    def values_of(self, family: str) -> list[Array]:
        return self.rows.values_of(np.fromiter(self.row_of.values(), np.intp), family)

    @cached_property
    def curves(self) -> Curves:
        """The curves of every row, numbered and coded as in `rows`."""
        return self.rows.curves(np.arange(len(self.rows)))

    @cached_property
    def warnings(self) -> list[str]:
        """A warning if the bank is not on the θ scale, which a stored one may not be."""
        is_wild = bank_scale.is_mostly_wild(self.field("b").values())
        return bank_scale.warnings(self.items) if is_wild else []

    def revise(self, items: Sequence[OperationalItem]) -> None:
        self.change(columns_of(items))

    def change(self, items: Columns, remove: Collection[str] = ()) -> None:
        """Add new items, replace known ones, and take some out of use."""
        self.version += 1
        self.contents = object()
        ids = list(map(intern, items["id"]))  # so that all revisions share one copy of an id
        items = items | {"id": ids}
        latest = self.row_of | self._row_of_removed if self.removed else self.row_of
        self._earlier_row.extend(map(latest.get, ids, repeat(_NO_ROW)))
        self.row_of.update(zip(ids, count(len(self.rows))))
        self._values.update(zip(ids, values_in(items), strict=True))
        self.rows.add(items)
        self._rows_by_version.append(len(self.rows))
        for item_id in self.removed.keys() & ids:
            del self.removed[item_id], self._row_of_removed[item_id]
        for item_id in remove:
            row = self._row_of_removed[item_id] = self.row_of.pop(item_id)
            self._removed_at[row] = self.version
            self.removed[item_id] = self._values.pop(item_id)[_ENEMIES]
        for cached in ("curves", "warnings"):
            vars(self).pop(cached, None)

    def snapshot(self) -> Self:
        """A copy that another thread can read while this one is revised."""
        other = copy(self)
        other.rows = self.rows.snapshot()
        other.row_of, other._values = dict(self.row_of), dict(self._values)
        other.removed, other._row_of_removed = dict(self.removed), dict(self._row_of_removed)
        return other

    def encode(
        self,
        responses: Sequence[OperationalResponse],
        version: int,
        other_versions: Mapping[str, int] | None = None,
    ) -> Indices:
        """A response vector as codes, by the bank as it stood at `version`.

        `other_versions` has the items that go by another version. A score on a removed item is left
        out, since a platform may go on giving the item.
        """
        ids = [response["item_id"] for response in responses]
        if len(set(ids)) < len(ids):
            repeated = Counter(ids).most_common(1)[0][0]
            raise Invalid("repeated_item", f"Item {repeated!r} is in the responses twice.")
        rows = list(map(self.row_of.get, ids)) if version == self.version else [None]
        if other_versions or None in rows:
            own = other_versions or {}
            rows = [self._row_at(item_id, own.get(item_id, version)) for item_id in ids]
        codes, first = [], self.rows.first_code.data
        for row, response in zip(rows, responses, strict=True):
            if (score := response["score"]) is not None and row is not None:
                codes.append(code := first[row] + score)
                if code >= first[row + 1]:
                    highest = first[row + 1] - first[row] - 1
                    raise score_too_high(response["item_id"], score, highest)
        if not codes:
            cause = "is null, or on an item that was removed" if None in rows else "is null"
            raise Invalid("invalid_request", f"Every score {cause}, so nothing shows the ability.")
        # Sorted, so that the order in which responses were sent can't touch the last digit.
        codes.sort()
        return np.array(codes, dtype=np.intp)

    def first_code_at(self, item_id: str, version: int) -> int | None:
        """The code of a score of 0 at `version`, or None if the item had been removed."""
        row = self.row_of.get(item_id) if version == self.version else None
        if row is None:
            row = self._row_at(item_id, version)
        return None if row is None else self.rows.first_code.item(row)

    def _row_at(self, item_id: str, version: int) -> int | None:
        rows, existing = self.rows_of_item(item_id), self._rows_by_version[version]
        if not rows:
            raise Invalid("unknown_item", f"Item {item_id!r} is not in the operational bank.")
        # An item added in mid-test is scored by its first parameters.
        row = next((row for row in rows if row < existing), rows[-1])
        return row if version < self._removed_at.get(row, inf) else None
