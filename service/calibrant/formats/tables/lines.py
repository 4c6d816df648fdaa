"""A text file's lines and cells, counted against the limits as they are read."""

import csv
import io
from collections import deque
from collections.abc import Iterator

import numpy as np

from calibrant.formats.limits import Budget, Limits
from calibrant.formats.source import bad_file, not_text, too_large
from calibrant.formats.tables.chunks import PlainLines, Row

SEPARATORS = ",;\t|"
BLANK = " "  # parts cells too, where no other separator gives a table

_MAX_CELL = 2**20  # characters: room for the longest list of enemies
_BLOCK = 2**18  # characters, and the rest of their last line
_FEW_LINES = 2**14  # characters

csv.field_size_limit(_MAX_CELL)


class Lines(Iterator[str]):
    """Gives a line at a time, or many at once as a block."""

    def __init__(self, content: io.BufferedReader, name: str, limits: Limits) -> None:
        self.name = name
        self.waiting: deque[str] = deque()  # read from the file, and not yet given
        self._file = io.TextIOWrapper(content, encoding="utf-8-sig", newline="")
        self._lines = Budget(name, limits.rows, "lines, empty ones included")
        # Counted before the lines are split, since one row can hold any number of cells.
        self.cells = Budget(name, limits.cells, "cells, empty ones included")
        self._separators, self._columns = SEPARATORS, limits.columns
        self.in_row: int | None = None  # separators read since a splitter last began a row

    def __next__(self) -> str:
        if not self.waiting:
            self.put_back(self.block(_FEW_LINES))
        if not self.waiting:
            raise StopIteration
        return self.waiting.popleft()

    def head(self, count: int, length: int) -> list[str]:
        """The next lines, up to about `length` characters, which will still be given."""
        head: list[str] = []
        while len(head) < count and length > 0 and (line := next(self, None)):
            head.append(line)
            length -= len(line)
        self.waiting.extendleft(reversed(head))
        return head

    def count_blanks(self) -> None:
        """Count spaces as separators too from now on, for a table whose cells they part."""
        self._separators += BLANK
        self._count_cells(sum(line.count(BLANK) for line in self.waiting))

    def block(self, length: int = _BLOCK) -> bytes:
        """Whole lines as UTF-8, from after those that are waiting. It is empty at the end."""
        try:
            block = (self._file.read(length) + self._file.readline()).encode()
        except UnicodeDecodeError as error:
            raise not_text(self.name, "UTF-8", error) from None
        text = np.frombuffer(block, np.uint8)

        def count(character: str) -> int:
            return int(np.count_nonzero(text == ord(character)))

        bare_returns = count("\r") and count("\r") - block.count(b"\r\n")
        self._lines.spend(count("\n") + bare_returns)
        self._count_cells(sum(map(count, self._separators)))
        return block

    def _count_cells(self, separators: int) -> None:
        self.cells.spend(separators)
        if self.in_row is not None:
            self.in_row = separators = self.in_row + separators
        # The count goes by whole blocks, so up to one block of it may belong to other rows.
        if separators > self._columns + _BLOCK:
            raise too_large(self.name, f"{self._columns:,} columns")

    def put_back(self, block: bytes) -> None:
        self.waiting.extend(map(bytes.decode, block.splitlines(keepends=True)))


class Splitter(Iterator[Row]):
    """Splits a row at a time with the csv module or, where lines are plain, a block at a time."""

    def __init__(self, lines: Lines, separator: str) -> None:
        self._lines, self._separator = lines, separator
        self._plain_lines = 0
        source: Iterator[str] = lines
        if separator == BLANK:
            lines.count_blanks()
            source = map(str.rstrip, lines)
        self._reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)

    def __next__(self) -> Row:
        self._lines.in_row = 0
        try:
            return next(self._reader)
        except csv.Error as error:
            place = f"{self._lines.name}, line {self._reader.line_num + self._plain_lines}"
            cause = "a quotation mark is out of place, here or above, or a cell is too long"
            raise bad_file(place, f"{cause} ({error})") from None

    def parts(self, width: int) -> Iterator[PlainLines | Iterator[Row]]:
        """The rest of the file, as chunks and row iterators. Use up each before the next."""
        yield self._waiting_rows()
        while block := self._next_block():
            if chunk := PlainLines.of(block, self._separator, width):
                self._plain_lines += len(chunk)
                yield chunk
            else:
                self._lines.put_back(block)
                yield self._waiting_rows()

    def count_padding(self, cells: int) -> None:
        self._lines.cells.spend(cells)

    def _next_block(self) -> bytes:
        self._lines.in_row = 0
        return self._lines.block()

    def _waiting_rows(self) -> Iterator[Row]:
        while self._lines.waiting:
            yield next(self)
