"""Creating and reading calibrations."""

import asyncio
import hashlib
import json
import time
from collections.abc import Sequence
from functools import partial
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
from calibrant.store import audit, calibrations, creation
from calibrant.store.append import append

_FACTS_AT_ONCE = 1_000


async def create(
    service: Service, caller: Caller, request: CalibrationCreate
) -> tuple[CalibrationState, bool]:
    """The calibration, and whether this call made it."""
    caller.require(request.id)
    operational, pretest = request.operational_items, request.pretest_items
    calibration = await asyncio.to_thread(
        Calibration.create, request.settings, operational, pretest
    )
    digest = await asyncio.to_thread(_digest, request)

    created = False
    if not await service.database.read(lambda db: calibrations.exists(db, request.id)):
        check_new_ids([request.id, *calibration.bank.row_of, *calibration.items])
        created = await _store(service, caller, request.id, digest, calibration)
    row = await service.database.read(lambda db: calibrations.find(db, request.id))
    if row.request_digest != digest or _asks_for_other_methods(request, row):
        raise Conflict("calibration_exists", f"A different calibration has the id {request.id!r}.")
    state = await read(service, request.id)
    warnings = await asyncio.to_thread(doubts, calibration, [*operational, *pretest])
    warnings += state.warnings
    return state.model_copy(update={"warnings": warnings}), created


async def _store(
    service: Service, caller: Caller, calibration_id: str, digest: str, calibration: Calibration
) -> bool:
    """False if another request took the id meanwhile."""
    write, facts, now = service.database.write, calibration.journal, time.time()

    def finish(connection: Connection) -> None:
        creation.finish(connection, number, calibration_id, calibration, time.time())
        counts = {
            "operational_items": len(calibration.bank.row_of),
            "pretest_items": len(calibration.items),
        }
        audit.record(connection, caller.key_id, "create", calibration_id, **counts)

    def append_from(at: int, connection: Connection) -> None:
        append(connection, number, at, facts[at : at + _FACTS_AT_ONCE], now, caller.author())

    number = await write(lambda db: creation.begin(db, digest, calibration, now))
    for at in range(0, len(facts), _FACTS_AT_ONCE):
        await write(partial(append_from, at))
    try:
        await write(finish)
    except IntegrityError:
        await write(lambda db: creation.abandon(db, number))
        return False
    return True


async def read(service: Service, calibration_id: str) -> CalibrationState:
    [state] = await service.database.read(
        lambda db: _states(db, [calibrations.find(db, calibration_id)])
    )
    return state


async def page(service: Service, caller: Caller, after: str | None, limit: int) -> CalibrationPage:
    found = await service.database.read(
        lambda db: _states(db, calibrations.page(db, after, limit + 1, caller.calibrations))
    )
    states, cursor = cut(found, limit, lambda state: state.id)
    return CalibrationPage(calibrations=list(states), next=cursor)


def items_by_status(row: Row[Any]) -> dict[ItemStatus, int]:
    stored = json.loads(row.statuses)
    counts: dict[Any, int] = dict.fromkeys(get_args(ItemStatus), 0)
    for status, count in stored.items():
        counts[Status(status).shown] += count
    return counts


def _states(connection: Connection, rows: Sequence[Row[Any]]) -> list[CalibrationState]:
    populations = calibrations.populations(connection, [row.number for row in rows])
    return [
        CalibrationState(
            **json.loads(row.settings),
            **json.loads(row.tally),
            id=row.id,
            created_at=row.created_at,
            phase=row.phase,
            items_by_status=items_by_status(row),
            populations=json.loads(populations[row.number]),
            warnings=json.loads(row.warnings or "[]"),
        )
        for row in rows
    ]


def _asks_for_other_methods(request: CalibrationCreate, row: Row[Any]) -> bool:
    """Whether a setting that the digest can't tell from one left out is not the stored one."""
    stored = json.loads(row.settings)
    kind = request.population.model_dump(exclude_unset=True).get("kind")
    return request.model not in (None, stored["model"]) or kind not in (
        None,
        stored["population"]["kind"],
    )


def _digest(request: CalibrationCreate) -> str:
    """Equal for requests of equal value. Defaults are left out, so that new settings keep it."""
    drawn = None if "seed" in request.model_fields_set else {"seed"}
    value = request.model_dump(mode="json", exclude=drawn, exclude_defaults=True)
    # Stored digests were made when the defaults were the 2PL and a normal population.
    if value.get("model") == "2pl":
        del value["model"]
    population = {k: v for k, v in value.pop("population", {}).items() if k != "kind"}
    if "kind" in request.population.model_fields_set and request.population.kind != "normal":
        population["kind"] = request.population.kind
    if population:
        value["population"] = population
    return hashlib.sha256(_sorted_json(value).encode()).hexdigest()


def _sorted_json(fields: dict[str, Any]) -> str:
    """Encoded an item at a time, since no exam can run during one call of the encoder."""
    encode = json.JSONEncoder(sort_keys=True).encode

    def text(value: object) -> str:
        return f"[{', '.join(map(encode, value))}]" if isinstance(value, list) else encode(value)

    return "{" + ", ".join(f"{encode(name)}: {text(fields[name])}" for name in sorted(fields)) + "}"
