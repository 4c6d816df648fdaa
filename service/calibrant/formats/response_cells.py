"""Turning the cells of a response file into small integers, each spelling only once."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from calibrant.engine.inputs import Id, Text
from calibrant.formats.cells import is_missing, number, text
from calibrant.formats.table import Row, Table
from calibrant.irt.models import MAX_SCORE
from calibrant.validation import explain

NONE = -1

_ID: TypeAdapter[str] = TypeAdapter(Id)
_TEXT: TypeAdapter[str] = TypeAdapter(Text)
_TRUTH = {"true": 1, "false": 0}
_DIGITS = re.compile(r"\d+")


class Coder(dict[str, int]):
    """Remembers what `parse` made of each cell, so that a column costs one look-up a row."""

    def __init__(self, parse: Callable[[str], int]) -> None:
        self.parse = parse

    def __missing__(self, cell: str) -> int:
        code = self[cell] = self.parse(cell)
        return code

    def column(
        self, table: Table, first: int, rows: list[Row], k: int, item_column: int | None = None
    ) -> NDArray[np.int32]:
        """A refusal names the item in `item_column`, if there is one."""
        try:
            return self.codes(map(itemgetter(k), rows), len(rows))
        except ValueError as error:
            row = next(n for n, cells in enumerate(rows, first) if cells[k] not in self)
            item = "" if item_column is None else text(rows[row - first][item_column])
            cause = f"{error} (item {item!r:.64})" if item else str(error)
            raise table.refuse(row, k, cause) from None

    def codes(self, cells: Iterable[str], count: int) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, cells), np.int32, count)


class Scores(Coder):
    def __init__(self, highest: int = MAX_SCORE) -> None:
        super().__init__(partial(_score, highest=highest))
        self._highest_digit = min(highest, 9)

    def table(self, rows: list[tuple[str, ...]]) -> NDArray[np.int32]:
        """Where every cell is one digit or empty, as most are, no cell is looked up."""
        count = len(rows) * len(rows[0])
        joined = np.frombuffer(",".join(map(",".join, rows)).encode(), np.uint8)
        places = np.flatnonzero(joined != ord(","))
        digits, cells = joined[places] - ord("0"), places - np.arange(len(places))
        is_simple = len(joined) - len(places) == count - 1 and np.diff(cells).all()
        if is_simple and (digits <= self._highest_digit).all():
            codes = np.full(count, NONE, np.int32)
            codes[cells] = digits
        else:
            codes = self.codes(chain.from_iterable(rows), count)
        return codes.reshape(len(rows), -1)


class Names(Coder):
    """Numbers names in the order in which they first appear."""

    def __init__(self, limit: int, what: str, clean: Callable[[str], str]) -> None:
        super().__init__(self._number)
        self.limit, self.what, self.clean = limit, what, clean
        self.numbers: dict[str, int] = {}

    def _number(self, cell: str) -> int:
        name = self.clean(cell)
        if name and name not in self.numbers:
            if len(self.numbers) == self.limit:
                raise ValueError(f"over the limit of {self.limit:,} {self.what}")
            self.numbers[name] = len(self.numbers)
        return self.numbers.get(name, NONE)

    def in_order(self) -> tuple[list[str], NDArray[np.int32]]:
        """The names sorted, with Q2 before Q10, and the position there of each number."""
        names = sorted(self.numbers, key=lambda n: (_DIGITS.sub(lambda d: d[0].zfill(20), n), n))
        positions = np.empty(len(names), np.int32)
        positions[[self.numbers[name] for name in names]] = np.arange(len(names))
        return names, positions


def identifier(cell: str) -> str:
    return _checked(_ID, text(cell))


def verbatim(cell: str) -> str:
    return _checked(_TEXT, text(cell))


def optional(cell: str) -> str:
    return "" if is_missing(cell) else verbatim(cell)


def _checked(kind: TypeAdapter[str], words: str) -> str:
    try:
        return words and kind.validate_python(words)
    except ValidationError as error:
        raise ValueError(explain(error.errors())) from None


def _score(cell: str, highest: int) -> int:
    if is_missing(cell):
        return NONE
    try:
        value = float(_TRUTH[word]) if (word := cell.strip().lower()) in _TRUTH else number(cell)
    except ValueError:
        value = NONE
    if value not in range(highest + 1):
        raise ValueError(
            f"{cell.strip()!r:.64} is neither empty nor a whole number from 0 to {highest}"
        )
    return int(value)
