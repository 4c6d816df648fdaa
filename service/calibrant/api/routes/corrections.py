"""Corrections, after each of which the items concerned are estimated afresh."""

from calibrant.api.guard import TheCaller, TheService, guarded_router
from calibrant.engine.inputs import Id
from calibrant.operations import corrections
from calibrant.schemas.corrections import (
    Correction,
    Erasure,
    Examinees,
    Person,
    RapidGuesses,
    Rescore,
)

router = guarded_router("corrections")
_CORRECTIONS = "/calibrations/{calibration_id}/corrections"


@router.post(_CORRECTIONS + "/rescore")
async def rescore_item(
    service: TheService, caller: TheCaller, calibration_id: Id, body: Rescore
) -> Correction:
    """Change the scores that count for one item. The scores as sent are kept too."""
    return await corrections.rescore(service, caller, calibration_id, body)


@router.post(_CORRECTIONS + "/void")
async def void_examinees(
    service: TheService, caller: TheCaller, calibration_id: Id, body: Examinees
) -> Correction:
    """Stop counting these examinees' pretest responses, which stay stored."""
    return await corrections.void(service, caller, calibration_id, body.examinees)


@router.post(_CORRECTIONS + "/rapid-guesses")
async def leave_out_rapid_guesses(
    service: TheService, caller: TheCaller, calibration_id: Id, body: RapidGuesses
) -> Correction:
    """Stop counting responses, past and future, that took less than this."""
    seconds = body.min_response_seconds
    return await corrections.leave_out_rapid_guesses(service, caller, calibration_id, seconds)


@router.post(_CORRECTIONS + "/erase")
async def erase_examinees(
    service: TheService, caller: TheCaller, calibration_id: Id, body: Examinees
) -> Erasure:
    """Delete these examinees' evidence and responses for good."""
    return await corrections.erase(service, caller, calibration_id, body.examinees)


@router.post("/erasures")
async def erase_person(service: TheService, caller: TheCaller, body: Person) -> Erasure:
    """Delete every test taken under this `person_id`, in all the key's calibrations, for good."""
    return await corrections.erase_person(service, caller, body.person_id)
