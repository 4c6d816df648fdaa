"""Voiding and erasing examinees, and leaving out rapid guesses."""

import asyncio
from collections.abc import Collection, Iterable

from calibrant.engine.corrections.correcting import survey_of
from calibrant.engine.corrections.rules import RapidGuesses, Void
from calibrant.engine.corrections.survey import Survey
from calibrant.engine.state import State, no_examinee
from calibrant.operations.correcting import Call, carry_out
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.schemas.corrections import Correction, Erasure, Person
from calibrant.store import queries


async def void(call: Call, examinee_ids: list[str]) -> Correction:
    rule = Void(_in_order((await numbers_of(call, examinee_ids)).values()))
    return await carry_out(call, "void", lambda state: survey_of(state, rule))


async def leave_out_rapid_guesses(call: Call, seconds: float) -> Correction:
    def survey(state: State) -> Survey:
        return survey_of(state, RapidGuesses(seconds, state.settings.min_response_seconds))

    return await carry_out(call, "rapid_guesses", survey)


async def erase(call: Call, examinee_ids: list[str]) -> Erasure:
    """Unknown ids are passed over, so that a repeat is harmless."""
    found = await call.read(
        await call.moment(), lambda past: queries.numbers_of(past.history, examinee_ids, True)
    )
    reply = Correction(dry_run=call.dry_run, responses=0)
    if found:
        rule = Void(_in_order(found.values()), "erase")
        reply = await carry_out(call, "erase", lambda state: survey_of(state, rule))
    if not call.dry_run:
        # However long it takes, since the reply says that the data are gone.
        refitter = call.service.refitter
        await refitter.until(call.calibration_id, lambda state: reply.id not in state.unswept)
        await asyncio.to_thread(call.service.database.scrub)
    return Erasure(**dict(reply), examinees=len(found))


async def erase_person(service: Service, caller: Caller, person: Person, dry_run: bool) -> Erasure:
    tests = await service.database.read(lambda db: queries.tests_of_person(db, person.person_id))
    done = [
        await erase(Call(service, caller, calibration_id, dry_run, person.note), examinee_ids)
        for calibration_id, examinee_ids in tests.items()
        if caller.covers([calibration_id])
    ]
    if not done and not dry_run:
        # This may be the repeat of an erasure that deleted the rows and got no further.
        await asyncio.to_thread(service.database.scrub)
    return Erasure(
        dry_run=dry_run,
        examinees=sum(each.examinees for each in done),
        responses=sum(each.responses for each in done),
        refitting=sum(each.refitting for each in done),
    )


async def numbers_of(call: Call, examinee_ids: Collection[str]) -> dict[str, int]:
    """The arrival number of each of these examinees, who must all exist."""
    found = await call.read(
        await call.moment(), lambda past: queries.numbers_of(past.history, examinee_ids, False)
    )
    for examinee_id in examinee_ids:
        if examinee_id not in found:
            raise no_examinee(examinee_id)
    return found


def _in_order(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers))
