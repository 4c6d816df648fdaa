"""The steps that every correction and undo takes: a survey, one fact, and the wait for refits.

The survey runs outside the queue, and compares the rows under the old rules and the new. A dry run
ends there. One transaction then surveys the answers that came since, and records `Corrected` or
`Undone`. Learning the population afresh and refitting follow in the background.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from calibrant.engine.corrections import correcting
from calibrant.engine.corrections.rules import described
from calibrant.engine.corrections.survey import Survey
from calibrant.engine.state import State
from calibrant.errors import Unavailable
from calibrant.operations.keyring import Caller
from calibrant.operations.refitting import claim
from calibrant.operations.service import Service
from calibrant.schemas.corrections import Correction, ItemEffect
from calibrant.store import audit
from calibrant.store.commit import Transaction
from calibrant.store.moment import Moment
from calibrant.store.past import StoredPast

T = TypeVar("T")

_PATIENCE = 25.0  # seconds until the reply stops waiting for refits: less than a client's time-out
_NEAR = 10_000  # facts that a survey may be behind, to catch up while exams wait
_MOST_TRIES = 20


class Call(NamedTuple):
    """What every request for a correction has."""

    service: Service
    caller: Caller
    calibration_id: str
    dry_run: bool = False
    note: str | None = None

    def noted(self, note: str | None) -> "Call":
        return self._replace(note=note)

    async def moment(self) -> Moment:
        return await self.service.writer.submit(self.calibration_id, lambda each: Moment.of(each))

    async def read(self, moment: Moment, work: Callable[[StoredPast], T]) -> T:
        return await asyncio.to_thread(moment.read, self.service.database, work)


async def carry_out(call: Call, action: str, survey_of: Callable[[State], Survey]) -> Correction:
    """`action` is the name in the audit trail."""
    deadline = time.monotonic() + _PATIENCE
    async with call.service.correcting.setdefault(call.calibration_id, asyncio.Lock()):
        reply = await _record(call, action, survey_of)
    if not call.dry_run:
        refitter, items = call.service.refitter, [each.item for each in reply.items]

        def has_followed(state: State) -> bool:
            return state.learned_under is None and reply.id not in state.unswept

        await refitter.until(call.calibration_id, has_followed, deadline - time.monotonic())
        late = await refitter.finish(call.calibration_id, deadline - time.monotonic(), items)
        reply.refitting = len(late)
    return reply


async def _record(call: Call, action: str, survey_of: Callable[[State], Survey]) -> Correction:
    survey: Survey | None = None
    reached: Moment | None = None

    def step(transaction: Transaction) -> Correction | tuple[Survey, Moment]:
        """The reply, or else the survey to go on with and the moment that it is to reach."""
        state = transaction.calibration
        if survey is None or reached is None or not _still_holds(transaction, survey, reached):
            return survey_of(state), Moment.of(transaction)
        if state.version - reached.version > _NEAR:
            return survey, Moment.of(transaction)
        survey.catch_up(state.archive, reached.version)
        return _conclude(call, action, survey, transaction)

    for _ in range(_MOST_TRIES):
        author = call.caller.author(call.note)
        outcome = await call.service.writer.submit(call.calibration_id, step, author=author)
        if isinstance(outcome, Correction):
            return outcome
        if outcome[0] is survey and reached is not None:
            await call.read(outcome[1], partial(survey.catch_up, after=reached.version))
        else:
            await call.read(outcome[1], outcome[0].begin)
        survey, reached = outcome
    raise Unavailable("overloaded", "Other changes kept overtaking this one. Nothing was changed.")


def _still_holds(transaction: Transaction, survey: Survey, reached: Moment) -> bool:
    is_same = transaction.number == reached.calibration
    return is_same and correcting.is_current(transaction.calibration, survey)


def _conclude(call: Call, action: str, survey: Survey, transaction: Transaction) -> Correction:
    state, connection = transaction.calibration, transaction.connection
    items = [ItemEffect(**each._asdict()) for each in correcting.effects(state, survey)]
    reply = Correction(dry_run=call.dry_run, responses=survey.responses, items=items)
    if survey.estimates_only:
        reply.warnings.append(
            f"{survey.estimates_only:,} examinees sent only an ability estimate, which this can't "
            "correct. If the item was behind their estimates, void them."
        )
    if not call.dry_run:
        reply.id = correcting.carry_out(state, survey)
        claim(transaction)  # this replica is about to do what follows
        detail = described(survey.correction.rule) | {"id": reply.id, "responses": reply.responses}
        audit.record(connection, call.caller.key_id, action, call.calibration_id, **detail)
    return reply
