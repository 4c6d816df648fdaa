"""Inserting many rows at once. SQLAlchemy's own `insert` costs several times as much per row."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import Connection, Dialect, Table

# SQLite allows 32,766 values in a statement, and the widest table has 16 columns.
_ROWS_AT_ONCE = 500


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Each row holds a value for every column, in the table's order."""
    cursor: Any = connection.connection.cursor()
    if connection.dialect.name == "postgresql":
        # Not COPY: no time-out frees the lock of a replica that freezes in the middle of one.
        values = orjson.dumps(rows, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        cursor.execute(_from_json(table, connection.dialect), (values,))
        return
    # One statement for many rows: `executemany` would give up the GIL after each.
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        chunk = rows[start : start + _ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(table.columns))})"] * len(chunk))
        cursor.execute(f"{_into(table)} VALUES {marks}", [value for row in chunk for value in row])


@cache
def _into(table: Table) -> str:
    return f"INSERT INTO {table.name} ({', '.join(table.columns.keys())})"


@cache
def _from_json(table: Table, dialect: Dialect) -> str:
    values = (
        f"(r->>{n})::{column.type.compile(dialect)}" for n, column in enumerate(table.columns)
    )
    return f"{_into(table)} SELECT {', '.join(values)} FROM jsonb_array_elements(%s::jsonb) r"
