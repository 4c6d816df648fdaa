"""The audit trail. An entry is written in the transaction of the action it records."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, insert, literal, select

from calibrant.store import tables as t
from calibrant.store.codec import encode


def record(
    connection: Connection, key_id: str, action: str, calibration_id: str | None, **detail: Any
) -> None:
    """`detail` must name no examinee or person, since the trail outlives an erasure."""
    entry = {"key_id": key_id, "action": action, "calibration": calibration_id}
    connection.execute(insert(t.audit), {**entry, "at": time.time(), "detail": encode(detail)})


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
