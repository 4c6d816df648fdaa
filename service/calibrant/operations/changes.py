"""Changing a calibration's settings, closing it and deleting it."""

import json
import time

from sqlalchemy import Connection

from calibrant.engine.replanning import change_settings
from calibrant.errors import Conflict
from calibrant.operations.calibrations import read
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.schemas.calibrations import CalibrationState, SettingsChange
from calibrant.store import audit, calibrations, deletion, keys
from calibrant.store.commit import Transaction

_REFIT_PATIENCE = 5.0  # seconds that a reply waits for the refits that a change calls for
_SWEEP_PATIENCE = 20.0


async def change(
    service: Service, caller: Caller, calibration_id: str, request: SettingsChange
) -> CalibrationState:
    sent = request.model_dump(exclude_unset=True, exclude={"note"})

    def work(transaction: Transaction) -> None:
        previous = change_settings(transaction.calibration, sent, transaction.now)
        connection, detail = transaction.connection, {"settings": list(previous)}
        audit.record(connection, caller.key_id, "change_settings", calibration_id, **detail)

    await service.writer.submit(calibration_id, work, author=caller.author(request.note))
    await service.refitter.finish(calibration_id, _REFIT_PATIENCE)
    return await read(service, calibration_id)


async def delete(service: Service, caller: Caller, calibration_id: str, note: str | None) -> bool:
    """The id is free at once. Returns whether all the rows have gone too.

    It needs no cache, so even a calibration that can't be loaded can be deleted.
    """

    def hide(connection: Connection) -> int:
        calibrations.lock(connection, calibration_id)
        row = calibrations.find(connection, calibration_id)
        tally = json.loads(row.tally)
        examinees = tally["arrivals"] + tally.get("examinees_from_files", 0)
        if examinees and not json.loads(row.settings).get("closed"):
            raise Conflict(
                "calibration_open",
                f"Calibration {calibration_id!r} has had examinees. Close it before deleting it.",
            )
        entry = audit.record(
            connection,
            caller.key_id,
            "delete",
            calibration_id,
            note=note,
            examinees=examinees,
            actions=audit.summary(connection, calibration_id),
            keys=keys.narrow(connection, time.time(), calibration_id, but=caller.key_id),
        )
        deletion.hide(connection, row, entry)
        return int(row.number)

    number = await service.database.write(hide)
    service.writer.forget(calibration_id)
    service.metrics.forget(calibration_id)
    service.references.pop(number, None)
    await service.keyring.reread(time.monotonic())
    return number not in await service.sweeper.finish(_SWEEP_PATIENCE)
