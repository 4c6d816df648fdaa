"""The work that waits for a reviewer, which stays when a calibration is complete."""

import asyncio
from typing import NamedTuple, Self

from calibrant.engine.items.bank import Bank
from calibrant.engine.items.item import awaits_review
from calibrant.engine.items.status import Status
from calibrant.engine.quality.drift import Drift
from calibrant.operations.service import Service
from calibrant.schemas.views import Waiting
from calibrant.store import calibrations
from calibrant.store.commit import Transaction


class Backlog(NamedTuple):
    """Quick to take. `counted` does the rest outside the calibration's queue."""

    flagged: int
    to_review: int
    bank: Bank
    drift: Drift

    @classmethod
    def of(cls, transaction: Transaction) -> Self:
        state = transaction.calibration
        flagged = sum(awaits_review(i.status, i.all_findings) for i in state.items.values())
        return cls(flagged, state.statuses[Status.RETIRED], state.bank.snapshot(), state.drift)

    async def counted(self) -> Waiting:
        drifting = await asyncio.to_thread(self.drift.findings, self.bank)
        return Waiting(flagged=self.flagged, to_review=self.to_review, drifting=len(drifting))


async def read(service: Service, calibration_id: str) -> Waiting:
    """Kept until the calibration changes, so that asking doesn't hold a complete one in memory."""
    row = await service.database.read(lambda db: calibrations.find(db, calibration_id))
    moment = row.created_at, row.version
    known_at, waiting = service.waiting.get(row.number, (None, None))
    if waiting is None or known_at != moment:
        waiting = await (await service.writer.submit(calibration_id, Backlog.of)).counted()
        service.waiting[row.number] = moment, waiting
    return waiting
