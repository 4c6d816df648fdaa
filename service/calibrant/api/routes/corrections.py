"""Corrections, after each of which the items concerned are estimated afresh."""

from typing import Annotated

from fastapi import Path

from calibrant.api.arguments import DryRun, NoteQuery, TheCall, TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.corrections.rules import NOW
from calibrant.engine.inputs.fields import Id
from calibrant.operations import corrections, rescoring, undoing
from calibrant.schemas.corrections import (
    Correction,
    CorrectionList,
    Erasure,
    Examinees,
    Person,
    RapidGuesses,
    Rescore,
)

router = guarded_router("corrections")
_CORRECTIONS = "/calibrations/{calibration_id}/corrections"


@router.post(_CORRECTIONS + "/rescore")
async def rescore_item(call: TheCall, body: Rescore) -> Correction:
    """Change the scores that count for one item. The scores as sent are kept too."""
    return await rescoring.rescore(call.noted(body.note), body)


@router.post(_CORRECTIONS + "/void")
async def void_examinees(call: TheCall, body: Examinees) -> Correction:
    """Stop counting these examinees' pretest responses, which stay stored."""
    return await corrections.void(call.noted(body.note), body.examinees)


@router.post(_CORRECTIONS + "/rapid-guesses")
async def leave_out_rapid_guesses(call: TheCall, body: RapidGuesses) -> Correction:
    """Stop counting responses, past and future, that took less than this."""
    return await corrections.leave_out_rapid_guesses(
        call.noted(body.note), body.min_response_seconds
    )


@router.post(_CORRECTIONS + "/erase")
async def erase_examinees(call: TheCall, body: Examinees) -> Erasure:
    """Delete these examinees' evidence and responses for good."""
    return await corrections.erase(call.noted(body.note), body.examinees)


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
    call: TheCall,
    correction_id: Annotated[
        int, Path(ge=0, le=NOW, description="The `id` in the reply to a correction or revision.")
    ],
    note: NoteQuery = None,
) -> Correction:
    """Make responses count as if this correction had never been made. A repeat changes nothing."""
    return await undoing.undo(call.noted(note), correction_id)
