"""Deleting the rows of a load that will never count."""

from collections.abc import Iterator
from itertools import pairwise

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select

from calibrant.engine.facts.loads import LoadBegun, Unstaged
from calibrant.store import erasure
from calibrant.store import tables as t
from calibrant.store.codec import KINDS

_FACTS_AT_ONCE = 2_000  # exams wait for each deletion


def stretches(connection: Connection, calibration: int) -> Iterator[tuple[int, int]]:
    """Short ranges of seq that hold all of the last load's rows. It may have stopped long ago."""
    c = t.event.c
    begun = select(func.max(c.seq)).where(
        c.calibration == calibration, c.examinee.is_(None), c.kind == KINDS[LoadBegun]
    )
    first = last = connection.execute(begun).scalar_one() or 0
    for table in (t.response, t.examinee):
        own = table.c.calibration == calibration, t.after(table, first), table.c.source.is_not(None)
        latest = select(table.c.seq).where(*own).order_by(table.c.seq.desc()).limit(1)
        last = max(last, connection.scalar(latest) or 0)
    return pairwise(range(first, last + _FACTS_AT_ONCE, _FACTS_AT_ONCE))


def delete_stretch(
    connection: Connection, calibration: int, source: str, stretch: tuple[int, int]
) -> None:
    def rows(table: Table) -> tuple[ColumnElement[bool], ...]:
        c, (first, last) = table.c, stretch
        return (
            c.calibration == calibration,
            t.after(table, first),
            c.seq <= last,
            c.source == source,
        )

    connection.execute(delete(t.response).where(*rows(t.response)))
    numbers = connection.scalars(select(t.examinee.c.number).where(*rows(t.examinee))).all()
    erasure.discard(connection, calibration, numbers)


def delete_one(connection: Connection, calibration: int, fact: Unstaged) -> None:
    if fact.item is None:
        erasure.discard(connection, calibration, [fact.number])
    else:
        c = t.response.c
        which = c.calibration == calibration, c.examinee == fact.number, c.item == fact.item
        connection.execute(delete(t.response).where(*which))
