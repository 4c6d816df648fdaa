"""Writing a transaction's rows in few statements. SQLAlchemy's own cost several times as much."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

import orjson
from sqlalchemy import Connection, Dialect, Table

from calibrant.store import tables as t

# SQLite allows 32,766 values in a statement, and the widest table has 16 columns.
_ROWS_AT_ONCE = 500


def write(
    connection: Connection,
    rows: Mapping[Table, Sequence[tuple[Any, ...]]],
    calibration: int,
    progress: Mapping[str, Any],
) -> None:
    """Insert the rows, and set the `progress` columns, if any, of the calibration's own row.

    Parents come before their children. A row has a value for every column, in the table's order.
    """
    cursor: Any = connection.connection.cursor()
    rows = {table: new for table, new in rows.items() if new}
    own_row = [*progress.values(), calibration] if progress else []
    if connection.dialect.name == "postgresql":
        # Not COPY: no time-out frees the lock of a replica that freezes in the middle of one.
        arrays = (orjson.dumps(new, option=orjson.OPT_SERIALIZE_NUMPY) for new in rows.values())
        statement = _all_in_one(tuple(rows), tuple(progress), connection.dialect)
        cursor.execute(statement, [*map(bytes.decode, arrays), *own_row])
        return
    # One statement for many rows: `executemany` would give up the GIL after each.
    for table, new in rows.items():
        for start in range(0, len(new), _ROWS_AT_ONCE):
            chunk = new[start : start + _ROWS_AT_ONCE]
            marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
            cursor.execute(f"{_insert(table)} VALUES {marks}", list(chain.from_iterable(chunk)))
    if progress:
        cursor.execute(_update(tuple(progress), "?"), own_row)


@cache
def _all_in_one(tables: tuple[Table, ...], progress: tuple[str, ...], dialect: Dialect) -> str:
    """One round trip for PostgreSQL. It takes a JSON array of rows for each table."""
    steps = []
    for table in tables:
        values = (f"(r->>{n})::{each.type.compile(dialect)}" for n, each in enumerate(table.c))
        source = "jsonb_array_elements(%s::jsonb) r"
        steps.append(f"{_insert(table)} SELECT {', '.join(values)} FROM {source}")
    *first, last = [*steps, _update(progress, "%s")] if progress else steps
    named = ", ".join(f"step_{n} AS ({step})" for n, step in enumerate(first))
    return f"WITH {named} {last}" if first else last


@cache
def _insert(table: Table) -> str:
    return f"INSERT INTO {table.name} ({', '.join(table.columns.keys())})"


@cache
def _update(columns: tuple[str, ...], mark: str) -> str:
    values = ", ".join(f"{name} = {mark}" for name in columns)
    return f"UPDATE {t.calibration.name} SET {values} WHERE number = {mark}"
