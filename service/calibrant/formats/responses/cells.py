"""Turning the cells of a response file into small integers, each spelling only once."""

import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import count, filterfalse, repeat

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from calibrant.engine.inputs.fields import MAX_ID_LENGTH, Id, Text
from calibrant.engine.items.keys import folded
from calibrant.formats.cells import Codes, is_missing, number, text
from calibrant.formats.tables.chunks import Chunk, Spelled
from calibrant.formats.tables.table import Table
from calibrant.irt.models import MAX_SCORE
from calibrant.validation import explain

NONE = -1
MAX_OPTIONS = 30_000  # different ones in a file, so that two bytes can number them

Numbers = NDArray[np.int32]

_ID: TypeAdapter[str] = TypeAdapter(Id)
_TEXT: TypeAdapter[str] = TypeAdapter(Text)
_PLAIN_ID = rf"[\w.-]{{1,{MAX_ID_LENGTH}}}"
_PLAIN_IDS = re.compile(f"{_PLAIN_ID}(?:/{_PLAIN_ID})*+", re.ASCII)
_TRUTH = {"true": 1, "false": 0}
_DIGITS = re.compile(r"(\d+)")
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_SORTED_DIGITS = 20


class NoScore(ValueError):
    def __init__(self, cell: str) -> None:
        cell = cell.strip()
        self.cause = f"{cell!r:.64} is neither empty nor a whole number from 0 to {MAX_SCORE}"
        self.advice = "If it is a code, name it with --missing or --wrong"
        if cell[:1].isalpha():
            self.advice += (
                "; if an option, give the item a key; if a level for DIF, head the column "
                "attributes.NAME"
            )
        super().__init__(f"{self.cause}. {self.advice}")

    def about(self, what: str) -> str:
        return f"{self.cause} ({what}). {self.advice}"


class BadCell(ValueError):
    """A cell's error, with its row and column within the chunk's `Spelled`."""

    def __init__(self, error: ValueError, row: int, column: int) -> None:
        super().__init__(str(error))
        self.error, self.row, self.column = error, row, column

    def about(self, what: str) -> str:
        return self.error.about(what) if isinstance(self.error, NoScore) else f"{self} ({what})"


class Coder(dict[str, int]):
    """A cache of `parse`, which turns a cell into a number. Each spelling is parsed once."""

    def __init__(self, parse: Callable[[str], int]) -> None:
        self.parse = parse

    def __missing__(self, cell: str) -> int:
        code = self[cell] = self.parse(cell)
        return code

    def codes(self, cells: Spelled) -> Numbers:
        try:
            found = np.fromiter(map(self.__getitem__, cells.spellings), np.int32)
        except ValueError:
            raise self._first_bad(cells) from None
        return found.take(cells.which)

    def column(self, table: Table, first: int, chunk: Chunk, k: int) -> Numbers:
        """The numbers for column `k` of a chunk that starts at row `first`."""
        try:
            return self.codes(chunk.spelled([k]))[:, 0]
        except BadCell as error:
            raise table.refuse(first + error.row, k, str(error)) from None

    def _first_bad(self, cells: Spelled) -> BadCell:
        for at, spelling in enumerate(cells.which.ravel().tolist()):
            try:
                self[cells.spellings[spelling]]
            except ValueError as error:
                return BadCell(error, *divmod(at, cells.which.shape[1]))
        raise AssertionError("a spelling was refused once and taken the next time")


class Names(Coder):
    """Numbers names as it meets them. `clean` gives a cell's name, or "" for none."""

    def __init__(self, limit: int, what: str, clean: Callable[[str], str]) -> None:
        super().__init__(self._number)
        self.limit, self.what, self.clean = limit, what, clean
        self.numbers: dict[str, int] = {}

    def _number(self, cell: str) -> int:
        if not (name := self.clean(cell)):
            return NONE
        if len(self.numbers) == self.limit and name not in self.numbers:
            raise ValueError(f"over the limit of {self.limit:,} {self.what}")
        return self.numbers.setdefault(name, len(self.numbers))

    def in_order(self) -> tuple[list[str], Numbers]:
        """The names sorted with Q2 before Q10, and each number's place in that order."""
        names = list(self.numbers)
        joined = "\n".join(names)
        order = sorted(range(len(names)), key=names.__getitem__)
        # A plain sort is enough if all names have their digits in the same places. Otherwise sort
        # again with the numbers padded with zeros.
        if len(set(joined.translate(_AS_ZEROS).split("\n"))) > 1:
            parts = _DIGITS.split(joined)
            parts[1::2] = map(str.zfill, parts[1::2], repeat(_SORTED_DIGITS))
            order.sort(key="".join(parts).split("\n").__getitem__)
        positions = np.empty(len(names), np.int32)
        positions[order] = np.arange(len(names))
        return [names[k] for k in order], positions


