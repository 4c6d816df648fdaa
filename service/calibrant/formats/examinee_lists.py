"""Tables of examinees for a correction: their ids, perhaps with the right scores."""

import io
from collections.abc import Callable
from typing import TypeVar

from calibrant.formats.limits import of_item_file
from calibrant.formats.responses.cells import identifier
from calibrant.formats.responses.columns import EXAMINEE_HEADINGS
from calibrant.formats.source import unpack
from calibrant.formats.tables.finding import Shape, open_table
from calibrant.formats.tables.table import Table

T = TypeVar("T")


def read_ids(data: bytes, name: str) -> list[str]:
    return list(_by_id(_open(data, name, "examinee_id"), 0, lambda cell: None))


def read_scores(data: bytes, name: str) -> dict[str, int]:
    table = _open(data, name, "examinee_id,score")
    if (column := table.column("score")) is None:
        raise table.refuse(table.header_row, None, "there is no column `score`")
    return _by_id(table, column, _score)


def _open(data: bytes, name: str, expected: str) -> Table:
    shape = Shape(
        lambda headings: not set(headings).isdisjoint(EXAMINEE_HEADINGS),
        EXAMINEE_HEADINGS,
        expected,
        lambda row: False,
    )
    limits = of_item_file(len(data))
    return open_table(unpack(io.BytesIO(data), name, limits.unpacked), name, shape, limits)


def _by_id(table: Table, column: int, parse: Callable[[str], T]) -> dict[str, T]:
    assert table.id_column is not None
    found: dict[str, T] = {}
    for number, row in table.rows():
        try:
            examinee_id, value = identifier(row[table.id_column]), parse(row[column])
        except ValueError as error:
            raise table.refuse(number, None, str(error)) from None
        if not examinee_id:
            raise table.refuse(number, table.id_column, "the id is missing")
        if found.setdefault(examinee_id, value) != value:
            raise table.refuse(number, column, f"{examinee_id!r} has another score further up")
    return found


def _score(cell: str) -> int:
    digits = cell.strip().removesuffix(".0")
    if not digits.isdecimal():
        raise ValueError(f"a score is a whole number, not {cell!r:.64}")
    return int(digits)
