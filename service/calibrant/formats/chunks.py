"""A run of a table's rows, whose columns are read as a few spellings and a number for each cell.

A response file has millions of cells and few different ones, so only those become strings.
"""

from collections.abc import Sequence
from itertools import chain, count
from operator import itemgetter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Indices

Row = list[str]

_WORD = 8  # bytes of a cell that are compared at once
_FIRST_BYTES = np.array([2 ** (8 * n) - 1 for n in range(_WORD + 1)], "<u8")  # masks, by length
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # any large odd number spreads words over the hashes
_SMALL = 2**16  # numbers below this are counted, which is quicker than sorting them
_NEWLINE, _QUOTE = b'\n"'


class Spelled(NamedTuple):
    spellings: list[str]  # each different cell once
    which: Indices  # rows by columns: positions in `spellings`


class Chunk(Protocol):
    def __len__(self) -> int: ...
    def spelled(self, columns: Sequence[int]) -> Spelled: ...


class Rows(list[Row]):
    """A chunk that the csv module or a workbook has split."""

    def spelled(self, columns: Sequence[int]) -> Spelled:
        picked = map(itemgetter(*columns), self)
        cells = chain.from_iterable(picked) if len(columns) > 1 else picked
        return _spelled(list(cells), len(self))


class PlainLines:
    """A chunk of UTF-8 in which every separator and line end ends a cell."""

    def __init__(self, data: bytes, starts: Indices, ends: Indices) -> None:
        self._data, self._starts, self._ends = data, starts, ends

    @classmethod
    def of(cls, data: bytes, separator: str, width: int) -> "PlainLines | None":
        """None unless the csv module would find the same cells, `width` of them in each line."""
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        data = data if data.endswith(b"\n") else data + b"\n"
        text = np.frombuffer(data, np.uint8)
        is_newline = text == _NEWLINE
        ends = np.flatnonzero(is_newline | (text == ord(separator)))
        cells, excess = divmod(len(ends), int(np.count_nonzero(is_newline)))
        if excess or cells < width or not is_newline[ends[cells - 1 :: cells]].all():
            return None
        starts = np.append(0, ends[:-1] + 1)
        if b"\0" in data or (separator == " " and (starts == ends).any()):
            return None
        if b'"' in data:
            quoted = (text[starts] == _QUOTE) & (text[ends - 1] == _QUOTE) & (ends - starts > 1)
            if 2 * np.count_nonzero(quoted) != np.count_nonzero(text == _QUOTE):
                return None
            starts, ends = starts + quoted, ends - quoted
        first, last = starts.reshape(-1, cells), ends.reshape(-1, cells)
        return None if (first[:, width:] < last[:, width:]).any() else cls(data, first, last)

    def __len__(self) -> int:
        return len(self._starts)

    def spelled(self, columns: Sequence[int]) -> Spelled:
        starts, ends = (each.take(columns, axis=1).ravel() for each in (self._starts, self._ends))
        lengths = ends - starts
        size = max(-(-int(lengths.max()) // _WORD), 1)  # in words, of the longest cell
        # One long cell among many short ones must not make them all that long.
        if size * len(starts) <= 2 * len(self._data):
            words = self._words(starts, lengths, size)
            hashes = words[:, 0] if size == 1 else words @ np.full(size, _MIXER).cumprod()
            examples, index = distinct(hashes)
            if size == 1 or (words[examples][index] == words).all():
                cells = words[examples].view(f"S{size * _WORD}").ravel().tolist()
                return Spelled(b"\n".join(cells).decode().split("\n"), index.reshape(len(self), -1))
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        return _spelled([self._data[start:end].decode() for start, end in spans], len(self))

    def _words(self, starts: Indices, lengths: Indices, size: int) -> NDArray[np.uint64]:
        """A row for each cell: its bytes as numbers, filled up with zeros."""
        padded = self._data + bytes(size * _WORD)
        from_each_byte = np.ndarray((len(self._data), size), "<u8", padded, strides=(1, _WORD))
        left = lengths[:, None] - _WORD * np.arange(size)
        return np.asarray(from_each_byte[starts] & _FIRST_BYTES.take(left, mode="clip"))


def distinct(numbers: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """A position at which each different number stands, and which of them each number is."""
    if (highest := int(numbers.max(initial=0))) < _SMALL:
        small, rank = numbers.astype(np.intp), np.zeros(highest + 1, np.intp)
        rank[small] = 1
        index = (rank.cumsum() - 1).take(small)
    else:
        index = np.unique(numbers, return_inverse=True)[1]
    examples = np.empty(index.max(initial=-1) + 1, np.intp)
    examples[index] = np.arange(len(index))
    return examples, index


def _spelled(cells: list[str], rows: int) -> Spelled:
    positions = dict(zip(dict.fromkeys(cells), count()))
    index = np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
    return Spelled(list(positions), index.reshape(rows, -1))
