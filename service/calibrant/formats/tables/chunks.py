"""Runs of a table's rows, with each column given as its distinct cells and an index into them.

A response file has millions of cells and few different ones, so only those become strings. Lines
without awkward quoting are split with NumPy (`PlainLines`), which reads a wide file twice as fast
as the csv module and a long one six times as fast. Any other line goes to the csv module.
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
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # a large odd number, for hashing a cell's words into one
_SMALL = 2**16  # numbers below this are counted, which is quicker than sorting them
_NEWLINE, _QUOTE = b'\n"'


class Spelled(NamedTuple):
    """Some columns of a chunk."""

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
        starts = np.zeros_like(ends)
        np.add(ends[:-1], 1, out=starts[1:])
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
        """Find the distinct cells without making a string of each.

        Each cell's bytes are read as 64-bit words and hashed, and `distinct` sorts out the hashes.
        """
        is_run = list(columns) == list(range(columns[0], columns[0] + len(columns)))
        picked = slice(columns[0], columns[-1] + 1) if is_run else list(columns)
        starts, ends = self._starts[:, picked], self._ends[:, picked]
        lengths = ends - starts
        if (longest := int(lengths.max())) <= 1:
            characters, which = distinct(np.frombuffer(self._data, np.uint8).take(starts) * lengths)
            return Spelled([chr(each) if each else "" for each in characters.tolist()], which)
        size = -(-longest // _WORD)  # in words
        # Every cell is padded to the longest, so one very long cell rules this way out.
        if size * starts.size <= 2 * len(self._data):
            words = self._words(starts.ravel(), lengths.ravel(), size)
            hashes, which = distinct(words @ _MIXER ** np.arange(size, dtype=np.uint64))
            examples = np.empty((len(hashes), size), "<u8")
            examples[which] = words
            # Unless two different cells have the same hash.
            if size == 1 or (examples[which] == words).all():
                cells = examples.view(f"S{size * _WORD}").ravel().tolist()
                return Spelled(b"\n".join(cells).decode().split("\n"), which.reshape(starts.shape))
        spans = zip(starts.ravel().tolist(), ends.ravel().tolist(), strict=True)
        return _spelled([self._data[start:end].decode() for start, end in spans], len(self))

    def _words(self, starts: Indices, lengths: Indices, size: int) -> NDArray[np.uint64]:
        """A row for each cell: its bytes as numbers, filled up with zeros."""
        padded = self._data + bytes(size * _WORD)
        from_each_byte = np.ndarray((len(self._data), size), "<u8", padded, strides=(1, _WORD))
        left = lengths[:, None] - _WORD * np.arange(size)
        return np.asarray(from_each_byte[starts] & _FIRST_BYTES.take(left, mode="clip"))


def distinct(numbers: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indices]:
    """The different numbers, and which of them each number is."""
    if numbers.max(initial=0) >= _SMALL:
        return np.unique(numbers, return_inverse=True)
    small = numbers.astype(np.intp, copy=False)
    is_used = np.bincount(small.ravel()) > 0
    return np.flatnonzero(is_used), (is_used.cumsum() - 1).take(small)


def _spelled(cells: list[str], rows: int) -> Spelled:
    positions = dict(zip(dict.fromkeys(cells), count()))
    index = np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
    return Spelled(list(positions), index.reshape(rows, -1))
