"""Group commit: a bounded queue for each calibration, emptied a transaction at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from calibrant.engine.state import Fact
from calibrant.errors import Unavailable
from calibrant.store.commit import Committer, Job, Transaction
from calibrant.store.database import WRITERS, Database

T = TypeVar("T")

_GROUP = 256
_PATIENCE = 5.0  # seconds that an examinee's request may take before it gets a 503
_ADMIN_PATIENCE = 120.0
_IDLE = 600.0
_IDLE_WHEN_COMPLETE = 20.0


@dataclass(slots=True)
class _Lane:
    committer: Committer
    waiting: deque[Job] = field(default_factory=deque)
    running: list[Job] = field(default_factory=list)
    drain: asyncio.Task[None] | None = None
    used_at: float = 0.0


class Writer:
    def __init__(
        self, database: Database, queue_limit: int, observe: Callable[[str, list[Fact]], None]
    ) -> None:
        self._database = database
        self._queue_limit = queue_limit
        self._observe = observe
        self._lanes: dict[str, _Lane] = {}
        self._threads = ThreadPoolExecutor(WRITERS, thread_name_prefix="writer")

    @property
    def waiting(self) -> int:
        return sum(len(lane.waiting) for lane in list(self._lanes.values()))

    def submit(
        self,
        calibration_id: str,
        work: Callable[[Transaction], T],
        examinee_id: str | None = None,
        person_id: str | None = None,
    ) -> asyncio.Future[T]:
        """Run `work` on the up-to-date calibration, and give its result after the commit.

        Work for an examinee finds them in memory, and shares a transaction with other such work.
        Any other work has one to itself, so the tables it reads are complete.
        """
        lane = self._lanes.get(calibration_id)
        if lane is None:
            lane = _Lane(Committer(self._database, calibration_id, self._observe))
            self._lanes[calibration_id] = lane
        if len(lane.waiting) >= self._queue_limit:
            raise Unavailable("overloaded", "Too many requests are waiting for this calibration.")
        loop = asyncio.get_running_loop()
        lane.used_at = time.monotonic()
        job = Job(work, examinee_id, person_id, loop.create_future(), lane.used_at)
        lane.waiting.append(job)
        if lane.drain is None:
            lane.drain = loop.create_task(self._drain(calibration_id, lane))
        return job.reply

    async def tend(self) -> None:
        """For ever: answer overdue requests, expire assignments and drop idle caches."""
        while True:
            await asyncio.sleep(0.5)
            now = time.monotonic()
            for calibration_id, lane in list(self._lanes.items()):
                if lane.drain is not None:
                    _give_up_on_overdue((*lane.running, *lane.waiting), now)
                    lane.waiting = deque(job for job in lane.waiting if not job.reply.done())
                elif lane.committer.cache is not None:
                    calibration = lane.committer.cache.calibration
                    idle = _IDLE_WHEN_COMPLETE if calibration.phase == "complete" else _IDLE
                    expires = next(iter(calibration.reservations.values()), None)
                    if expires is not None and expires <= time.time():
                        self.wake(calibration_id)
                    elif expires is None and now - lane.used_at > idle:
                        del self._lanes[calibration_id]

    def wake(self, calibration_id: str) -> asyncio.Future[None]:
        """Load the calibration and expire what is due. Nobody need wait for the outcome."""
        reply = self.submit(calibration_id, lambda _: None)
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        return reply

    async def close(self) -> None:
        drains = [lane.drain for lane in self._lanes.values() if lane.drain is not None]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*drains), _PATIENCE)
        self._threads.shutdown(wait=False)

    async def _drain(self, calibration_id: str, lane: _Lane) -> None:
        loop = asyncio.get_running_loop()
        while lane.waiting:
            lane.running = jobs = _next_group(lane.waiting)
            outcomes = await loop.run_in_executor(self._threads, lane.committer.run, jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                if job.reply.done():
                    continue
                if isinstance(outcome, Exception):
                    job.reply.set_exception(outcome)
                else:
                    job.reply.set_result(outcome)
        lane.running, lane.drain = [], None
        if lane.committer.cache is None:
            del self._lanes[calibration_id]


def _next_group(waiting: deque[Job]) -> list[Job]:
    group = [waiting.popleft()]
    if group[0].examinee_id is not None:
        while waiting and waiting[0].examinee_id is not None and len(group) < _GROUP:
            group.append(waiting.popleft())
    return group


def _give_up_on_overdue(jobs: Iterable[Job], now: float) -> None:
    """A job that is running may still commit, which is why a repeat must be harmless."""
    for job in jobs:
        patience = _ADMIN_PATIENCE if job.examinee_id is None else _PATIENCE
        if now - job.queued_at > patience and not job.reply.done():
            job.reply.set_exception(Unavailable("timed_out", "The request was not stored in time."))
