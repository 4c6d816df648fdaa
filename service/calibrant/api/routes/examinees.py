"""The routes that a delivery key may call."""

from calibrant.api.arguments import TheService
from calibrant.api.delivery_route import DeliveryRoute
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.fields import Id
from calibrant.operations import delivery
from calibrant.schemas.examinees import Answer, ExamineeState

router = guarded_router("examinees", DeliveryRoute)
_EXAMINEE = "/calibrations/{calibration_id}/examinees/{examinee_id}"


@router.put(_EXAMINEE + "/responses/{item_id}", response_model=ExamineeState)
async def send_answer(
    service: TheService, calibration_id: Id, examinee_id: Id, item_id: Id, body: Answer
) -> delivery.Reply:
    """Store a pretest answer and get the next item. Safe to repeat; a different body gets 409."""
    return await delivery.answer(service, calibration_id, examinee_id, item_id, body)


@router.put(_EXAMINEE, response_model=ExamineeState)
async def send_examinee(
    service: TheService, calibration_id: Id, examinee_id: Id, body: Arrival
) -> delivery.Reply:
    """Store an examinee's evidence and get their first item.

    Safe to repeat. A different body gets 409, unless the evidence so far is provisional.
    """
    return await delivery.arrive(service, calibration_id, examinee_id, body)


@router.get(_EXAMINEE, response_model=ExamineeState)
async def read_examinee(service: TheService, calibration_id: Id, examinee_id: Id) -> delivery.Reply:
    """The examinee's present state."""
    return await delivery.read(service, calibration_id, examinee_id)
