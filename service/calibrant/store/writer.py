"""The way in for all work on calibrations: a bounded lane for each, and the upkeep of the lanes."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from typing import Any, TypeVar

from calibrant.engine.state import Fact
from calibrant.errors import Refusal, Unavailable
from calibrant.store import calibrations
from calibrant.store.append import THE_SERVICE, Author
from calibrant.store.commit import Committer, Job, Transaction
from calibrant.store.database import Database
from calibrant.store.lane import PATIENCE, Lane, Threads, answer
from calibrant.store.quarantine import Quarantine

T = TypeVar("T")

_TEND_EVERY = 0.5
_IDLE = 600.0  # seconds until a calibration that takes no more examinees leaves memory
_LOAD_AGAIN = 60.0  # seconds between unasked loads of one calibration, which may keep failing


class Writer:
    def __init__(
        self,
        database: Database,
        queue_limit: int,
        stuck_seconds: float,
        observe: Callable[[str, list[Fact]], None],
    ) -> None:
        self._database = database
        self._queue_limit = queue_limit
        self._stuck_seconds = stuck_seconds
        self._observe = observe
        self._lanes: dict[str, Lane] = {}
        self._quarantines: dict[str, Quarantine] = {}
        self._threads = Threads()
        self._running: Container[str] = ()
        self._exam_at = time.monotonic()

    @property
    def waiting(self) -> int:
        return sum(len(lane.waiting) for lane in self._every_lane())

    @property
    def overdue(self) -> set[str]:
        """The calibrations whose present work is taking far too long."""
        now = time.monotonic()
        return {lane.calibration_id for lane in self._every_lane() if lane.is_overdue(now)}

    @property
    def blocked(self) -> set[str]:
        """The calibrations that have left a thread hanging, which only a restart is sure to end."""
        return {name for name, watch in self._threads.given_up if watch.began is not None}

    @property
    def lately_stuck(self) -> set[str]:
        return {name for name, quarantine in self._quarantines.items() if quarantine.hangs}

    def seconds_since_exam(self) -> float:
        return time.monotonic() - self._exam_at

    def submit(
        self,
        calibration_id: str,
        work: Callable[[Transaction], T],
        examinee_id: str | None = None,
        person_id: str | None = None,
        author: Author = THE_SERVICE,
    ) -> asyncio.Future[T]:
        """Run `work` on the up-to-date calibration, and give its result after the commit.

        Work for an examinee finds them in memory, and shares a transaction with other such work.
        Any other work has one to itself, so the tables it reads are complete. An admin's
        change passes its `author`, for the history.
        """
        job = _new_job(work, examinee_id, person_id)
        job.author = author
        if examinee_id is not None:
            self._exam_at = job.queued_at
        self._place(calibration_id, job, job.queued_at)
        return job.reply

    async def load_running(self) -> None:
        """Load the running calibrations, before their next examinee has to wait for it."""
        with suppress(Refusal):
            for calibration_id in await self._database.read(calibrations.running):
                # One at a time, and one that fails to load must not keep the rest from loading.
                await asyncio.wait([_wake(self._lane(calibration_id))])

    async def keep_up(self) -> None:
        """For ever: follow what other replicas write, and load what they create or reopen."""
        tried: dict[str, float] = {}
        while True:
            await asyncio.sleep(_TEND_EVERY)
            with suppress(Refusal):
                running, now = await self._database.read(calibrations.running), time.monotonic()
                tried = {name: at for name, at in tried.items() if now - at < _LOAD_AGAIN}
                for name, version in running.items():
                    lane = self._lanes.get(name)
                    if lane is None and name not in tried:
                        tried[name] = now
                        self._lane(name).keep_up()
                    elif lane is not None and lane.is_behind(version):
                        lane.keep_up()
                self._running = running.keys()

    def forget(self, calibration_id: str) -> None:
        """Let go of a deleted calibration, whose faults must not count against the id's next."""
        self._quarantines.pop(calibration_id, None)
        _wake(self._lane(calibration_id))  # which finds it gone, and drops the cache

    async def tend(self) -> None:
        """For ever: look after the busy lanes, expire assignments and drop idle caches."""
        while True:
            await asyncio.sleep(_TEND_EVERY)
            now = time.monotonic()
            for lane in list(self._lanes.values()):
                if lane.drain is not None:
                    lane.tend(now)
                else:
                    self._tend_idle(lane, now)
            for quarantine in list(self._quarantines.values()):
                self._tend_quarantine(quarantine, now)

    async def close(self) -> None:
        self._threads.closing = True
        if drains := [lane.drain for lane in self._every_lane() if lane.drain is not None]:
            await asyncio.wait(drains, timeout=PATIENCE)
        for lane in self._every_lane():
            if lane.committer.watch is not None:
                lane.committer.watch.interrupt()
        self._threads.pool.shutdown(wait=False)

    def _every_lane(self) -> list[Lane]:
        return [*self._lanes.values(), *(each.lane for each in self._quarantines.values())]

    def _lane(self, calibration_id: str) -> Lane:
        if calibration_id not in self._lanes:
            self._lanes[calibration_id] = self._new_lane(calibration_id)
        return self._lanes[calibration_id]

    def _new_lane(self, calibration_id: str) -> Lane:
        def new_committer() -> Committer:
            return Committer(self._database, calibration_id, self._observe)

        return Lane(calibration_id, new_committer, self._threads, self._stuck_seconds, self._note)

    def _place(self, calibration_id: str, job: Job, now: float) -> None:
        """Put the job in its lane, or refuse it."""
        lane = self._lane(calibration_id)
        if quarantine := self._quarantines.get(calibration_id):
            if refusal := quarantine.refusal(job, now):
                return answer(job, refusal)
            if quarantine.holds(job, now):
                lane = quarantine.lane
        if len(lane.waiting) >= self._queue_limit:
            detail = "Too many requests are waiting for this calibration."
            return answer(job, Unavailable("overloaded", detail))
        lane.add(job)

    def _note(self, lane: Lane, at_fault: list[Job], hung: bool, seconds: float) -> None:
        calibration_id, now = lane.calibration_id, time.monotonic()
        if calibration_id not in self._quarantines:
            self._quarantines[calibration_id] = Quarantine(self._new_lane(calibration_id))
        self._quarantines[calibration_id].note(lane, at_fault, hung, seconds, now)
        # Repeats may be waiting already.
        waiting, lane.waiting = lane.waiting, deque()
        for job in waiting:
            self._place(calibration_id, job, now)

    def _tend_idle(self, lane: Lane, now: float) -> None:
        if lane.committer.cache is None:
            del self._lanes[lane.calibration_id]
            return
        calibration = lane.committer.cache.calibration
        is_idle = lane.calibration_id not in self._running and now - lane.used_at > _IDLE
        expires = next(iter(calibration.reservations.values()), None)
        if expires is not None and expires <= time.time():
            _wake(lane)
        elif expires is None and is_idle:
            del self._lanes[lane.calibration_id]

    def _tend_quarantine(self, quarantine: Quarantine, now: float) -> None:
        lane = quarantine.lane
        main = self._lanes.get(lane.calibration_id)
        if lane.drain is not None:
            lane.tend(now)
        elif now > quarantine.ends_at:
            del self._quarantines[lane.calibration_id]
            lane.committer.cache = None  # the main lane would keep it in memory as its spare
        elif main is not None and now > quarantine.rests_until:
            # Keep a spare cache up to date, for the next request that spoils the main one.
            main.committer.spare = lane.committer
            _wake(lane)


def _new_job(
    work: Callable[[Transaction], Any], examinee_id: str | None, person_id: str | None
) -> Job:
    reply = asyncio.get_running_loop().create_future()
    return Job(work, examinee_id, person_id, reply, time.monotonic())


def _wake(lane: Lane) -> asyncio.Future[None]:
    job = _new_job(lambda _: None, None, None)
    job.reply.add_done_callback(lambda done: done.cancelled() or done.exception())
    lane.add(job)
    return job.reply
