"""A response file with no header and no separator, whose fields lie at fixed positions."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.cells import Codes
from calibrant.formats.limits import Limits
from calibrant.formats.source import WORKBOOK, bad_file
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.lines import Lines
from calibrant.formats.tables.table import Table
from calibrant.schemas.files import FileOptions

_SPAN = re.compile(r"(\d{1,7})(?:\s*[-–]\s*(\d{1,7}))?")
_END_OF_FILE = "\x1a"  # as programs from the days of DOS mark it
_EXAMPLE = "as in --column examinee_id=1-4 --column responses=6-50"


def open_fixed(
    content: io.BufferedReader, name: str, limits: Limits, options: FileOptions
) -> Table:
    """A table of the fields that the options place."""
    if content.peek().startswith(WORKBOOK):
        raise bad_file(name, "a workbook has no fixed positions; leave out --layout fixed")
    spans = {field: _span(places, name) for field, places in options.columns.items()}
    if "responses" not in spans and "item_id" not in spans:
        raise bad_file(name, f"a fixed layout needs the positions of its fields, {_EXAMPLE}")
    ordered = sorted(spans, key=lambda field: spans[field].start)
    for left, right in pairwise(ordered):
        if spans[left].stop > spans[right].start:
            raise bad_file(name, f"the positions of {left:.64} and {right:.64} overlap")
    rows = _rows(Lines(content, name, limits), spans)
    table = Table(name, list(options.columns.values()), None, 0, rows, False, False)
    table.mapped = {field: k for k, field in enumerate(spans)}
    table.missing = Codes(options.missing)
    string = spans.get("responses", slice(0, 0))
    table.string_length = string.stop - string.start
    return table


def _span(places: str, name: str) -> slice:
    """Positions count from 1, and both ends belong to the span."""
    match = _SPAN.fullmatch(places)
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 0 < first <= last < first + MAX_ITEMS:
        raise bad_file(name, f"in a fixed layout, {places!r:.64} must be positions, {_EXAMPLE}")
    return slice(first - 1, last)


def _rows(lines: Lines, spans: dict[str, slice]) -> Iterator[Row]:
    reach = max(span.stop for span in spans.values())
    for number, line in enumerate(lines, 1):
        line = line.rstrip(f" \r\n{_END_OF_FILE}")
        if "\t" in line[:reach]:
            cause = (
                "a tab makes the positions uncertain; if tabs part the columns, use --layout matrix"
            )
            raise bad_file(f"{lines.name}, row {number}", cause)
        yield [line[span] for span in spans.values()] if line else []
