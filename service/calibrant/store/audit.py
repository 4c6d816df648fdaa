"""The audit trail: which key asked for what, exports and keys included. `feed` has what changed.

An entry is written in the transaction of the action it records.
"""

import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, func, insert, literal, select

from calibrant.store import tables as t
from calibrant.store.codec import encode


def record(
    connection: Connection, key_id: str, action: str, calibration_id: str | None, **detail: Any
) -> int:
    """Returns the entry's number. `detail` must name no examinee: the trail outlives erasures."""
    entry = {"key_id": key_id, "action": action, "calibration": calibration_id}
    values = {**entry, "at": time.time(), "detail": encode(detail)}
    return int(connection.execute(insert(t.audit).returning(t.audit.c.number), values).scalar_one())


def summary(connection: Connection, calibration_id: str) -> dict[str, dict[str, int]]:
    """How often each key took each action on the calibration."""
    c = t.audit.c
    query = select(c.key_id, c.action, func.count()).where(c.calibration == calibration_id)
    found: dict[str, dict[str, int]] = {}
    for key_id, action, count in connection.execute(query.group_by(c.key_id, c.action)):
        found.setdefault(key_id, {})[action] = count
    return found


def page(
    connection: Connection, calibration_ids: Collection[str] | None, after: int, limit: int
) -> Sequence[Row[Any]]:
    c = t.audit.c
    query = (
        select(t.audit).where(c.number > literal(after, BigInteger)).order_by(c.number).limit(limit)
    )
    if calibration_ids is not None:
        query = query.where(c.calibration.in_(calibration_ids))
    return connection.execute(query).all()
