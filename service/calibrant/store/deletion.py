"""Deleting a calibration: at once under its id, and then its rows, a slice at a time.

Meanwhile its row stays under an id that no request can name, so any replica can finish the work.
"""

import time
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Table,
    delete,
    func,
    literal,
    literal_column,
    select,
    update,
)

from calibrant.store import tables as t
from calibrant.store.creation import DRAFT, DRAFT_SECONDS

_ROWS_AT_ONCE = 1_000
_BYTES_AT_ONCE = 2**20
_c = t.calibration.c


class Part(NamedTuple):
    """A calibration's rows in one table, and the indexed column that orders them."""

    table: Table
    own: ColumnElement[bool]
    order: ColumnElement[int]


def hide(connection: Connection, row: Row[Any], audit_entry: int) -> None:
    """Free the id. The audit entries for it that came before `audit_entry` go with the rows."""
    hidden = f"{t.DELETED}{audit_entry}/{row.id}"
    # The status keeps replicas from loading it.
    values = {"id": hidden, "unsettled": False, "phase": "complete"}
    connection.execute(update(t.calibration).where(_c.number == row.number).values(values))


def unfinished(connection: Connection) -> dict[int, str]:
    """The hidden id of each deleted calibration that still has rows, by its number."""
    is_being_created = _c.id.startswith(DRAFT) & (_c.created_at > time.time() - DRAFT_SECONDS)
    query = select(_c.number, _c.id).where(~t.live, ~is_being_created)
    return dict(connection.execute(query).all())


def parts(number: int, hidden_id: str) -> Iterator[Part]:
    """The tables that may be large, with children before their parents."""
    entry, calibration_id = hidden_id.removeprefix(t.DELETED).split("/")
    c = t.audit.c
    earlier = (c.calibration == calibration_id) & (c.number < int(entry)) & (c.action != "delete")
    yield Part(t.audit, earlier, c.number)
    for table in filter(t.is_by_seq, t.OF_A_CALIBRATION):
        yield Part(table, (table.c.calibration == number) & t.after(table, 0), table.c.seq)
    yield Part(t.examinee, _blanked(number), t.examinee.c.number)


def end_of_slice(connection: Connection, part: Part, after: int) -> int | None:
    """Where the next slice ends, or None if no row is left."""
    text = part.table.c.get("fact", part.table.c.get("detail", literal("")))
    query = select(part.order, func.length(text)).where(part.own, part.order > after)
    rows = connection.execute(query.order_by(part.order).limit(_ROWS_AT_ONCE)).all()
    ends = [end for end, _ in rows]
    within = sum(total <= _BYTES_AT_ONCE for total in accumulate(size for _, size in rows))
    return ends[max(within - 1, 0)] if ends else None


def delete_slice(connection: Connection, number: int, part: Part, after: int, end: int) -> None:
    _lock(connection, number)
    connection.execute(delete(part.table).where(part.own, part.order > after, part.order <= end))


def delete_the_rest(connection: Connection, number: int) -> None:
    _lock(connection, number)
    # An upgraded calibration's first event has the seq 0, which no slice includes.
    connection.execute(delete(t.event).where(t.event.c.calibration == number, t.event.c.seq == 0))
    connection.execute(delete(t.examinee).where(_blanked(number)))  # likewise the first examinee
    for table in t.OF_A_CALIBRATION:
        if not t.is_by_seq(table):
            connection.execute(delete(table).where(table.c.calibration == number))
    connection.execute(delete(t.calibration).where(_c.number == number))


def _blanked(number: int) -> ColumnElement[bool]:
    c = t.examinee.c
    return (c.calibration == number) & (c.seq == literal_column(str(t.BLANKED)))


def _lock(connection: Connection, number: int) -> None:
    """Replicas that delete the same calibration take turns."""
    connection.execute(select(_c.number).where(_c.number == number).with_for_update())
