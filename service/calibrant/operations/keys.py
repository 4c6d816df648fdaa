"""Making, listing and revoking keys, and reading the audit trail."""

import json
import time
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row

from calibrant.errors import Forbidden, NotFound
from calibrant.operations.keyring import ENVIRONMENT, Caller, as_stored
from calibrant.operations.paging import cut
from calibrant.operations.service import Service
from calibrant.schemas.keys import (
    AuditEntry,
    AuditPage,
    KeyCreate,
    KeyList,
    KeyRights,
    KeyState,
    NewKey,
)
from calibrant.store import audit, keys


def ensure_admin_key(connection: Connection, set_in_environment: bool) -> str | None:
    """At start: returns a key if one had to be generated, which is the only time it is seen."""
    if set_in_environment:
        if keys.revoke_generated(connection, time.time()):
            audit.record(connection, ENVIRONMENT, "revoke_generated_key", None)
        return None
    if any(row.role == "admin" and row.calibrations is None for row in keys.live(connection)):
        return None
    return keys.create(connection, time.time(), "admin", "generated at start", generated=True)[1]


async def create(service: Service, caller: Caller, request: KeyCreate) -> NewKey:
    def work(connection: Connection) -> NewKey:
        # Not even in its last seconds on another replica may a revoked key make its successor.
        if not as_stored(connection, caller).covers(request.calibrations):
            raise Forbidden(
                "other_calibration",
                "A key that is limited to some calibrations can only make keys whose "
                "`calibrations` are among its own.",
            )
        row, key = keys.create(connection, time.time(), **vars(request))
        audit.record(connection, caller.key_id, "create_key", None, id=row.id, **vars(request))
        return NewKey(**_fields(row), key=key)

    return await service.database.write(work)


def rights_of(caller: Caller) -> KeyRights:
    limits = None if caller.calibrations is None else sorted(caller.calibrations)
    return KeyRights.model_validate(asdict(caller) | {"id": caller.key_id, "calibrations": limits})


async def every(service: Service, caller: Caller) -> KeyList:
    rows = await service.database.read(lambda db: _within_reach(db, caller))
    return KeyList(keys=[KeyState(**_fields(row)) for row in rows])


async def revoke(service: Service, caller: Caller, key_id: str) -> None:
    def work(connection: Connection) -> None:
        if all(row.id != key_id for row in _within_reach(connection, caller)):
            raise NotFound("key_not_found", "There is no key with that id.")
        if keys.revoke(connection, time.time(), key_id):
            audit.record(connection, caller.key_id, "revoke_key", None, id=key_id)

    await service.database.write(work)
    await service.keyring.reread(time.monotonic())


async def trail(
    service: Service, caller: Caller, calibration_id: str | None, after: int, limit: int
) -> AuditPage:
    among = caller.calibrations
    if calibration_id is not None:
        caller.require(calibration_id)
        among = frozenset([calibration_id])
    rows = await service.database.read(lambda db: audit.page(db, among, after, limit + 1))
    rows, cursor = cut(rows, limit, lambda row: row.number)
    entries = [AuditEntry(**row._asdict() | {"detail": json.loads(row.detail)}) for row in rows]
    return AuditPage(entries=entries, next=cursor)


def _within_reach(connection: Connection, caller: Caller) -> list[Row[Any]]:
    """The keys that are no wider than the caller's."""
    covers = as_stored(connection, caller).covers
    return [row for row in keys.every(connection) if covers(keys.calibrations_of(row))]


def _fields(row: Row[Any]) -> dict[str, Any]:
    return row._asdict() | {"calibrations": keys.calibrations_of(row)}
