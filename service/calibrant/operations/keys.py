"""Making, listing and revoking keys, and reading the audit trail."""

import json
import time
from typing import Any

from sqlalchemy import Connection, Row

from calibrant.errors import NotFound
from calibrant.operations.keyring import ENVIRONMENT, Caller, require_live
from calibrant.operations.paging import cut
from calibrant.operations.service import Service
from calibrant.schemas.keys import AuditEntry, AuditPage, KeyCreate, KeyList, KeyState, NewKey
from calibrant.store import audit, keys


def ensure_admin_key(connection: Connection, set_in_environment: bool) -> str | None:
    """At start: returns a key if one had to be generated, which is the only time it is seen."""
    if set_in_environment:
        if keys.revoke_generated(connection, time.time()):
            audit.record(connection, ENVIRONMENT, "revoke_generated_key", None)
        return None
    if any(row.role == "admin" for row in keys.live(connection)):
        return None
    return keys.create(connection, time.time(), "admin", "generated at start", generated=True)[1]


async def create(service: Service, caller: Caller, request: KeyCreate) -> NewKey:
    def work(connection: Connection) -> NewKey:
        # Not even in its last seconds on another replica may a revoked key make its successor.
        require_live(connection, caller)
        row, key = keys.create(connection, time.time(), **vars(request))
        audit.record(connection, caller.key_id, "create_key", None, id=row.id, **vars(request))
        return NewKey(**_fields(row), key=key)

    return await service.database.write(work)


async def every(service: Service) -> KeyList:
    return KeyList(
        keys=[KeyState(**_fields(row)) for row in await service.database.read(keys.every)]
    )


async def revoke(service: Service, caller: Caller, key_id: str) -> None:
    def work(connection: Connection) -> None:
        require_live(connection, caller)
        if keys.revoke(connection, time.time(), key_id):
            audit.record(connection, caller.key_id, "revoke_key", None, id=key_id)
        elif all(row.id != key_id for row in keys.every(connection)):
            raise NotFound("key_not_found", "There is no key with that id.")

    await service.database.write(work)
    await service.keyring.reread(time.monotonic())


async def trail(service: Service, calibration_id: str | None, after: int, limit: int) -> AuditPage:
    rows = await service.database.read(lambda db: audit.page(db, calibration_id, after, limit + 1))
    rows, cursor = cut(rows, limit, lambda row: row.number)
    entries = [AuditEntry(**row._asdict() | {"detail": json.loads(row.detail)}) for row in rows]
    return AuditPage(entries=entries, next=cursor)


def _fields(row: Row[Any]) -> dict[str, Any]:
    return row._asdict() | {"calibrations": json.loads(row.calibrations or "null")}
