"""Calibrations and their operational banks."""

from fastapi import Response

from calibrant.api.arguments import AfterId, Limit, NoteQuery, TheCall, TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations import bank, calibrations, changes, revising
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
    """Create a calibration. A repeat gives 200; another with that id, 409."""
    state, created = await calibrations.create(service, caller, body)
    response.status_code = 201 if created else 200
    return state


@router.get("/calibrations")
async def list_calibrations(
    service: TheService, caller: TheCaller, after: AfterId = None, limit: Limit = 1000
) -> CalibrationPage:
    """The calibrations that this key may see, in the order of their ids."""
    return await calibrations.page(service, caller, after, limit)


@router.get("/calibrations/{calibration_id}")
async def read_calibration(service: TheService, calibration_id: Id) -> CalibrationState:
    """The settings, the counts of examinees and items, and the learned populations."""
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
    """One operational item, with any drift."""
    return await bank.read(service, calibration_id, item_id)


@router.patch("/calibrations/{calibration_id}/bank")
async def revise_bank(call: TheCall, body: BankRevision) -> BankRevisionAccepted:
    """Add, change or remove items. Examinees who have arrived keep the old parameters."""
    return await revising.revise(call.noted(body.note), body)


@router.post("/calibrations/{calibration_id}/bank/recalibrations")
async def recalibrate(call: TheCall, body: Recalibration) -> SentBack:
    """Take items out of the bank and put them in the field, with no responses. Safe to repeat."""
    return await revising.recalibrate(call.noted(body.note), body.items)
