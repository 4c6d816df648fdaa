"""Gathering a table's responses into arrays, and numbering their examinees."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.formats.cells import SUMMARIES, heading, is_summary
from calibrant.formats.responses.cells import NONE, Ids, Numbers, identifier
from calibrant.formats.responses.columns import KEY_ROWS, Columns
from calibrant.formats.responses.examinees import Descriptions
from calibrant.formats.responses.layouts import Found, Layout
from calibrant.formats.source import bad_file, too_large
from calibrant.formats.tables.chunks import Chunk, Spelled
from calibrant.irt.arrays import Array, Indices

_ROW_NUMBERS = ("id", "", "x", "1", "unnamed0")  # as databases, R, readr and pandas head them
_FEW_EXAMINEES = 10  # with so few, it may be true that each has only one response


class Counts(NamedTuple):
    responses: int
    examinees: int


class Entries(NamedTuple):
    """A column for each thing known of a response."""

    row: Numbers
    examinee: Numbers
    item: Numbers
    answer: NDArray[np.int16]
    option: NDArray[np.int16] | None  # where it stands beside a score
    seconds: Array | None

    def renumber_and_sort(self, examinee_at: Numbers, item_at: Numbers) -> None:
        """In place: by examinee, then item, then row."""
        self.examinee[:], self.item[:] = examinee_at[self.examinee], item_at[self.item]
        order = self._order(len(examinee_at), len(item_at))
        for column in self:
            if column is not None:
                column[:] = column.take(order)

    def _order(self, examinees: int, items: int) -> Indices:
        keys = self.examinee.astype(np.int64)
        keys *= items
        keys += self.item
        bits = len(keys).bit_length()
        if (examinees * items) << bits >= 2**63:
            return keys.argsort(kind="stable")
        # Sorting keys that end in their position is several times as quick as `argsort`.
        keys <<= bits
        keys += np.arange(len(keys), dtype=np.int32)
        keys.sort()
        keys &= 2**bits - 1
        return keys


class Gatherer:
    def __init__(self, columns: Columns, layout: Layout, most: Counts) -> None:
        self.table, self.columns, self.layout, self.most = columns.table, columns, layout, most
        self.first_rows: list[Numbers] = []  # of the examinees, by their numbers
        clean = identifier if self.table.is_export else _person
        self.examinees = Ids(most.examinees, "examinees", clean, (*SUMMARIES, *KEY_ROWS))
        self.descriptions = Descriptions(columns)

    def entries(self) -> Entries:
        """In the file's order."""
        # A bytearray grows in place, where joining arrays would take their memory twice.
        rows, examinees, items, answers, options, times = (bytearray() for _ in range(6))
        count = 0
        for first, chunk in self.table.chunks():
            found = self.layout.found(first, chunk)
            if (count := count + len(found.row)) > self.most.responses:
                raise too_large(self.table.name, f"{self.most.responses:,} responses")
            rows += (first + found.row).astype(np.int32).data
            examinees += self._examinees(first, chunk, found).data
            items += found.item.data
            answers += found.answer.astype(np.int16).data
            if found.option is not None:
                options += found.option.astype(np.int16).data
            if found.seconds is not None:
                times += found.seconds.data
        if not count:
            raise bad_file(self.table.name, "the file holds no responses")
        self._refuse_row_numbers(count)
        row, examinee, item = (np.frombuffer(each, np.int32) for each in (rows, examinees, items))
        option = np.frombuffer(options, np.int16) if options else None
        seconds = np.frombuffer(times) if times else None
        return Entries(row, examinee, item, np.frombuffer(answers, np.int16), option, seconds)

    def _examinees(self, first: int, chunk: Chunk, found: Found) -> Numbers:
        """The number of the examinee who gave each response."""
        table, column, known = self.table, self.columns.examinee, len(self.examinees.numbers)
        if column is None:
            examinee = self._named_by_rows(first, len(chunk), found)
        else:
            examinee = self.examinees.column(table, first, chunk, column)
        own = examinee.take(found.row)
        for at in found.row[own == NONE][:1]:
            raise table.refuse(first + at, column, "the id is missing")
        new = np.flatnonzero(examinee >= known)
        firsts = np.full(len(self.examinees.numbers) - known, len(chunk))
        np.minimum.at(firsts, examinee[new] - known, new)
        if self.layout.one_row_each:
            for at in np.setdiff1d(np.flatnonzero(examinee != NONE), firsts, True)[:1]:
                cause = f"examinee {list(self.examinees.numbers)[examinee[at]]!r} already has a row"
                raise table.refuse(first + at, column, cause)
        self.first_rows.append((first + firsts).astype(np.int32))
        self.descriptions.take(first, chunk, examinee)
        return own

    def _named_by_rows(self, first: int, rows: int, found: Found) -> Numbers:
        answered = np.bincount(found.row, minlength=rows).tolist()
        names = [str(row) if count else "" for row, count in enumerate(answered, first)]
        try:
            return self.examinees.codes(Spelled(names, np.arange(rows)[:, None]))[:, 0]
        except ValueError:
            raise too_large(self.table.name, f"{self.most.examinees:,} examinees") from None

    def _refuse_row_numbers(self, responses: int) -> None:
        """Refuse a long file whose column `id` numbers the rows, and so is not the examinees'."""
        table, column, names = self.table, self.columns.examinee, self.examinees.numbers
        if column is None or table.is_export or "examinee_id" in table.mapped:
            return
        could_be_another = self.columns.item is not None and self.columns.free
        is_unique = _FEW_EXAMINEES < responses <= len(names)
        if could_be_another and is_unique and heading(table.header[column]) in _ROW_NUMBERS:
            cause = (
                "it differs in every row, as a row's number does. "
                "Name the examinees' column with --column examinee_id=HEADING"
            )
            raise table.refuse(table.header_row, column, cause)


def _person(cell: str) -> str:
    """An examinee's id. Rows of totals or of keys are refused: they could pass for examinees."""
    if is_summary(name := identifier(cell)):
        raise ValueError(f"{name!r} is a summary row; remove it")
    if name.casefold() in KEY_ROWS:
        raise ValueError(f"{name!r} is no examinee. Keys must be a wide file's first row")
    return name
