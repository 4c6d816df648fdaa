"""What a delivery platform does: send an examinee, and send their answers."""

from collections.abc import Awaitable

from calibrant.engine.calibration import Calibration
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.inputs import Arrival
from calibrant.operations.ids import check_new_ids
from calibrant.operations.service import Service
from calibrant.schemas.examinees import Answer, ExamineeState, Reason
from calibrant.store.commit import Transaction

_REASONS: dict[str | None, Reason] = {"no_items": "no_items", "closed": "closed"}


def arrive(
    service: Service, calibration_id: str, examinee_id: str, arrival: Arrival
) -> Awaitable[ExamineeState]:
    def work(transaction: Transaction) -> ExamineeState:
        calibration = transaction.calibration
        check_new_ids([examinee_id], calibration.by_id)
        return _state(calibration, calibration.arrive(examinee_id, arrival, transaction.now))

    return service.writer.submit(calibration_id, work, examinee_id, arrival.person_id)


def answer(
    service: Service, calibration_id: str, examinee_id: str, item_id: str, sent: Answer
) -> Awaitable[ExamineeState]:
    def work(transaction: Transaction) -> ExamineeState:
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


def read(service: Service, calibration_id: str, examinee_id: str) -> Awaitable[ExamineeState]:
    def work(transaction: Transaction) -> ExamineeState:
        return _state(transaction.calibration, transaction.calibration.examinee(examinee_id))

    return service.writer.submit(calibration_id, work, examinee_id)


def _state(calibration: Calibration, examinee: Examinee) -> ExamineeState:
    assigned = examinee.assigned
    if assigned:
        left = calibration.turns_of(examinee) - len(examinee.answers)
        remaining = (
            len(assigned) if examinee.stopped or examinee.voided else max(left, len(assigned))
        )
        state = ExamineeState(id=examinee.id, next_item=assigned[0], remaining=remaining)
    else:
        reason = _REASONS.get(examinee.stopped, "done")
        state = ExamineeState(id=examinee.id, next_item=None, remaining=0, reason=reason)
    if examinee.prefetch:
        state.items = list(assigned)
    return state
