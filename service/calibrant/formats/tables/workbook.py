"""An xlsx workbook's sheets as rows of text.

openpyxl's reader is not used. It makes objects of every style, range and cell that a file states,
with no way to bound them, so that a few kilobytes can take it minutes and gigabytes.
"""

import io
import string
from collections.abc import Iterator
from itertools import repeat

from openpyxl.utils import column_index_from_string

from calibrant.formats.limits import Budget, Limits
from calibrant.formats.markup import Element
from calibrant.formats.source import too_large
from calibrant.formats.tables.workbook_cells import Cells, with_run
from calibrant.formats.tables.workbook_parts import Parts, reading

MAX_SHEETS = 100
MAX_COLUMNS = 16_384  # Excel's own

_TITLE_LENGTH = 64


def sheets(content: io.BufferedReader, name: str, limits: Limits) -> dict[str, Iterator[list[str]]]:
    """The visible sheets, by title."""
    with reading(name):
        book = _Book(Parts(content, name, limits), name, limits)
        return {title: book.rows(path) for title, path in book.visible_sheets()}


class _Book:
    def __init__(self, parts: Parts, name: str, limits: Limits) -> None:
        self._parts, self._name = parts, name
        self._path = dict(parts.links("").values())["officeDocument"]
        self._links = parts.links(self._path)
        self._cells = Cells(self._shared("sharedStrings"), self._shared("styles"), name)
        self._row_budget = Budget(name, limits.rows, "rows")
        self._cell_budget = Budget(name, limits.cells, "cells")
        # One shared string can fill any number of cells.
        self._text_budget = Budget(name, limits.unpacked, "characters in its cells")

    def visible_sheets(self) -> Iterator[tuple[str, str]]:
        """The title and the path of each."""
        count = Budget(self._name, MAX_SHEETS, "sheets")
        for _, tag, attributes, _ in self._parts.elements(self._path):
            if tag == "sheet":
                count.spend(1)
                unprefixed = {key.rpartition(":")[2]: value for key, value in attributes.items()}
                if attributes.get("state", "visible") == "visible":
                    link = self._links[unprefixed["id"]]
                    if link.kind == "worksheet":
                        yield attributes["name"][:_TITLE_LENGTH], link.path

    def rows(self, path: str) -> Iterator[list[str]]:
        """From the first row to the last that holds something."""
        last = width = 0
        with reading(self._name):
            for number, row in self._filled_rows(path):
                if number <= last:
                    raise ValueError(f"row {number} is out of order")
                width = max(width, len(row))  # a table pads its rows to one width
                self._row_budget.spend(number - last)
                self._cell_budget.spend(width)
                self._text_budget.spend(sum(map(len, row)))
                yield from repeat([], number - last - 1)
                yield row
                last = number

    def _filled_rows(self, path: str) -> Iterator[tuple[int, list[str]]]:
        """A row or a cell that doesn't state its place follows the one before."""
        row: list[str] = []
        number = column = 0
        value = ""
        for parent, tag, attributes, text in self._parts.elements(path):
            if tag == "c" and parent == "row":
                place = attributes.get("r")
                column = (
                    column_index_from_string(place.rstrip(string.digits)) if place else column + 1
                )
                if column > MAX_COLUMNS:
                    raise too_large(self._name, f"{MAX_COLUMNS:,} cells in a row")
                if value:
                    row += [""] * (column - len(row))
                    row[column - 1], value = self._cells.text(attributes, value), ""
            elif tag == "v":
                value = text
            elif tag == "t":
                value = with_run(value, parent, text)
            elif tag == "row":
                number = int(attributes.get("r", number + 1))
                if row:
                    yield number, row
                row, column = [], 0

    def _shared(self, kind: str) -> Iterator[Element]:
        """The strings or the styles, which a workbook may lack."""
        path = dict(self._links.values()).get(kind, "")
        return self._parts.elements(path) if path in self._parts else iter(())