class Ids(Names):
    """Names of which there may be millions. `barred` has the words, in lower case, to refuse."""

    def __init__(
        self, limit: int, what: str, clean: Callable[[str], str], barred: Collection[str] = ()
    ) -> None:
        super().__init__(limit, what, clean)
        self._barred = frozenset(barred)

    def codes(self, cells: Spelled) -> Numbers:
        """A shortcut: if no new id needs cleaning, as is usual, number them all at once."""
        new = list(filterfalse(self.__contains__, cells.spellings))
        joined = "/".join(new)
        if (
            _PLAIN_IDS.fullmatch(joined)
            and "_x" not in joined
            and joined.count("/") < len(new) <= self.limit - len(self.numbers)
            and self._barred.isdisjoint(joined.lower().split("/"))
            and self.numbers.keys().isdisjoint(new)
        ):
            numbered = dict(zip(new, count(len(self.numbers))))
            self.update(numbered)
            self.numbers.update(numbered)
        return super().codes(cells)


class Answers(Names):
    """Numbers the scores in a file and, where there are `keys` to score them by, the options."""

    def __init__(self, missing: Codes, wrong: Codes, keys: Collection[str]) -> None:
        super().__init__(MAX_OPTIONS, "different responses", self._answer)
        self._missing, self.wrong, self._keys = missing, wrong, keys

    def scores(self) -> NDArray[np.int8]:
        """The score that each numbered answer stands for, or NONE if it can only be an option."""
        found = [0 if each in self.wrong else score_in(each) for each in self.numbers]
        return np.array(found, np.int8)

    def is_blank(self, cell: str) -> bool:
        return is_missing(cell) or cell in self._missing

    def could_be(self, cell: str) -> bool:
        """Whether the cell is a score or a key, and so shows that its column is an item's."""
        return score_in(cell) != NONE or cell in self.wrong or folded(cell) in self._keys

    def _answer(self, cell: str) -> str:
        if cell in self._missing:
            return ""
        if cell in self.wrong:
            return verbatim(cell)
        if is_missing(cell) and folded(cell) not in self._keys:
            return ""
        if not self._keys and score_in(cell) == NONE:
            raise NoScore(cell)
        return verbatim(cell)


class Options(Names):
    """Numbers the options in a column beside the scores. An essay or the like is left out."""

    def __init__(self, missing: Codes) -> None:
        super().__init__(MAX_OPTIONS, "options", self._option)
        self._missing = missing

    def __missing__(self, cell: str) -> int:
        with suppress(ValueError):
            if (code := self.parse(cell)) != NONE:
                self[cell] = code
            return code
        return NONE

    def _option(self, cell: str) -> str:
        return "" if cell in self._missing or cell.strip() in ("NA", ".") else verbatim(cell)


def score_in(cell: str) -> int:
    """NONE if the cell is no score."""
    try:
        value = float(_TRUTH[word]) if (word := cell.strip().lower()) in _TRUTH else number(cell)
    except ValueError:
        return NONE
    return int(value) if value in range(MAX_SCORE + 1) else NONE


def seconds_in(cell: str) -> float:
    """NaN if the cell is no time. The response still counts, so that refuses no file."""
    with suppress(ValueError):
        if 0 <= (seconds := number(cell)) < math.inf:
            return seconds
    return math.nan


def whether(cell: str) -> int:
    """A yes-or-no cell as 1 or 0, or NONE if it is empty."""
    if is_missing(cell):
        return NONE
    if (value := score_in(cell)) not in (0, 1):
        raise ValueError(f"{cell.strip()!r:.64} is neither empty nor a whole number from 0 to 1")
    return value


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
