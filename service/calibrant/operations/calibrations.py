"""Creating and reading calibrations."""

import asyncio
import hashlib
import json
import time
from contextlib import suppress
from typing import Any, get_args

from sqlalchemy import Connection, Row
from sqlalchemy.exc import IntegrityError

from calibrant.engine.calibration import Calibration
from calibrant.engine.items.status import Status
from calibrant.errors import Conflict
from calibrant.operations.doubts import doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.keyring import Caller
from calibrant.operations.paging import cut
from calibrant.operations.service import Service
from calibrant.schemas.calibrations import CalibrationCreate, CalibrationPage, CalibrationState
from calibrant.schemas.items import ItemStatus
from calibrant.store import audit, calibrations


async def create(
    service: Service, caller: Caller, request: CalibrationCreate
) -> tuple[CalibrationState, bool]:
    """The calibration, and whether this call made it."""
    operational, pretest = request.operational_items, request.pretest_items
    calibration = await asyncio.to_thread(
        Calibration.create, request.settings, operational, pretest
    )
    digest = await asyncio.to_thread(_digest, request)

    def store(connection: Connection) -> None:
        calibrations.create(connection, request.id, digest, calibration, time.time())
        # After the insert, which a repeat of a stored create doesn't get past.
        check_new_ids([request.id, *calibration.bank.row_of, *calibration.items])
        counts = {"operational_items": len(operational), "pretest_items": len(pretest)}
        audit.record(connection, caller.key_id, "create", request.id, **counts)

    created = False
    with suppress(IntegrityError):
        await service.database.write(store)
        created = True
    row = await service.database.read(lambda db: calibrations.find(db, request.id))
    if row.request_digest != digest or _asks_for_other_methods(request, row):
        raise Conflict("calibration_exists", f"A different calibration has the id {request.id!r}.")
    return _state(row, doubts(calibration, [*operational, *pretest])), created


async def read(service: Service, calibration_id: str) -> CalibrationState:
    return _state(await service.database.read(lambda db: calibrations.find(db, calibration_id)), [])


async def page(service: Service, after: str | None, limit: int) -> CalibrationPage:
    rows = await service.database.read(lambda db: calibrations.page(db, after, limit + 1))
    rows, cursor = cut(rows, limit, lambda row: row.id)
    return CalibrationPage(calibrations=[_state(row, []) for row in rows], next=cursor)


def items_by_status(row: Row[Any]) -> dict[ItemStatus, int]:
    stored = json.loads(row.statuses)
    counts: dict[Any, int] = dict.fromkeys(get_args(ItemStatus), 0)
    for status, count in stored.items():
        counts[Status(status).shown] += count
    return counts


def _state(row: Row[Any], warnings: list[str]) -> CalibrationState:
    return CalibrationState(
        **json.loads(row.settings),
        **json.loads(row.tally),
        id=row.id,
        created_at=row.created_at,
        phase=row.phase,
        items_by_status=items_by_status(row),
        warnings=warnings,
    )


def _asks_for_other_methods(request: CalibrationCreate, row: Row[Any]) -> bool:
    """Whether a setting that the digest passes over is not the stored one."""
    return request.model not in (None, json.loads(row.settings)["model"])


def _digest(request: CalibrationCreate) -> str:
    """Equal for requests of equal value. Defaults are left out, so that new settings keep it."""
    drawn = None if "seed" in request.model_fields_set else {"seed"}
    value = request.model_dump(mode="json", exclude=drawn, exclude_defaults=True)
    if value.get("model") == "2pl":
        del value["model"]  # stored digests were made when this was the default
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
