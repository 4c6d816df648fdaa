"""The calibration's own row: its settings, its counters and the lock that orders its writers."""

from collections.abc import Collection, Sequence
from typing import Any

from psycopg.errors import LockNotAvailable
from sqlalchemy import Connection, Row, Select, bindparam, func, select, text, update
from sqlalchemy.exc import OperationalError

from calibrant.engine.calibration import Calibration
from calibrant.engine.state import Tally
from calibrant.errors import NotFound
from calibrant.store import tables as t
from calibrant.store.codec import decode, encode
from calibrant.store.history import chunks

_c = t.calibration.c
_FIND = select(t.calibration).where(_c.id == bindparam("id"))
# FOR NO KEY UPDATE, which lets rows that refer to this one be inserted.
_LOCK = (
    select(_c.number, _c.version).where(_c.id == bindparam("id")).with_for_update(key_share=True)
)
# No time-out of PostgreSQL's ends a lock's holder that froze in the middle of a statement.
_EVICT = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE backend_xid = (SELECT xmax FROM calibration WHERE id = :id)
    AND state = 'active' AND wait_event_type = 'Client' AND state_change < now() - interval '10s'
""")
_UPDATE = update(t.calibration).where(_c.number == bindparam("which"))


def find(connection: Connection, calibration_id: str) -> Row[Any]:
    return _one(connection, _FIND, calibration_id)


def exists(connection: Connection, calibration_id: str) -> bool:
    return connection.execute(_FIND, {"id": calibration_id}).first() is not None


def lock(connection: Connection, calibration_id: str) -> Row[Any]:
    try:
        return _one(connection, _LOCK, calibration_id)
    except OperationalError as error:
        if isinstance(error.orig, LockNotAvailable):
            connection.connection.rollback()
            connection.execute(_EVICT, {"id": calibration_id})
        raise


def page(
    connection: Connection,
    after: str | None,
    limit: int | None,
    among: Collection[str] | None = None,
) -> Sequence[Row[Any]]:
    query = select(t.calibration).where(t.live, _c.id > (after or "")).order_by(_c.id).limit(limit)
    if among is not None:
        query = query.where(_c.id.in_(among))
    return connection.execute(query).all()


def running(connection: Connection) -> dict[str, int]:
    """By id, the version of each calibration that has items to give."""
    query = select(_c.id, _c.version).where(_c.phase.in_(["random", "adaptive"]))
    return dict(connection.execute(query).all())


def tally(connection: Connection, number: int) -> Tally:
    query = select(_c.tally).where(_c.number == number)
    return decode(Tally, connection.execute(query).scalar_one())


def unsettled(connection: Connection, now: float) -> Sequence[str]:
    """The ids of the calibrations with refits or an erasure left, which no replica has claimed."""
    is_free = func.coalesce(_c.claimed_until, 0) < now
    return connection.scalars(select(_c.id).where(_c.unsettled, is_free)).all()


def claim(connection: Connection, number: int, until: float | None) -> None:
    connection.execute(_UPDATE, {"which": number, "claimed_until": until})


def populations(connection: Connection, numbers: Sequence[int]) -> dict[int, str]:
    """What these calibrations have learned of their examinees, as JSON."""
    c = t.checkpoint.c
    query = select(c.calibration, c.populations)
    return {
        row.calibration: row.populations
        for chunk in chunks(numbers)
        for row in connection.execute(query.where(c.calibration.in_(chunk)))
    }


def store_settings(connection: Connection, number: int, calibration: Calibration) -> None:
    connection.execute(
        _UPDATE, {"which": number, "settings": calibration.settings.model_dump_json()}
    )


def progress(calibration: Calibration, version: int, open_since: int) -> dict[str, Any]:
    """The columns that change with every fact."""
    return {
        "version": version,
        "open_since": open_since,
        "tally": encode(calibration.tally),
        "statuses": encode(calibration.statuses),
        "phase": calibration.phase,
        "warnings": encode(calibration.warnings),
        "unsettled": not calibration.is_settled,
    }


def _one(connection: Connection, query: Select[*tuple[Any, ...]], calibration_id: str) -> Row[Any]:
    row = connection.execute(query, {"id": calibration_id}).first()
    if row is None:
        raise NotFound("calibration_not_found", f"There is no calibration {calibration_id!r}.")
    return row
