"""Finding the items with a verdict. They are judged outside the calibration's queue."""

import asyncio
from itertools import islice

from calibrant.engine.review.cases import ItemCopies
from calibrant.engine.review.verdict import Verdict
from calibrant.operations.service import Service
from calibrant.store.commit import Transaction

_ITEMS_AT_ONCE = 2_000
_PATIENCE = 1.0  # seconds to wait for refits, during which an item is undecided


async def items_with(service: Service, calibration_id: str, verdict: Verdict) -> set[str]:
    await service.refitter.finish(calibration_id, _PATIENCE)
    found = await of_every_item(service, calibration_id)
    return {item_id for item_id, own in found.items() if own == verdict}


async def of_every_item(service: Service, calibration_id: str) -> dict[str, Verdict]:
    def copy(transaction: Transaction) -> ItemCopies:
        state = transaction.calibration
        return ItemCopies(state, islice(state.items.values(), done, done + _ITEMS_AT_ONCE))

    def judge(copies: ItemCopies) -> dict[str, Verdict]:
        return {item.id: review.verdict for item, review in copies.judged()}

    found: dict[str, Verdict] = {}
    done = 0
    while copies := await service.writer.submit(calibration_id, copy):
        found |= await asyncio.to_thread(judge, copies)
        done += len(copies)
    return found
