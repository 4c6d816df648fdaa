"""Correcting and erasing stored responses. The audit trail names examinees by arrival number."""

import asyncio
from collections.abc import Callable, Collection
from math import inf
from typing import TypeVar

from calibrant.engine.examinees import corrections
from calibrant.engine.examinees.examinee import Examinee
from calibrant.errors import Conflict, NotFound
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.schemas.corrections import Correction, Erasure, Rescore
from calibrant.store import audit, calibrations, queries
from calibrant.store.commit import Transaction

T = TypeVar("T")


async def rescore(
    service: Service, caller: Caller, calibration_id: str, request: Rescore
) -> Correction:
    def work(transaction: Transaction) -> Correction:
        item = transaction.calibration.item(request.item)
        if request.scores is None:
            before = request.before.timestamp() if request.before else inf
            sent = queries.scores_as_sent(
                transaction.connection, transaction.number, item.id, before
            )
            scores = {examinee: item.model.max_score - score for examinee, score in sent.items()}
        else:
            scores = {}
            for examinee in _examinees(transaction, request.scores):
                if item.id not in examinee.answers:
                    raise NotFound(
                        "response_not_found",
                        f"Examinee {examinee.id!r} has not answered {item.id!r}.",
                    )
                if examinee.awaits_score(item.id):
                    raise Conflict(
                        "score_pending",
                        f"The answer of {examinee.id!r} to {item.id!r} has no score to correct. "
                        "Send its score as an answer, or in a file of responses.",
                    )
                scores[examinee.number] = request.scores[examinee.id]
        changed = corrections.rescore(transaction.calibration, item, scores)
        detail = request.model_dump(exclude={"scores"}) | {"responses": changed}
        audit.record(transaction.connection, caller.key_id, "rescore", calibration_id, **detail)
        return Correction(responses=changed)

    return await _refitted(service, caller, calibration_id, work)


async def void(
    service: Service, caller: Caller, calibration_id: str, examinee_ids: list[str]
) -> Correction:
    def work(transaction: Transaction) -> Correction:
        examinees = _examinees(transaction, examinee_ids)
        changed = corrections.void(transaction.calibration, examinees)
        detail = {"arrivals": [examinee.number for examinee in examinees], "responses": changed}
        audit.record(transaction.connection, caller.key_id, "void", calibration_id, **detail)
        return Correction(responses=changed)

    return await _refitted(service, caller, calibration_id, work)


async def leave_out_rapid_guesses(
    service: Service, caller: Caller, calibration_id: str, seconds: float
) -> Correction:
    def work(transaction: Transaction) -> Correction:
        connection, calibration = transaction.connection, transaction.calibration
        past = queries.quicker_than(connection, transaction.number, seconds)
        changed = corrections.leave_out_rapid_guesses(calibration, seconds, past)
        calibrations.store_settings(connection, transaction.number, calibration)
        detail = {"min_response_seconds": seconds, "responses": changed}
        audit.record(connection, caller.key_id, "rapid_guesses", calibration_id, **detail)
        return Correction(responses=changed)

    return await _refitted(service, caller, calibration_id, work)


async def erase(
    service: Service, caller: Caller, calibration_id: str, examinee_ids: list[str]
) -> Erasure:
    """Unknown ids are passed over, so that a repeat is harmless."""

    def work(transaction: Transaction) -> Erasure:
        transaction.cache.fetch(examinee_ids)
        by_id = transaction.calibration.by_id
        examinees = [by_id[each] for each in dict.fromkeys(examinee_ids) if each in by_id]
        changed = corrections.erase(transaction.calibration, examinees)
        erasure = Erasure(examinees=len(examinees), responses=changed)
        audit.record(
            transaction.connection, caller.key_id, "erase", calibration_id, **vars(erasure)
        )
        return erasure

    erasure = await _refitted(service, caller, calibration_id, work)
    await asyncio.to_thread(service.database.scrub)
    return erasure


async def erase_person(service: Service, caller: Caller, person_id: str) -> Erasure:
    tests = await service.database.read(lambda db: queries.tests_of_person(db, person_id))
    tests = {calibration: ids for calibration, ids in tests.items() if caller.covers([calibration])}
    done = [await erase(service, caller, calibration, ids) for calibration, ids in tests.items()]
    if not done:
        # This may be the repeat of an erasure that deleted the rows and got no further.
        await asyncio.to_thread(service.database.scrub)
    return Erasure(
        examinees=sum(each.examinees for each in done),
        responses=sum(each.responses for each in done),
    )


async def _refitted(
    service: Service, caller: Caller, calibration_id: str, work: Callable[[Transaction], T]
) -> T:
    reply = await service.writer.submit(calibration_id, work, author=caller.author())
    await service.refitter.finish(calibration_id)
    return reply


def _examinees(transaction: Transaction, examinee_ids: Collection[str]) -> list[Examinee]:
    transaction.cache.fetch(examinee_ids)
    return [transaction.calibration.examinee(each) for each in dict.fromkeys(examinee_ids)]
