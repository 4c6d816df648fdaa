"""Finding the table in a text file or a workbook: its separator or sheet, and its header."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from calibrant.errors import Invalid, TooLarge
from calibrant.formats.cells import heading, text
from calibrant.formats.limits import Limits
from calibrant.formats.source import WORKBOOK, bad_file, too_large
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.lines import BLANK, SEPARATORS, Lines, Splitter
from calibrant.formats.tables.table import (
    HEAD_LENGTH,
    HEADER_WITHIN,
    Table,
    apply_options,
    check_headings,
    head_rows,
    is_filled,
)
from calibrant.schemas.files import NO_OPTIONS, FileOptions
from calibrant.wording import some

# What R, pandas and readr call a column of row names.
_ROW_NAMES = {"", "X", "...1", "Unnamed: 0"}


class Shape(NamedTuple):
    """What one kind of table looks like."""

    is_header: Callable[[Row], bool]  # given the row's cells as headings
    id_headings: Sequence[str]  # the best first
    expected: str  # the header that is expected, in words for a refusal
    is_export: Callable[[Row], bool]  # given the first row: is it a header that Calibrant writes?
    has_header: bool = True  # without one, columns go by their numbers
    # Picks among the rows that could be the header, given their numbers, all rows and headings.
    pick: Callable[[list[int], list[Row], list[Row]], int | None] | None = None


class NoHeader(Invalid):
    """No row looks like the header that a shape expects."""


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


def _open(
    content: io.BufferedReader, name: str, shape: Shape, limits: Limits, options: FileOptions
) -> Table:
    find = partial(_find, shape=shape, max_columns=limits.columns, options=options)
    if content.peek(4).startswith(WORKBOOK):
        from calibrant.formats.tables import workbook  # slow to import, and most files are text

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
        head = lines.head(2 * HEADER_WITHIN, HEAD_LENGTH)  # a row may span several lines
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
    """Whether spaces part the cells.

    Any sentence splits at its spaces, so most rows below must also be as wide as the header.
    """
    lines = (line[:HEAD_LENGTH].rstrip() for line in head)
    try:
        table = find(csv.reader(lines, delimiter=BLANK, skipinitialspace=True))
        widths = [len(row) for row in table.body if is_filled(row)] if table else []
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
    """The table whose header is among the first rows, or None."""
    head = head_rows(rows)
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
        filled = [row for row in below if is_filled(row)]
        # R's write.table gives the row names no cell in the header.
        if {len(row) for row in filled} == {len(header) + 1} and any(row[-1] for row in filled):
            is_last = len(head[at]) > len(header)
            header.insert(len(header) if is_last else 0, "")
            apply_options(options, table)
            # The row names are in an unnamed last column.
            if is_last and header[0] not in _ROW_NAMES:
                table.id_column = len(header) - 1
        first_named = next((k for k, title in enumerate(header) if title not in _ROW_NAMES), 0)
        if first_named and any(is_filled(row[first_named - 1 : first_named]) for row in filled):
            table.id_column = first_named - 1
    return table


def _headless(
    name: str, head: list[Row], rows: Iterator[Row], options: FileOptions, ragged: bool
) -> Table | None:
    if (width := max(map(len, head), default=0)) < 2:
        return None
    table = Table(name, [""] * width, None, 0, chain(head, rows), ragged, False)
    apply_options(options, table)
    return table


def _is_data(k: int, head: list[Row], shape: Shape) -> bool:
    """Whether row `k` is an examinee's, although a cell such as `student` makes it seem a header.

    It is if it holds a 0 or a 1, and that word is in the same column of another row too.
    """
    if not {"0", "1"}.intersection(head[k]) or shape.is_export(head[k]):
        return False
    named = [n for n, cell in enumerate(head[k]) if heading(cell) in shape.id_headings]
    others = [row for row in head if row != head[k] and len(row) == len(head[k])]
    return bool(named) and all(any(row[n] == head[k][n] for row in others) for n in named)


def _claim(row: Row, shape: Shape) -> tuple[int, bool]:
    """Ranks the rows that could be the header. Notes above a table are narrower, or name no ids."""
    return filled_width(row), any(heading(cell) in shape.id_headings for cell in row)


def filled_width(row: Row) -> int:
    return 1 + max(k for k, cell in enumerate(row) if cell.strip())
