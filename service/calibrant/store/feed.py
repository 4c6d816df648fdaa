"""Reading the history: the stored facts that `events` shows, with who was behind them.

A calibration's writers hold its lock until they commit, so a reader never sees a seq before all
lower ones. Polling by seq therefore misses nothing.
"""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Table, bindparam, select

from calibrant.store import events
from calibrant.store import tables as t
from calibrant.store.codec import encode
from calibrant.store.history import fact_in

_ROWS_AT_ONCE = 200


class Entry(NamedTuple):
    seq: int
    at: float
    key_id: str | None
    key_label: str | None
    note: str | None
    shown: events.Shown


def entries(
    connection: Connection,
    calibration: int,
    after: int,
    item_id: str | None = None,
    backward: bool = False,
) -> Iterator[Entry]:
    """Those past the seq `after`, read as they are needed. With an item, only what concerns it."""
    c = t.event.c
    if item_id is None:
        parts = [(t.item, t.after(t.item, 0)), (t.event, c.subject.is_not(None))]
    else:
        # Searching the text spares the decoding of large facts that don't name the item.
        names_it = c.fact.contains(encode(item_id), autoescape=True)
        parts = [
            (t.item, t.item.c.id == item_id),
            (t.event, c.subject == item_id),
            (t.event, (c.subject == events.WHOLE_CALIBRATION) & names_it),
        ]
    streams = (_stream(connection, calibration, after, backward, *part) for part in parts)
    for entry in merge(*streams, key=attrgetter("seq"), reverse=backward):
        shown = entry.shown
        if item_id is None or shown.item == item_id:
            yield entry
        elif own := next((each for each in shown.items if each.item == item_id), None):
            yield entry._replace(shown=events.Shown(shown.kind, *own))


def _stream(
    connection: Connection,
    calibration: int,
    after: int,
    backward: bool,
    table: Table,
    which: ColumnElement[bool],
) -> Iterator[Entry]:
    c, key = table.c, t.api_key.c
    label = select(key.label).where(key.id == c.key_id).scalar_subquery().label("key_label")
    query = select(table, label).where(c.calibration == calibration, which)
    query = query.order_by(c.seq.desc() if backward else c.seq).limit(_ROWS_AT_ONCE)
    last = bindparam("after", type_=BigInteger)
    onward = query.where(c.seq < last if backward else c.seq > last)
    while rows := connection.execute(onward, {"after": after}).all():
        for row in rows:
            after = row.seq
            if shown := events.shown(fact_in(table, row)):
                yield Entry(row.seq, row.at, row.key_id, row.key_label, row.note, shown)
