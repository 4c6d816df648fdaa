"""Corrections, after each of which the items concerned are estimated afresh."""

from typing import Annotated

from fastapi import Path, Query

from calibrant.api.guard import DryRun, TheCaller, TheService, guarded_router
from calibrant.engine.corrections.rules import NOW
from calibrant.engine.inputs import Id
from calibrant.operations import corrections, rescoring, undoing
from calibrant.operations.correcting import Call
from calibrant.schemas.corrections import (
    Correction,
    CorrectionList,
    Erasure,
    Examinees,
    Person,
    RapidGuesses,
    Rescore,
)
from calibrant.schemas.events import Note

router = guarded_router("corrections")
_CORRECTIONS = "/calibrations/{calibration_id}/corrections"


@router.post(_CORRECTIONS + "/rescore")
async def rescore_item(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: Rescore,
    dry_run: DryRun = False,
) -> Correction:
    """Change the scores that count for one item. The scores as sent are kept too."""
    return await rescoring.rescore(Call(service, caller, calibration_id, dry_run, body.note), body)


@router.post(_CORRECTIONS + "/void")
async def void_examinees(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: Examinees,
    dry_run: DryRun = False,
) -> Correction:
    """Stop counting these examinees' pretest responses, which stay stored."""
    call = Call(service, caller, calibration_id, dry_run, body.note)
    return await corrections.void(call, body.examinees)


@router.post(_CORRECTIONS + "/rapid-guesses")
async def leave_out_rapid_guesses(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: RapidGuesses,
    dry_run: DryRun = False,
) -> Correction:
    """Stop counting responses, past and future, that took less than this."""
    call = Call(service, caller, calibration_id, dry_run, body.note)
    return await corrections.leave_out_rapid_guesses(call, body.min_response_seconds)


@router.post(_CORRECTIONS + "/erase")
async def erase_examinees(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: Examinees,
    dry_run: DryRun = False,
) -> Erasure:
    """Delete these examinees' evidence and responses for good."""
    call = Call(service, caller, calibration_id, dry_run, body.note)
    return await corrections.erase(call, body.examinees)


@router.post("/erasures")
async def erase_person(
    service: TheService, caller: TheCaller, body: Person, dry_run: DryRun = False
) -> Erasure:
    """Delete every test taken under this `person_id`, in all calibrations, for good."""
    return await corrections.erase_person(service, caller, body, dry_run)


@router.get(_CORRECTIONS)
async def list_corrections(service: TheService, calibration_id: Id) -> CorrectionList:
    """Every correction, oldest first, and whether it has been undone."""
    return await undoing.listed(service, calibration_id)


@router.delete(_CORRECTIONS + "/{correction_id}")
async def undo_correction(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    correction_id: Annotated[int, Path(ge=0, le=NOW)],
    dry_run: DryRun = False,
    note: Annotated[Note | None, Query(description="Why, for the history.")] = None,
) -> Correction:
    """Make responses count as if this correction had never been made. A repeat changes nothing."""
    return await undoing.undo(Call(service, caller, calibration_id, dry_run, note), correction_id)
