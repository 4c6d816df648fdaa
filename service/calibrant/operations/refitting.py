"""Running the refits that items await, away from the exams' queue."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import structlog

from calibrant.engine.refitting.deferred import adopt
from calibrant.engine.refitting.workbench import Result, Workbench
from calibrant.errors import Refusal
from calibrant.operations.reading import short_pauses
from calibrant.store import calibrations, recall
from calibrant.store.commit import Transaction
from calibrant.store.database import Database, outage_as_unavailable
from calibrant.store.history import History
from calibrant.store.writer import Writer

_ITEMS_AT_ONCE = 50
_LOOK_EVERY = 2.0  # seconds between looks for refits that nobody waits for
_THREADS = 2  # so that one long refit doesn't keep every other calibration's waiting


class Refitter:
    """Works in rounds, one at a time for each calibration. A round takes all that is marked."""

    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="refitter")
        self._rounds: dict[str, asyncio.Task[None]] = {}

    async def finish(
        self,
        calibration_id: str,
        patience: float | None = None,
        item_ids: Collection[str] | None = None,
    ) -> set[str]:
        """Wait for the refits that are now due, of these items or of all.

        Returns the items still waiting after `patience` seconds. Their refits go on.
        """
        waiting = await self._unfitted(calibration_id)
        if item_ids is not None:
            waiting.intersection_update(item_ids)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while waiting:
                    await asyncio.shield(self._round(calibration_id))
                    waiting &= await self._unfitted(calibration_id)
        return waiting

    async def tend(self) -> None:
        """For ever: take up what exams have marked, and what a killed replica left."""
        while True:
            with suppress(Refusal):
                for calibration_id in await self._database.read(calibrations.unsettled):
                    self._round(calibration_id)
            await asyncio.sleep(_LOOK_EVERY)

    def close(self) -> None:
        for task in self._rounds.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _unfitted(self, calibration_id: str) -> asyncio.Future[set[str]]:
        return self._writer.submit(calibration_id, lambda t: set(t.calibration.unfitted))

    def _round(self, calibration_id: str) -> asyncio.Task[None]:
        """The one under way, or else a new one."""

        def end(task: asyncio.Task[None]) -> None:
            del self._rounds[calibration_id]
            error = None if task.cancelled() else task.exception()
            if error is not None and not isinstance(error, Refusal):
                structlog.get_logger().error(
                    "refit_failed", calibration=calibration_id, exc_info=error
                )

        if calibration_id not in self._rounds:
            self._rounds[calibration_id] = asyncio.create_task(self._refit(calibration_id))
            self._rounds[calibration_id].add_done_callback(end)
        return self._rounds[calibration_id]

    async def _refit(self, calibration_id: str) -> None:
        def copy(transaction: Transaction) -> tuple[Workbench, int]:
            return Workbench(transaction.calibration), transaction.number

        def fit() -> list[Result]:
            try:
                with outage_as_unavailable(), self._database.reader.begin() as connection:
                    history = History(connection, number)
                    workbench.supply(recall.samples(history, workbench.score, workbench.lacking))
                return workbench.fit()
            finally:
                workbench.clear()

        def keep(transaction: Transaction) -> None:
            if transaction.number == number:  # and not a new calibration under the same id
                adopt(transaction.calibration, some)

        with short_pauses():
            workbench, number = await self._writer.submit(calibration_id, copy)
            results = await asyncio.get_running_loop().run_in_executor(self._threads, fit)
            for at in range(0, len(results), _ITEMS_AT_ONCE):
                some = results[at : at + _ITEMS_AT_ONCE]
                await self._writer.submit(calibration_id, keep)
