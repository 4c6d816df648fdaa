"""Telling the header of an item table from the notes above it and the items below."""

import io
import re
from collections.abc import Callable
from itertools import chain, takewhile

from calibrant.formats.items.context import Context
from calibrant.formats.items.description import FIELD_PATTERNS, ID_PATTERNS
from calibrant.formats.items.table_layout import NUMBERS
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.finding import NoHeader, Shape, open_table
from calibrant.formats.tables.table import Table

_ID = re.compile("|".join(ID_PATTERNS[:-1]))  # `name` is too common in the notes above a table
_FIRST_OF_SERIES = "(items)?(b|d|betaj|deltaj|cb|par|p|extrmt|catgr|axsicat|step|thresh(old)?)1"
_PARAMETER = re.compile("|".join([*NUMBERS["a"], *NUMBERS["b"], "xsi|intercept", _FIRST_OF_SERIES]))
_OTHER = re.compile("|".join([*NUMBERS["c"], "name|label|content|model|key|entry|maxscore"]))
_READ = re.compile(
    "|".join([*chain(*NUMBERS.values()), *FIELD_PATTERNS, "d|se|(tau|offset|delta|seb)[a-z]*\\d+"])
)
_NUMBER = re.compile(r"\s*[-+−]?(\d*[.,])?\d+(e[-+]?\d+)?\s*", re.IGNORECASE)


def is_read(heading: str) -> bool:
    """Whether a column with this heading may be read as a field, or may decide the layout."""
    return bool(_READ.fullmatch(heading) or _PARAMETER.fullmatch(re.sub(r"\d+$", "1", heading)))


def _is_export(row: Row) -> bool:
    return {"se_a", "se_b", "se_c", "responses", "flags"} <= set(row)


def _is_data(row: Row) -> bool:
    """Whether a row holds a fraction or is half numbers. A few headings may be years."""
    numbers = [cell for cell in row if len(cell) < 64 and _NUMBER.fullmatch(cell)]
    has_fraction = any(not cell.strip().isdecimal() for cell in numbers)
    return has_fraction or 2 * len(numbers) >= len(_filled(row))


def _filled(row: Row) -> set[int]:
    return {k for k, cell in enumerate(row) if cell.strip()}


def _has_parameter(headings: Row) -> bool:
    return any(map(_PARAMETER.fullmatch, headings))


def _has_id(headings: Row) -> bool:
    return any(map(_ID.fullmatch, headings))


def _best_known(found: list[int], rows: list[Row], headings: list[Row]) -> int | None:
    """The header is the row with an id and a parameter, and then with the most known headings."""
    claims = {}
    for k in found:
        names, filled = headings[k], _filled(rows[k])
        known = sum(any(p.fullmatch(n) for p in (_ID, _PARAMETER, _OTHER)) for n in set(names))
        is_whole = _has_id(names) and _has_parameter(names)
        # One known word in a row no wider than the one above is an item's own cell, such as the key
        # `B` or the type `Item`.
        is_cell = known == 1 and k > 0 and len(filled) > 1 and filled <= _filled(rows[k - 1])
        if "itemid" in names or not (_is_data(rows[k]) or is_cell):
            claims[k] = is_whole, known, len(filled), -k
    return max(claims, key=claims.__getitem__, default=None)


def _widest_words(found: list[int], rows: list[Row], headings: list[Row]) -> int | None:
    """The likeliest header where no heading is known, so that a refusal can list the headings."""
    above_data = takewhile(lambda k: not _is_data(rows[k]), found[:-1])
    return max(above_data, key=lambda k: len(_filled(rows[k])), default=None)


def find_table(
    content: io.BufferedReader, reopen: Callable[[], io.BufferedReader], context: Context
) -> Table:
    is_bank = context.purpose == "bank"
    expected = "columns such as item_id,a,b,c" if is_bank else "a column named item_id"
    expected += ". Other headings need --column FIELD=HEADING, and other files --layout"
    # `description.py` chooses the column of ids. These only stop R's row names from being taken for
    # the ids where a column has them.
    ids = [name for pattern in ID_PATTERNS for name in pattern.split("|")]

    def could_be_header(headings: Row) -> bool:
        return _has_parameter(headings) or (not is_bank and _has_id(headings))

    shape = Shape(could_be_header, ids, expected, _is_export, pick=_best_known)
    try:
        return open_table(content, context.name, shape, context.limits, context.options)
    except NoHeader:
        shape = shape._replace(is_header=lambda row: len(_filled(row)) > 1, pick=_widest_words)
    return open_table(reopen(), context.name, shape, context.limits, context.options)
