"""A table whose header has been found: its columns, and its rows one by one or in chunks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from calibrant.engine.inputs.fields import MAX_EXTRA_NAME
from calibrant.errors import Invalid
from calibrant.formats.cells import Codes, heading
from calibrant.formats.source import bad_file
from calibrant.formats.tables.chunks import Chunk, Row, Rows
from calibrant.formats.tables.lines import Splitter
from calibrant.schemas.files import FileOptions
from calibrant.wording import some

HEADER_WITHIN = 50
OUTLINED_ROWS = 3
_HEADINGS_LISTED = 40
HEAD_LENGTH = 2**20  # characters
_HEAD_CELLS = 300_000
_CHUNK_CELLS = 32_768
_CHUNK_ROWS = 512  # longer chunks would keep the garbage collector busy


@dataclass
class Table:
    name: str
    header: Row
    id_column: int | None
    header_row: int
    body: Iterator[Row]
    ragged: bool  # a sheet stores no empty cells at a row's end
    is_export: bool  # Calibrant wrote it, so ids that look like typing errors are real
    mapped: dict[str, int] = field(default_factory=dict)  # the column that the user gave a field
    ignored: set[int] = field(default_factory=set)  # the columns that the user left out
    missing: Codes = field(default_factory=Codes)  # what the user's file writes for no value
    string_length: int = 0  # of the response strings in a fixed layout
    splitter: Splitter | None = None  # for a text file. `body` reads its later rows from this.

    def free_columns(self) -> list[int]:
        """The columns that the user has neither mapped to a field nor ignored."""
        taken = {*self.mapped.values(), *self.ignored}
        return [k for k in range(len(self.header)) if k not in taken]

    def refuse(self, row: int, column: int | None, cause: str) -> Invalid:
        """The error to raise. A `row` of 0, the header row of a table with none, names no row."""
        places = [self.name, row and f"row {row}", column is not None and self.place(column)]
        return bad_file(", ".join(each for each in places if each), cause)

    @property
    def headings_listed(self) -> str:
        """A sentence that lists the headings, for a refusal that asks the user to name one."""
        titles = [f"{title!r:.64}" for title in self.header if title]
        return f"The headings are {some(titles, _HEADINGS_LISTED)}"

    def title(self, k: int) -> str:
        """A name for the column that --column and --ignore accept."""
        title = self.header[k]
        is_usable = 0 < len(title) <= MAX_EXTRA_NAME and title.isprintable()
        return title if is_usable and self.header.count(title) == 1 else f"#{k + 1}"

    def place(self, column: int) -> str:
        title = self.header[column]
        return f"column {title!r:.64}" if title else f"column {column + 1}"

    def column(self, *headings: str) -> int | None:
        """The column that the user mapped to one of these headings, or else the first one found."""
        for name, k in self.mapped.items():
            if heading(name) in headings:
                return k
        free = self.free_columns()
        for wanted in headings:
            found = [k for k in free if heading(self.header[k]) == wanted]
            if len(found) > 1:
                raise self.refuse(self.header_row, found[1], "this column is there twice")
            if found:
                return found[0]
        return None

    def first_rows(self) -> list[Row]:
        """Peek at the first few rows, padded to the header's width. They will still be read."""
        rows = head_rows(self.body)
        self.body = chain(rows, self.body)
        return [(row + [""] * len(self.header))[: len(self.header)] for row in rows]

    def skip_first_row(self) -> None:
        self.body = chain([[]], islice(self.body, 1, None))

    def chunks(self) -> Iterator[tuple[int, Chunk]]:
        """The rows in runs, each with the number of its first row. Empty rows are included."""
        width, first = len(self.header), self.header_row + 1
        size = min(1 + _CHUNK_CELLS // (width + self.string_length), _CHUNK_ROWS)
        for part in self._parts():
            if isinstance(part, Iterator):
                while rows := list(islice(part, size)):
                    if set(map(len, rows)) == {width}:
                        yield first, Rows(rows)
                    elif any(map(is_filled, rows)):
                        yield first, self._padded(first, rows)
                    first += len(rows)
            else:
                yield first, part
                first += len(part)

    def _padded(self, first: int, rows: list[Row]) -> Rows:
        if self.splitter:  # a workbook counts its own
            self.splitter.count_padding(sum(max(len(self.header) - len(row), 0) for row in rows))
        return Rows(self._fitted(number, row) for number, row in enumerate(rows, first))

    def _parts(self) -> Iterator[Chunk | Iterator[Row]]:
        if self.splitter is None:
            yield self.body
        else:
            yield islice(self.body, HEADER_WITHIN)  # these may have been split ahead
            yield from self.splitter.parts(len(self.header))

    def rows(self) -> Iterator[tuple[int, Row]]:
        """The rows that hold something, with their numbers as a spreadsheet shows them."""
        for number, row in enumerate(self.body, self.header_row + 1):
            if self.missing:
                cells = enumerate(row)
                row = ["" if k != self.id_column and c in self.missing else c for k, c in cells]
            if is_filled(row):
                yield number, self._fitted(number, row)

    def _fitted(self, number: int, row: Row) -> Row:
        width = len(self.header)
        if is_filled(row[width:]) or (len(row) < width and not self.ragged and is_filled(row)):
            cause = f"it has {len(row)} cells and the header has {width}, starting {row[0]!r:.64}"
            raise self.refuse(number, None, cause)
        return row[:width] + [""] * (width - len(row))


class FoundColumns(NamedTuple):
    """What a reader has made of a table's header so far."""

    table: Table
    first_rows: list[Row]
    fields: dict[int, str]  # by the column's position


def check_headings(options: FileOptions, table: Table) -> None:
    for title in [*options.columns.values(), *options.ignore]:
        if title not in options.may_lack and not _titled(table.header, title):
            cause = f"there is no column {title!r:.64}. {table.headings_listed}"
            raise table.refuse(table.header_row, None, cause)


def head_rows(rows: Iterator[Row]) -> list[Row]:
    head, cells, length = [], 0, 0
    for row in islice(rows, HEADER_WITHIN):
        head.append(row)
        cells, length = cells + len(row), length + sum(map(len, row))
        if cells > _HEAD_CELLS or length > HEAD_LENGTH:
            break
    return head


def apply_options(options: FileOptions, table: Table) -> None:
    table.missing = Codes(options.missing)
    table.ignored = {k for title in options.ignore for k in _titled(table.header, title)}
    table.mapped = {}
    for name, title in options.columns.items():
        found = _titled(table.header, title)
        if len(found) > 1:
            cause = f"this column is there twice. Give its number, as in {name}=#{found[0] + 1}"
            raise table.refuse(table.header_row, found[1], cause)
        if found and found[0] in (*table.mapped.values(), *table.ignored):
            raise table.refuse(table.header_row, found[0], "the options give this column two uses")
        if found:
            table.mapped[name] = found[0]


def _titled(header: Row, title: str) -> list[int]:
    """The columns with this heading: exactly, or else ignoring case and punctuation.

    `#3` names the third column.
    """
    loose = heading(title)
    return (
        [k for k, each in enumerate(header) if each == title]
        or [k for k in range(len(header)) if title == f"#{k + 1}"]
        or [k for k, each in enumerate(header) if loose and heading(each) == loose]
    )


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row))
