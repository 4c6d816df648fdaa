"""Deleting all that is stored of some examinees."""

from collections.abc import Sequence

import sqlalchemy
from sqlalchemy import Connection

from calibrant.store import tables as t


def delete(connection: Connection, calibration: int, numbers: Sequence[int]) -> None:
    """Assignments and responses go with the examinee, by cascade."""
    for table, column in ((t.event, t.event.c.examinee), (t.examinee, t.examinee.c.number)):
        theirs = table.c.calibration == calibration, column.in_(numbers)
        connection.execute(sqlalchemy.delete(table).where(*theirs))
