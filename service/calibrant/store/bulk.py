"""Inserting many rows at once. SQLAlchemy's own `insert` costs several times as much per row."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table

# SQLite allows 32,766 values in a statement, and the widest table has 16 columns.
_ROWS_AT_ONCE = 500


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Each row holds a value for every column, in the table's order."""
    cursor: Any = connection.connection.cursor()
    if connection.dialect.name == "postgresql":
        with cursor.copy(f"COPY {_target(table)} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    # One statement for many rows: `executemany` would give up the GIL after each.
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        chunk = rows[start : start + _ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(table.columns))})"] * len(chunk))
        cursor.execute(
            f"INSERT INTO {_target(table)} VALUES {marks}", [v for row in chunk for v in row]
        )


@cache
def _target(table: Table) -> str:
    return f"{table.name} ({', '.join(table.columns.keys())})"
