"""Calibrations and their operational banks."""

from fastapi import Response

from calibrant.api.guard import (
    AfterId,
    DryRun,
    Limit,
    NoteQuery,
    TheCaller,
    TheService,
    guarded_router,
)
from calibrant.engine.inputs import Id
from calibrant.operations import bank, calibrations, changes, revising
from calibrant.operations.correcting import Call
from calibrant.schemas.bank import (
    BankItem,
    BankPage,
    BankRevision,
    BankRevisionAccepted,
    Recalibration,
    SentBack,
)
from calibrant.schemas.calibrations import (
    CalibrationCreate,
    CalibrationPage,
    CalibrationState,
    SettingsChange,
)

router = guarded_router("calibrations")


@router.post(
    "/calibrations",
    status_code=201,
    responses={200: {"model": CalibrationState, "description": "It already exists."}},
)
async def create_calibration(
    service: TheService, caller: TheCaller, body: CalibrationCreate, response: Response
) -> CalibrationState:
    """Repeating the same request gives 200; a different one with that id, 409."""
    state, created = await calibrations.create(service, caller, body)
    response.status_code = 201 if created else 200
    return state


@router.get("/calibrations")
async def list_calibrations(
    service: TheService, caller: TheCaller, after: AfterId = None, limit: Limit = 1000
) -> CalibrationPage:
    return await calibrations.page(service, caller, after, limit)


@router.get("/calibrations/{calibration_id}")
async def read_calibration(service: TheService, calibration_id: Id) -> CalibrationState:
    return await calibrations.read(service, calibration_id)


@router.patch("/calibrations/{calibration_id}")
async def change_calibration(
    service: TheService, caller: TheCaller, calibration_id: Id, body: SettingsChange
) -> CalibrationState:
    """Change the settings sent, `closed` among them. A fixed one is refused with the reason."""
    return await changes.change(service, caller, calibration_id, body)


@router.delete(
    "/calibrations/{calibration_id}",
    status_code=204,
    responses={202: {"description": "It is deleted, and its rows are still being removed."}},
)
async def delete_calibration(
    service: TheService, caller: TheCaller, calibration_id: Id, note: NoteQuery = None
) -> Response:
    """Delete a calibration that is closed or has had no examinee, for good, and free its id."""
    is_done = await changes.delete(service, caller, calibration_id, note)
    return Response(status_code=204 if is_done else 202)


@router.get("/calibrations/{calibration_id}/bank")
async def list_bank(
    service: TheService, calibration_id: Id, after: AfterId = None, limit: Limit = 1000
) -> BankPage:
    """The operational items as they now stand, with any drift."""
    return await bank.page(service, calibration_id, after, limit)


@router.get("/calibrations/{calibration_id}/bank/{item_id}")
async def read_bank_item(service: TheService, calibration_id: Id, item_id: Id) -> BankItem:
    return await bank.read(service, calibration_id, item_id)


@router.patch("/calibrations/{calibration_id}/bank")
async def revise_bank(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: BankRevision,
    dry_run: DryRun = False,
) -> BankRevisionAccepted:
    """Add, change or remove items. Examinees who have arrived keep the old parameters."""
    return await revising.revise(Call(service, caller, calibration_id, dry_run, body.note), body)


@router.post("/calibrations/{calibration_id}/bank/recalibrations")
async def recalibrate(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: Recalibration,
    dry_run: DryRun = False,
) -> SentBack:
    """Take items out of the bank and put them in the field, with no responses. Safe to repeat."""
    call = Call(service, caller, calibration_id, dry_run, body.note)
    return await revising.recalibrate(call, body.items)
