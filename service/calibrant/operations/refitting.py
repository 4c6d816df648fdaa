"""Running refits, and the rest of what a correction leaves to do, away from the exams' queue.

A fact marks the items, and nothing else fits or checks a marked item. Another thread fits copies of
them, and the results are recorded a few items at a time, but for items that were marked again. The
replica at work keeps claiming the calibration's row, and another takes over once the claim is old.
"""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import structlog

from calibrant.engine.corrections.sweeping import sweep
from calibrant.engine.learning.relearning import Relearning
from calibrant.engine.refitting.deferred import adopt
from calibrant.engine.refitting.workbench import Result, Workbench
from calibrant.engine.state import State
from calibrant.errors import Refusal
from calibrant.operations.paging import by_weight
from calibrant.store import calibrations, recall
from calibrant.store.commit import Transaction
from calibrant.store.database import Database
from calibrant.store.history import chunks
from calibrant.store.moment import Moment
from calibrant.store.past import StoredPast
from calibrant.store.pauses import short_pauses
from calibrant.store.writer import Writer

T = TypeVar("T")

_ITEMS_AT_ONCE = 50
_COPIED_AT_ONCE = 50_000  # responses
_LOOK_EVERY = 2.0  # seconds between looks for refits that nobody waits for
_CLAIM_SECONDS = 5.0
_LONGEST_REST = 0.05
_WARMING_PAUSE = 0.2
_THREADS = 2  # so that one long refit doesn't keep every other calibration's waiting


def claim(transaction: Transaction) -> None:
    """Only to spare other replicas the same work: it is safe for two to do it."""
    calibrations.claim(transaction.connection, transaction.number, transaction.now + _CLAIM_SECONDS)


def _give_up_claim(transaction: Transaction) -> None:
    calibrations.claim(transaction.connection, transaction.number, None)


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
        waiting = await self._look(calibration_id, lambda state: set(state.unfitted))
        if item_ids is not None:
            waiting.intersection_update(item_ids)

        def is_done(state: State) -> bool:
            nonlocal waiting
            waiting = waiting & state.unfitted.keys()
            return not waiting

        if waiting:
            await self.until(calibration_id, is_done, patience)
        return waiting

    async def until(
        self, calibration_id: str, is_done: Callable[[State], bool], patience: float | None = None
    ) -> None:
        """Run rounds until `is_done`, or for `patience` seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not await self._look(calibration_id, is_done):
                    await asyncio.shield(self._round(calibration_id))

    async def tend(self) -> None:
        """For ever: take up what exams have marked, and what a killed replica left."""
        while True:
            with suppress(Refusal):
                unclaimed = partial(calibrations.unsettled, now=time.time())
                for calibration_id in await self._database.read(unclaimed):
                    self._round(calibration_id)
            await asyncio.sleep(_LOOK_EVERY)

    def close(self) -> None:
        for task in self._rounds.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _look(self, calibration_id: str, look: Callable[[State], T]) -> asyncio.Future[T]:
        return self._writer.submit(calibration_id, lambda each: look(each.calibration))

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
            self._rounds[calibration_id] = asyncio.create_task(self._settle(calibration_id))
            self._rounds[calibration_id].add_done_callback(end)
        return self._rounds[calibration_id]

    async def _settle(self, calibration_id: str) -> None:
        """In the order of `deferred.settle`."""
        claiming = asyncio.create_task(self._keep_claiming(calibration_id))
        try:
            with short_pauses():
                await self._relearn(calibration_id)
                await self._sweep(calibration_id)
                await self._refit(calibration_id)
        finally:
            claiming.cancel()
        await self._writer.submit(calibration_id, _give_up_claim)

    async def _keep_claiming(self, calibration_id: str) -> None:
        while True:
            with suppress(Refusal):
                await self._writer.submit(calibration_id, claim)
            await asyncio.sleep(_LOOK_EVERY)

    async def _step(self, calibration_id: str, work: Callable[[State], T]) -> T:
        """One of many. The rest after it lets other replicas and calibrations have the lock."""
        began = time.monotonic()
        outcome = await self._look(calibration_id, work)
        await asyncio.sleep(min(time.monotonic() - began, _LONGEST_REST))
        return outcome

    async def _relearn(self, calibration_id: str) -> None:
        def copy(transaction: Transaction) -> tuple[Relearning, Moment] | None:
            state = transaction.calibration
            return (Relearning(state), Moment.of(transaction)) if state.learned_under else None

        if copied := await self._writer.submit(calibration_id, copy):
            relearning, moment = copied
            await self._in_thread(lambda: moment.read(self._database, relearning.learn))
            await self._look(calibration_id, relearning.adopt)

    async def _sweep(self, calibration_id: str) -> None:
        def erases(state: State) -> bool:
            return any(state.rules[each].rule.kind == "erase" for each in state.unswept)

        needs_scrub = await self._look(calibration_id, erases)
        while await self._step(calibration_id, sweep):
            pass
        if needs_scrub:
            with suppress(Refusal):  # the erasure's own request tries again, and reports it
                await asyncio.to_thread(self._database.scrub)

    async def _refit(self, calibration_id: str) -> None:
        def copy(transaction: Transaction) -> tuple[Workbench, Moment] | None:
            state = transaction.calibration
            is_due = state.unfitted and not state.learned_under
            return (Workbench(state), Moment.of(transaction)) if is_due else None

        def awaits_warming(state: State) -> bool:
            """Reading the same responses here too would take twice the time and memory."""
            return any(state.is_cold(i) and i.status.is_open for i in state.unfitted.values())

        def supply(past: StoredPast) -> None:
            workbench.supply(recall.samples(past.history, past.score, workbench.lacking))

        def fit() -> list[Result]:
            try:
                moment.read(self._database, supply)
                return workbench.fit()
            finally:
                workbench.clear()

        while await self._look(calibration_id, awaits_warming):
            await asyncio.sleep(_WARMING_PAUSE)
        if copied := await self._writer.submit(calibration_id, copy):
            workbench, moment = copied
            for ids in by_weight(
                workbench.lacking, lambda key: workbench.items[key].responses, _COPIED_AT_ONCE
            ):
                await self._look(calibration_id, partial(workbench.copy_samples, item_ids=ids))
            results = await self._in_thread(fit)
            for some in chunks(results, _ITEMS_AT_ONCE):
                await self._step(calibration_id, partial(adopt, results=some))

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work)
