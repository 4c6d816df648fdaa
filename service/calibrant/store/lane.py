"""Group commit: a queue of one calibration's requests, emptied a transaction at a time."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import structlog

from calibrant.errors import Refusal, Unavailable
from calibrant.store.commit import Committer, Job, Stuck
from calibrant.store.database import WRITERS
from calibrant.store.pauses import short_pauses
from calibrant.store.watchdog import Watch

_GROUP = 256
PATIENCE = 5.0  # seconds that an examinee's request may take before it gets a 503
_ADMIN_PATIENCE = 120.0
_ADMIN_FACTOR = 6  # how many times longer admin work may run than examinees' work
_OVERDUE_SHARE = 0.5  # of the time that work may run; past this the probes show it
_GRACE = 1.0  # seconds for interrupted work to end, before its thread is given up
_MOST_THREADS = 1000  # threads are made only as needed, which is to replace those given up


class Threads:
    """The writers' threads, which all lanes share."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="writer")
        self.turns = asyncio.Semaphore(WRITERS)
        self.given_up: list[tuple[str, Watch]] = []  # each after its calibration's id
        self.closing = False


class Lane:
    """`on_fault` gets the jobs at fault in a group, whether it hung, and the seconds it took."""

    def __init__(
        self,
        calibration_id: str,
        new_committer: Callable[[], Committer],
        threads: Threads,
        stuck_seconds: float,
        on_fault: Callable[["Lane", list[Job], bool, float], None],
    ) -> None:
        self.calibration_id = calibration_id
        self.committer = new_committer()
        self.waiting: deque[Job] = deque()
        self.drain: asyncio.Task[None] | None = None
        self.used_at = 0.0
        self._new_committer = new_committer
        self._threads = threads
        self._stuck_seconds = stuck_seconds
        self._on_fault = on_fault
        self._asked_to_keep_up = False
        self._running: list[Job] = []
        self._began: float | None = None  # when the running group got its thread

    def add(self, job: Job) -> None:
        self.used_at = job.queued_at
        self.waiting.append(job)
        self._start()

    def keep_up(self) -> None:
        """Load the calibration or catch up with it, without taking its lock."""
        self._asked_to_keep_up = True
        self._start()

    def is_behind(self, version: int) -> bool:
        cache = self.committer.cache
        return self.drain is None and cache is not None and cache.version < version

    def _start(self) -> None:
        if self.drain is None:
            self.drain = asyncio.create_task(self._drain())

    def is_overdue(self, now: float) -> bool:
        if self._began is None:
            return False
        # Loads and commits are never interrupted, since that would not make the next one quicker.
        limit = self._limit() * _OVERDUE_SHARE
        return self._worked_for(now) > limit or now - self._began > _ADMIN_PATIENCE

    def tend(self, now: float) -> None:
        """Answer the requests that have waited too long, and end work that hangs."""
        for job in (*self._running, *self.waiting):
            patience = _ADMIN_PATIENCE if job.examinee_id is None else PATIENCE
            # A job that is running may still commit, which is why a repeat must be harmless.
            if now - job.queued_at > patience:
                answer(job, Unavailable("timed_out", "The request was not stored in time."))
        self.waiting = deque(job for job in self.waiting if not job.reply.done())
        watch = self.committer.watch
        if watch is None or self._began is None or self._worked_for(now) <= self._limit():
            return
        if watch.interrupted_at is None:
            structlog.get_logger().error(
                "writer_stuck", calibration=self.calibration_id, stack=watch.stack()
            )
            watch.interrupt()
        elif now - watch.interrupted_at > _GRACE:
            self._give_up_thread(watch)

    def _worked_for(self, now: float) -> float:
        began = self.committer.watch.began if self.committer.watch else None
        return 0.0 if began is None else now - began

    def _limit(self) -> float:
        is_admin = not self._running or self._running[0].examinee_id is None
        return self._stuck_seconds * (_ADMIN_FACTOR if is_admin else 1)

    def _give_up_thread(self, watch: Watch) -> None:
        """Leave the thread where it is blocked, and go on with a new cache and connection."""
        assert self.drain is not None
        self.drain.cancel()
        self._threads.given_up.append((self.calibration_id, watch))
        threading.Thread(target=watch.free_connection, daemon=True).start()
        stuck, self.committer = self.committer, self._new_committer()
        self._finish(stuck.as_stuck(self._running))
        self.drain = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        """Requests and upkeep take turns, so that neither waits long for the other."""
        loop, pool = asyncio.get_running_loop(), self._threads.pool
        while self.waiting or self._needs_upkeep:
            if self.waiting:
                self._running = jobs = _next_group(self.waiting)
                async with self._threads.turns:
                    self._began = time.monotonic()
                    outcomes = await loop.run_in_executor(pool, self.committer.run, jobs)
                self._finish(outcomes)
                self._asked_to_keep_up = False
            if self._needs_upkeep:
                await self._upkeep()
        self.drain = None

    @property
    def _needs_upkeep(self) -> bool:
        cache = self.committer.cache
        is_cold = cache is not None and not cache.warming.is_done
        return (self._asked_to_keep_up or is_cold) and not self._threads.closing

    async def _upkeep(self) -> None:
        self._asked_to_keep_up = False
        try:
            async with self._threads.turns:
                loop, self._began = asyncio.get_running_loop(), time.monotonic()
                with short_pauses():
                    await loop.run_in_executor(self._threads.pool, self.committer.keep_up)
        except Refusal:
            pass  # the cache is dropped, and the next request meets the cause itself
        except Exception:
            structlog.get_logger().exception("upkeep_failed", calibration=self.calibration_id)
        finally:
            self._began = None

    def _finish(self, outcomes: list[Any]) -> None:
        assert self._began is not None
        jobs, seconds = self._running, time.monotonic() - self._began
        self._running, self._began = [], None
        for job, outcome in zip(jobs, outcomes, strict=True):
            answer(job, outcome)
        at_fault, hung = [job for job in jobs if job.at_fault], isinstance(outcomes[0], Stuck)
        if at_fault or hung:
            self._on_fault(self, at_fault, hung, seconds)


def answer(job: Job, outcome: Any) -> None:
    if job.reply.done():
        return
    if isinstance(outcome, Exception):
        job.reply.set_exception(outcome)
    else:
        job.reply.set_result(outcome)


def _next_group(waiting: deque[Job]) -> list[Job]:
    group = [waiting.popleft()]
    if group[0].examinee_id is not None:
        while waiting and waiting[0].examinee_id is not None and len(group) < _GROUP:
            group.append(waiting.popleft())
    return group
