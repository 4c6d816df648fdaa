"""Finding the table in a text file or a workbook: its separator or sheet, header and rows."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from calibrant.errors import Invalid, TooLarge
from calibrant.formats.cells import heading, text
from calibrant.formats.limits import Budget, Limits
from calibrant.formats.source import WORKBOOK, bad_file, too_large
from calibrant.schemas.files import NO_OPTIONS, FileOptions
from calibrant.wording import some

HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_MAX_CELL = 2**20  # characters: room for the longest list of enemies
_HEAD_LENGTH = 2**20  # characters
_CHUNK_CELLS = 32_768
_CHUNK_ROWS = 512  # more would stay alive long enough to keep the garbage collector busy
# What R, pandas and readr call a column of row names.
_ROW_NAMES = {"", "X", "...1", "Unnamed: 0"}

Row = list[str]

csv.field_size_limit(_MAX_CELL)


class Shape(NamedTuple):
    """What one kind of table looks like."""

    is_header: Callable[[Row], bool]  # given the row's cells as headings
    id_headings: Sequence[str]  # the best first
    expected: str  # the header, described for one who got it wrong
    is_export: Callable[[Row], bool]  # given the first row: is it a header that Calibrant writes?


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

    def free_columns(self) -> list[int]:
        """Those that the user has said nothing about."""
        taken = {*self.mapped.values(), *self.ignored}
        return [k for k in range(len(self.header)) if k not in taken]

    def refuse(self, row: int, column: int | None, cause: str) -> Invalid:
        within = "" if column is None else f", {self.place(column)}"
        return bad_file(f"{self.name}, row {row}{within}", cause)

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

    def chunks(self) -> Iterator[tuple[int, list[Row]]]:
        """Runs of rows, empty ones too, as wide as the header, with the first one's number."""
        width, first = len(self.header), self.header_row + 1
        while rows := list(islice(self.body, min(1 + _CHUNK_CELLS // width, _CHUNK_ROWS))):
            if set(map(len, rows)) != {width}:
                rows = [self._fitted(number, row) for number, row in enumerate(rows, first)]
            yield first, rows
            first += len(rows)

    def rows(self) -> Iterator[tuple[int, Row]]:
        """The rows that hold something, with their numbers as a spreadsheet shows them."""
        for number, row in enumerate(self.body, self.header_row + 1):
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
    for title in [*options.columns.values(), *options.ignore]:
        if title not in options.may_lack and not _titled(table.header, title):
            cause = f"there is no column {title!r:.64}. The headings are {some(table.header)}"
            raise table.refuse(table.header_row, None, cause)
    return table


def _open(
    content: io.BufferedReader, name: str, shape: Shape, limits: Limits, options: FileOptions
) -> Table:
    find = partial(_find, shape=shape, max_columns=limits.columns, options=options)
    if content.peek(4).startswith(WORKBOOK):
        from calibrant.formats import workbook  # slow to import, and most files are text

        tables = {
            title: table
            for title, rows in workbook.sheets(content, name, limits).items()
            if (table := find(f"{name}, sheet {title!r}", rows, ragged=True))
        }
        if len(tables) > 1:
            first, second, *_ = tables
            raise bad_file(name, f"sheets {first!r} and {second!r} both hold a table; keep one")
        if tables:
            return tables.popitem()[1]
    else:
        lines = text_lines(content, name, limits)
        head = _head(lines)
        separator = _separator(head, partial(find, name, ragged=False))
        if table := find(name, _split(chain(head, lines), separator, name), ragged=False):
            return table
    raise bad_file(name, f"no header in the first {HEADER_WITHIN} rows. Expected {shape.expected}")


def _head(lines: Iterator[str]) -> list[str]:
    """Enough lines to hold the header, since a row may span several."""
    head, length = [], 0
    for line in islice(lines, 2 * HEADER_WITHIN):
        head.append(line)
        if (length := length + len(line)) > _HEAD_LENGTH:
            break
    return head


def _separator(head: list[str], find: Callable[[Iterator[Row]], Table | None]) -> str:
    """The one that splits a header into the most columns."""
    widths = {}
    for separator in _SEPARATORS:
        try:
            table = find(csv.reader(head, delimiter=separator))
        except (csv.Error, TooLarge):
            continue
        if table and table.is_export:
            return separator
        widths[separator] = len(table.header) if table else 0
    return max(widths, key=widths.__getitem__, default=",")


def text_lines(content: io.BufferedReader, name: str, limits: Limits) -> Iterator[str]:
    return chain.from_iterable(_batches(content, name, limits))


def _batches(content: io.BufferedReader, name: str, limits: Limits) -> Iterator[list[str]]:
    rows = Budget(name, limits.rows, "lines, empty ones included")
    # Counted before the lines are split, since one row can hold any number of cells.
    cells = Budget(name, limits.cells, "cells, empty ones included")
    file = io.TextIOWrapper(content, encoding="utf-8-sig", newline="")
    try:
        while lines := file.readlines(2**16):
            rows.spend(len(lines))
            cells.spend(sum(map("".join(lines).count, _SEPARATORS)))
            yield lines
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20].decode(errors="replace")
        cause = f"the text is not UTF-8 near {near!r}; save it as 'CSV UTF-8' or as xlsx"
        raise bad_file(name, cause) from None


def _split(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        cause = f"a quotation mark is out of place, here or above, or a cell is too long ({error})"
        raise bad_file(f"{name}, line {reader.line_num}", cause) from None


def _find(
    name: str,
    rows: Iterator[Row],
    shape: Shape,
    max_columns: int,
    options: FileOptions,
    ragged: bool,
) -> Table | None:
    head = list(islice(rows, HEADER_WITHIN))
    if any(len(row) > max_columns for row in head):
        raise too_large(name, f"{max_columns:,} columns")
    fields = {heading(title): heading(key) for key, title in options.columns.items()}
    found = [
        k
        for k, row in enumerate(head)
        if shape.is_header([fields.get(each, each) if each else "" for each in map(heading, row)])
    ]
    if not found:
        return None
    is_export = found[0] == 0 and shape.is_export(head[0])
    at = 0 if is_export else max(found, key=lambda k: _claim(head[k], shape))
    header, below = [text(cell) for cell in head[at]], head[at + 1 :]
    while not header[-1]:
        header.pop()
    table = Table(name, header, None, at + 1, chain(below, rows), ragged, is_export)
    _apply(options, table)
    table.id_column = table.column(*shape.id_headings)
    if table.id_column is None:
        filled = [row for row in below if _filled(row)]
        # R's write.table gives the row names no cell in the header.
        if {len(row) for row in filled} == {len(header) + 1} and any(row[-1] for row in filled):
            header.insert(0, "")
            _apply(options, table)
        first_named = next((k for k, title in enumerate(header) if title not in _ROW_NAMES), 0)
        if first_named and any(_filled(row[first_named - 1 : first_named]) for row in filled):
            table.id_column = first_named - 1
    return table


def _apply(options: FileOptions, table: Table) -> None:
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


def _claim(row: Row, shape: Shape) -> tuple[int, bool]:
    """Notes above the table can look like a header too, but are narrower or name no ids."""
    width = max(k for k, cell in enumerate(row) if cell.strip())
    return width, any(heading(cell) in shape.id_headings for cell in row)


def _filled(row: Row) -> bool:
    return any(map(str.strip, row))
