"""What a delivery platform does: send an examinee, and send their answers."""

from collections.abc import Awaitable

from calibrant.engine.calibration import Calibration
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.inputs.arrival import Arrival
from calibrant.operations.ids import check_new_ids
from calibrant.operations.service import Service
from calibrant.schemas.examinees import Answer, Reason
from calibrant.store.commit import Transaction

# The fields of an `ExamineeState`. The model itself would cost as much as storing the answer.
Reply = dict[str, object]
_REASONS: dict[str | None, Reason] = {"no_items": "no_items", "closed": "closed"}


def arrive(
    service: Service, calibration_id: str, examinee_id: str, arrival: Arrival
) -> Awaitable[Reply]:
    def work(transaction: Transaction) -> Reply:
        calibration = transaction.calibration
        check_new_ids([examinee_id], calibration.by_id)
        return _state(calibration, calibration.arrive(examinee_id, arrival, transaction.now))

    return service.writer.submit(calibration_id, work, examinee_id, arrival.person_id)


def answer(
    service: Service, calibration_id: str, examinee_id: str, item_id: str, sent: Answer
) -> Awaitable[Reply]:
    def work(transaction: Transaction) -> Reply:
        calibration = transaction.calibration
        examinee = calibration.examinee(examinee_id)
        calibration.answer(
            examinee,
            item_id,
            sent.score,
            transaction.now,
            sent.seconds,
            sent.pending,
            sent.response,
        )
        return _state(calibration, examinee)

    return service.writer.submit(calibration_id, work, examinee_id)


def read(service: Service, calibration_id: str, examinee_id: str) -> Awaitable[Reply]:
    def work(transaction: Transaction) -> Reply:
        return _state(transaction.calibration, transaction.calibration.examinee(examinee_id))

    return service.writer.submit(calibration_id, work, examinee_id)


def _state(calibration: Calibration, examinee: Examinee) -> Reply:
    assigned = examinee.assigned
    reply: Reply = {"id": examinee.id, "next_item": None, "remaining": len(assigned)}
    if not assigned:
        reply["reason"] = _REASONS.get(examinee.stopped, "done")
    else:
        reply["next_item"] = assigned[0]
        if not (examinee.stopped or examinee.voided):
            turns_left = calibration.turns_of(examinee) - len(examinee.answers)
            reply["remaining"] = max(turns_left, len(assigned))
    if examinee.prefetch:
        reply["items"] = list(assigned)
    return reply
