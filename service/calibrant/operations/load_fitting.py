"""Bringing estimates up to date after a file has come to count, away from the exams' queue."""

import asyncio
from collections.abc import Sequence

from calibrant.engine.items.item import PoolItem
from calibrant.engine.loading.fitting import Workbench, adopt
from calibrant.errors import Unavailable
from calibrant.operations.service import Service
from calibrant.store import recall
from calibrant.store.commit import Transaction
from calibrant.store.database import outage_as_unavailable
from calibrant.store.history import History

_ITEMS_AT_ONCE = 50
_MOST_TRIES = 3


async def fit_loaded_items(service: Service, calibration_id: str) -> None:
    """Also those of an earlier load, which a kill may have left unfitted."""
    for _ in range(_MOST_TRIES):
        if await _try(service, calibration_id):
            return
    raise Unavailable(
        "fit_unfinished",
        "The file's responses count, but corrections kept its items from being estimated. "
        "Send it again.",
    )


async def _try(service: Service, calibration_id: str) -> bool:
    """False if responses were corrected meanwhile."""

    def copy(transaction: Transaction) -> tuple[Workbench, int, int]:
        return Workbench(transaction.calibration), transaction.number, transaction.cache.epoch

    workbench, number, epoch = await service.writer.submit(calibration_id, copy)

    def fit() -> list[PoolItem]:
        with outage_as_unavailable(), service.database.reader.begin() as connection:
            recalled = recall.samples(
                History(connection, number), workbench.score, workbench.lacking
            )
        return workbench.fit(recalled)

    async def keep(some: Sequence[PoolItem]) -> bool:
        def work(transaction: Transaction) -> bool:
            if transaction.cache.epoch == epoch:
                adopt(transaction.calibration, some)
            return transaction.cache.epoch == epoch

        return await service.writer.submit(calibration_id, work)

    try:
        fitted = await asyncio.to_thread(fit) if workbench.items else []
        for at in range(0, len(fitted), _ITEMS_AT_ONCE):
            if not await keep(fitted[at : at + _ITEMS_AT_ONCE]):
                return False
        return True
    finally:
        await asyncio.to_thread(workbench.clear)
