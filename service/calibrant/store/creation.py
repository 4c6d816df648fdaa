"""Storing a calibration fresh from the engine.

A large one takes several transactions, since SQLite has one writer and other exams wait for it.
Until the last, it has the id of a deleted calibration: no request can name it, and if its creator
is killed, the sweep for deleted rows finds it.
"""

from uuid import uuid4

from sqlalchemy import Connection, func, insert, select, update

from calibrant.engine.calibration import Calibration
from calibrant.errors import Unavailable
from calibrant.store import tables as t
from calibrant.store.append import THE_SERVICE, Author, append
from calibrant.store.calibrations import progress

DRAFT_SECONDS = 600  # after which a draft is taken for abandoned
DRAFT = f"{t.DELETED}0/"
_c = t.calibration.c


def create(
    connection: Connection,
    calibration_id: str,
    digest: str,
    calibration: Calibration,
    now: float,
    author: Author = THE_SERVICE,
) -> None:
    """In one transaction."""
    number = begin(connection, digest, calibration, now)
    append(connection, number, 0, calibration.journal, now, author)
    finish(connection, number, calibration_id, calibration, now)


def begin(connection: Connection, digest: str, calibration: Calibration, now: float) -> int:
    """Gives the number under which to append its facts."""
    version = len(calibration.journal)
    row = {
        **_unused_number(connection),
        **progress(calibration, version, version + 1),
        "id": f"{DRAFT}{uuid4()}",
        "phase": "complete",  # which keeps replicas from loading it
        "settings": calibration.settings.model_dump_json(),
        "request_digest": digest,
        "created_at": now,
    }
    return int(connection.execute(insert(t.calibration).returning(_c.number), row).scalar_one())


def finish(
    connection: Connection, number: int, calibration_id: str, calibration: Calibration, now: float
) -> None:
    """Raises IntegrityError if the id is taken."""
    is_fresh = _c.created_at > now - DRAFT_SECONDS / 2
    named = update(t.calibration).where(_c.number == number, is_fresh)
    if not connection.execute(named.values(id=calibration_id, phase=calibration.phase)).rowcount:
        raise Unavailable("timed_out", "The calibration was not stored in time.")


def abandon(connection: Connection, number: int) -> None:
    connection.execute(update(t.calibration).where(_c.number == number).values(created_at=0))


def _unused_number(connection: Connection) -> dict[str, int]:
    """SQLite would reuse a deleted calibration's number, which caches and exports may still hold.

    Every create adds to the audit trail, whose last entry is never deleted. So no calibration has
    ever had a number above that entry's.
    """
    if connection.dialect.name != "sqlite":
        return {}
    last = (connection.scalar(select(func.max(each))) for each in (_c.number, t.audit.c.number))
    return {"number": max(each or 0 for each in last) + 1}
