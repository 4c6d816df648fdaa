"""Finding the table in a text file or a workbook: its separator or sheet, header and rows."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from calibrant.errors import Invalid, TooLarge
from calibrant.formats.cells import Codes, heading, text
from calibrant.formats.chunks import Chunk, Rows
from calibrant.formats.limits import Limits
from calibrant.formats.lines import BLANK, SEPARATORS, Lines, Splitter
from calibrant.formats.source import WORKBOOK, bad_file, too_large
from calibrant.schemas.files import NO_OPTIONS, FileOptions
from calibrant.wording import some

HEADER_WITHIN = 50
_HEADINGS_LISTED = 40
_HEAD_LENGTH = 2**20  # characters
_HEAD_CELLS = 300_000
_CHUNK_CELLS = 32_768
_CHUNK_ROWS = 512  # more would stay alive long enough to keep the garbage collector busy
# What R, pandas and readr call a column of row names.
_ROW_NAMES = {"", "X", "...1", "Unnamed: 0"}

Row = list[str]


class Shape(NamedTuple):
    """What one kind of table looks like."""

    is_header: Callable[[Row], bool]  # given the row's cells as headings
    id_headings: Sequence[str]  # the best first
    expected: str  # the header, described for one who got it wrong
    is_export: Callable[[Row], bool]  # given the first row: is it a header that Calibrant writes?
    has_header: bool = True  # without one, columns go by their numbers
    # Picks among the rows that could be the header, given their numbers, all rows and headings.
    pick: Callable[[list[int], list[Row], list[Row]], int | None] | None = None


class NoHeader(Invalid):
    """No row looks like the header that a shape expects."""


@dataclass
class Table:
    name: str
    header: Row
    id_column: int | None
    header_row: int
    body: Iterator[Row]
    ragged: bool  # a sheet stores no empty cells at a row's end
    is_export: bool  # its ids came through the API, so they are not taken for slips of the pen
    mapped: dict[str, int] = field(default_factory=dict)  # the column that the user gave a field
    ignored: set[int] = field(default_factory=set)  # the columns that the user left out
    missing: Codes = field(default_factory=Codes)  # what the user's file writes for no value
    string_length: int = 0  # of the response strings in a fixed layout
    splitter: Splitter | None = None  # of a text file: `body` goes on with its rows

    def free_columns(self) -> list[int]:
        """Those that the user has said nothing about."""
        taken = {*self.mapped.values(), *self.ignored}
        return [k for k in range(len(self.header)) if k not in taken]

    def refuse(self, row: int, column: int | None, cause: str) -> Invalid:
        """Row 0 is the header of a table that has none."""
        places = [self.name, row and f"row {row}", column is not None and self.place(column)]
        return bad_file(", ".join(each for each in places if each), cause)

    @property
    def headings_listed(self) -> str:
        """For a refusal that asks the user to name one."""
        titles = [f"{title!r:.64}" for title in self.header if title]
        return f"The headings are {some(titles, _HEADINGS_LISTED)}"

    def place(self, column: int) -> str:
        title = self.header[column]
        return f"column {title!r:.64}" if title else f"column {column + 1}"

    def column(self, *headings: str) -> int | None:
        """The column with the first of these headings that is there, or that the user mapped."""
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
        """A few rows, as wide as the header, which will still be read."""
        rows = _head_rows(self.body)
        self.body = chain(rows, self.body)
        return [(row + [""] * len(self.header))[: len(self.header)] for row in rows]

    def skip_first_row(self) -> None:
        self.body = chain([[]], islice(self.body, 1, None))

    def chunks(self) -> Iterator[tuple[int, Chunk]]:
        """Runs of rows, empty ones too, as wide as the header, with the first one's number."""
        width, first = len(self.header), self.header_row + 1
        size = min(1 + _CHUNK_CELLS // (width + self.string_length), _CHUNK_ROWS)
        for part in self._parts():
            if isinstance(part, Iterator):
                while rows := list(islice(part, size)):
                    if set(map(len, rows)) == {width}:
                        yield first, Rows(rows)
                    elif any(map(_filled, rows)):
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
            if _filled(row):
                yield number, self._fitted(number, row)

    def _fitted(self, number: int, row: Row) -> Row:
        width = len(self.header)
        if _filled(row[width:]) or (len(row) < width and not self.ragged and _filled(row)):
            cause = f"it has {len(row)} cells and the header has {width}, starting {row[0]!r:.64}"
            raise self.refuse(number, None, cause)
        return row[:width] + [""] * (width - len(row))


def open_table(
    content: io.BufferedReader,
    name: str,
    shape: Shape,
    limits: Limits,
    options: FileOptions = NO_OPTIONS,
) -> Table:
    table = _open(content, name, shape, limits, options)
    check_headings(options, table)
    return table


def check_headings(options: FileOptions, table: Table) -> None:
    for title in [*options.columns.values(), *options.ignore]:
        if title not in options.may_lack and not _titled(table.header, title):
            cause = f"there is no column {title!r:.64}. {table.headings_listed}"
            raise table.refuse(table.header_row, None, cause)


def _open(
    content: io.BufferedReader, name: str, shape: Shape, limits: Limits, options: FileOptions
) -> Table:
    find = partial(_find, shape=shape, max_columns=limits.columns, options=options)
    if content.peek(4).startswith(WORKBOOK):
        from calibrant.formats import workbook  # slow to import, and most files are text

        sheets = workbook.sheets(content, name, limits)
        if options.sheet is not None:
            if options.sheet not in sheets:
                cause = f"there is no sheet {options.sheet!r}. The sheets are {some(list(sheets))}"
                raise bad_file(name, cause)
            sheets = {options.sheet: sheets[options.sheet]}
        tables = {
            title: table
            for title, rows in sheets.items()
            if (table := find(f"{name}, sheet {title!r}", rows, ragged=True))
        }
        if len(tables) > 1:
            first, second, *_ = tables
            cause = f"sheets {first!r} and {second!r} both hold a table; choose one with --sheet"
            raise bad_file(name, cause)
        if tables:
            return tables.popitem()[1]
    else:
        lines = Lines(content, name, limits)
        head = lines.head(2 * HEADER_WITHIN, _HEAD_LENGTH)  # a row may span several lines
        splitter = Splitter(lines, _separator(head, partial(find, name, ragged=False)))
        if table := find(name, splitter, ragged=False):
            table.splitter = splitter
            return table
    refusal = bad_file(
        name, f"no header in the first {HEADER_WITHIN} rows. Expected {shape.expected}"
    )
    raise NoHeader(refusal.code, refusal.detail)


def _separator(head: list[str], find: Callable[[Iterator[Row]], Table | None]) -> str:
    """The one that splits a header into the most columns."""
    widths = {}
    for separator in SEPARATORS:
        try:
            table = find(csv.reader(head, delimiter=separator))
        except (csv.Error, TooLarge):
            continue
        if table and table.is_export:
            return separator
        widths[separator] = len(table.header) if table else 0
    if len(widths) == len(SEPARATORS) and not any(widths.values()) and _is_spaced(head, find):
        return BLANK
    return max(widths, key=widths.__getitem__, default=",")


def _is_spaced(head: list[str], find: Callable[[Iterator[Row]], Table | None]) -> bool:
    """Any sentence splits at its blanks, so the rows below must be as wide as the header too."""
    lines = (line[:_HEAD_LENGTH].rstrip() for line in head)
    try:
        table = find(csv.reader(lines, delimiter=BLANK, skipinitialspace=True))
        widths = [len(row) for row in table.body if _filled(row)] if table else []
    except (csv.Error, TooLarge):
        return False
    return table is not None and 2 * widths.count(len(table.header)) > len(widths)


def _find(
    name: str,
    rows: Iterator[Row],
    shape: Shape,
    max_columns: int,
    options: FileOptions,
    ragged: bool,
) -> Table | None:
    head = _head_rows(rows)
    if any(len(row) > max_columns for row in head):
        raise too_large(name, f"{max_columns:,} columns")
    if not shape.has_header:
        return _headless(name, head, rows, options, ragged)
    fields = {heading(title): heading(key) for key, title in options.columns.items()}
    names = [[each and fields.get(each, each) for each in map(heading, row)] for row in head]
    found = [k for k, row in enumerate(names) if shape.is_header(row)]
    found = [k for k in found if not _is_data(k, head, shape)]
    if not found:
        return None
    at: int | None = 0
    if not (is_export := found[0] == 0 and shape.is_export(head[0])):
        widest = max(found, key=lambda k: _claim(head[k], shape))
        at = shape.pick(found, head, names) if shape.pick else widest
    if at is None:
        return None
    header, below = [text(cell) for cell in head[at]], head[at + 1 :]
    while not header[-1]:
        header.pop()
    table = Table(name, header, None, at + 1, chain(below, rows), ragged, is_export)
    apply_options(options, table)
    table.id_column = table.column(*shape.id_headings)
    if table.id_column is None:
        filled = [row for row in below if _filled(row)]
        # R's write.table gives the row names no cell in the header.
        if {len(row) for row in filled} == {len(header) + 1} and any(row[-1] for row in filled):
            is_last = len(head[at]) > len(header)
            header.insert(len(header) if is_last else 0, "")
            apply_options(options, table)
            if is_last and header[0] not in _ROW_NAMES:  # they have a cell, and were moved there
                table.id_column = len(header) - 1
        first_named = next((k for k, title in enumerate(header) if title not in _ROW_NAMES), 0)
        if first_named and any(_filled(row[first_named - 1 : first_named]) for row in filled):
            table.id_column = first_named - 1
    return table


def _head_rows(rows: Iterator[Row]) -> list[Row]:
    head, cells, length = [], 0, 0
    for row in islice(rows, HEADER_WITHIN):
        head.append(row)
        cells, length = cells + len(row), length + sum(map(len, row))
        if cells > _HEAD_CELLS or length > _HEAD_LENGTH:
            break
    return head


def _headless(
    name: str, head: list[Row], rows: Iterator[Row], options: FileOptions, ragged: bool
) -> Table | None:
    if (width := max(map(len, head), default=0)) < 2:
        return None
    table = Table(name, [""] * width, None, 0, chain(head, rows), ragged, False)
    apply_options(options, table)
    return table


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
    """The columns with this heading, as it is spelt or else loosely. `#3` is the third."""
    loose = heading(title)
    return (
        [k for k, each in enumerate(header) if each == title]
        or [k for k in range(len(header)) if title == f"#{k + 1}"]
        or [k for k, each in enumerate(header) if loose and heading(each) == loose]
    )


def _is_data(k: int, head: list[Row], shape: Shape) -> bool:
    """Whether a cell among scores that seems to head the ids, such as `student`, is a value."""
    if not {"0", "1"}.intersection(head[k]) or shape.is_export(head[k]):
        return False
    named = [n for n, cell in enumerate(head[k]) if heading(cell) in shape.id_headings]
    others = [row for row in head if row != head[k] and len(row) == len(head[k])]
    return bool(named) and all(any(row[n] == head[k][n] for row in others) for n in named)


def _claim(row: Row, shape: Shape) -> tuple[int, bool]:
    """Notes above the table can look like a header too, but are narrower or name no ids."""
    return filled_width(row), any(heading(cell) in shape.id_headings for cell in row)


def filled_width(row: Row) -> int:
    return 1 + max(k for k, cell in enumerate(row) if cell.strip())


def _filled(row: Row) -> bool:
    return any(map(str.strip, row))
