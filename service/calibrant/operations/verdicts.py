"""Finding the items with a verdict. They are judged outside the calibration's queue."""

import asyncio
from itertools import islice

from calibrant.engine.review.cases import case_of
from calibrant.engine.review.criteria import Criteria
from calibrant.engine.review.verdict import Case, Verdict, review
from calibrant.operations.reading import short_pauses
from calibrant.operations.service import Service
from calibrant.store.commit import Transaction

_ITEMS_AT_ONCE = 5_000
_PATIENCE = 1.0  # seconds to wait for refits, during which an item is undecided


async def items_with(service: Service, calibration_id: str, verdict: Verdict) -> set[str]:
    cases: dict[str, Case] = {}

    def copy(transaction: Transaction) -> tuple[dict[str, Case], Criteria | None]:
        state = transaction.calibration
        items = islice(state.items.values(), len(cases), len(cases) + _ITEMS_AT_ONCE)
        return {item.id: case_of(item, state) for item in items}, state.settings.criteria

    def judge() -> set[str]:
        return {key for key, case in cases.items() if review(case, criteria).verdict == verdict}

    await service.refitter.finish(calibration_id, _PATIENCE)
    with short_pauses():
        while True:
            more, criteria = await service.writer.submit(calibration_id, copy)
            cases |= more
            if len(more) < _ITEMS_AT_ONCE:
                break
        return await asyncio.to_thread(judge)
