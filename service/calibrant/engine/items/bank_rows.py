"""The curve of every revision of every operational item, at about 40 bytes each."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from itertools import compress
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.items.columns import Columns, column
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.curves import Curves
from calibrant.irt.grid import GRID
from calibrant.irt.models import ResponseModel, model_for

_Scalar = TypeVar("_Scalar", bound=np.generic)

_MOST_TABULATED = 50_000  # codes, at 1 KB each
_UNTABULATED = -1


class BankRows:
    """A row is one revision of one item. Rows are only ever added.

    A response is one number, its code: the row's `first_code` plus the score.
    """

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.ids: list[str] = []
        self._count = 0
        self._models: list[ResponseModel] = []
        # These three have spare room at their ends.
        self._model_numbers: NDArray[np.int16] = np.empty(0, np.int16)
        self._first_code: Indices = np.zeros(1, np.intp)  # by row, and then the next code
        self._values: Array = np.empty(0)  # each row's a, thresholds and c, end to end
        self._clear_table()

    def _clear_table(self) -> None:
        self._table: Array = np.empty((0, GRID.size))
        self._slots: NDArray[np.int32] = np.empty(0, np.int32)  # each code's place in the table
        self._filled = 0

    def __len__(self) -> int:
        return self._count

    @property
    def first_code(self) -> Indices:
        return self._first_code[: self._count + 1]

    def add(self, items: Columns) -> None:
        a, b, c, thresholds = (column(items, name) for name in ("a", "b", "c", "thresholds"))
        with_thresholds = list(compress(range(len(a)), thresholds))
        lengths = np.ones(len(a), np.intp)
        lengths[with_thresholds] = [len(thresholds[k]) for k in with_thresholds]
        ends = np.cumsum(lengths + 2)
        starts, values = ends - lengths - 2, np.empty(ends.max(initial=0))
        values[starts], values[starts + 1], values[ends - 1] = a, b, c
        for k in with_thresholds:
            values[starts[k] + 1 : ends[k] - 1] = thresholds[k]
        numbers = list(map(cache(self._number_of), column(items, "model"), lengths.tolist()))

        count, next_code = self._count, self._first_code[self._count]
        self._model_numbers = _put(self._model_numbers, count, numbers)
        self._first_code = _put(self._first_code, count + 1, next_code + np.cumsum(lengths + 1))
        self._values = _put(self._values, next_code + count, values)
        self.ids += items["id"]
        self._count += len(a)

    def snapshot(self) -> Self:
        """A copy for another thread. It can share the arrays, since rows are only appended."""
        other = copy(self)
        other._clear_table()
        return other

    def of_codes(self, codes: Indices) -> Indices:
        """The row of each code."""
        return self.first_code.searchsorted(codes, "right") - 1

    def slopes(self, rows: Sequence[int] | Indices) -> Array:
        """D·a of each of these rows."""
        return self._values.take(self._first_code[rows] + rows) * self.scale

    def curves(self, rows: Sequence[int] | Indices) -> Curves:
        """The curves of these rows alone, numbered from 0."""
        models = [self._models[number] for number in self._model_numbers[rows].tolist()]
        starts = (self._first_code[rows] + rows).tolist()
        values = [
            self._values[start : start + model.max_score + 2].tolist()
            for start, model in zip(starts, models, strict=True)
        ]
        return Curves(models, values)

    def curves_for(self, codes: Indices) -> tuple[Curves, Indices]:
        """The curves that these responses need, and the responses' codes there."""
        rows = self.of_codes(codes)
        curves = self.curves(rows)
        return curves, curves.first_code + codes - self._first_code[rows]

    def values_of(self, rows: Indices, family: str) -> list[Array]:
        """The values of one family's rows: a table for each length, with a column for each."""
        in_family = np.array([model.family == family for model in self._models], bool)
        rows = rows[in_family[self._model_numbers[rows]]]
        starts = self._first_code[rows] + rows
        lengths = self._first_code[rows + 1] + rows + 1 - starts
        return [
            self._values[starts[lengths == length] + np.arange(length)[:, None]]
            for length in dict.fromkeys(lengths.tolist())
        ]

    def log_table(self, codes: Indices) -> Array:
        """The log-probability on the grid of each code. Only those in use are worked out."""
        if len(self._slots) < self._first_code[self._count] or self._filled > _MOST_TABULATED:
            self._clear_table()
            self._slots = np.full(self._first_code[self._count], _UNTABULATED, np.int32)
        slots = self._slots.take(codes)
        if slots.min(initial=0) == _UNTABULATED:
            self._tabulate(np.unique(self.of_codes(codes[slots == _UNTABULATED])))
            slots = self._slots.take(codes)
        return self._table.take(slots, axis=0)

    def _tabulate(self, rows: Indices) -> None:
        curves = self.curves(rows)
        codes = self._first_code[rows][curves.item_of_code] + curves.score_of_code
        self._table = _put(self._table, self._filled, curves.log_table(GRID))
        self._slots[codes] = range(self._filled, self._filled + len(codes))
        self._filled += len(codes)

    def _number_of(self, name: str | None, max_score: int) -> int:
        # An item that names no model is logistic, and the 3PL's curve covers all of those.
        model = model_for(name or "3pl", max_score, self.scale)
        if model not in self._models:
            self._models.append(model)
        return self._models.index(model)


def _put(array: NDArray[_Scalar], at: int, new: Sequence[Any] | NDArray[Any]) -> NDArray[_Scalar]:
    """Write `new` from `at` on, into a larger array if need be."""
    end = at + len(new)
    if end > len(array):
        larger = np.empty((end + end // 2, *array.shape[1:]), array.dtype)
        larger[:at] = array[:at]
        array = larger
    array[at:end] = new
    return array
