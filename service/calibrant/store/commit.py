"""One transaction for a group of requests to one calibration."""

import time
from asyncio import Future
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from calibrant.engine.calibration import Calibration
from calibrant.engine.state import Fact
from calibrant.errors import Refusal
from calibrant.store import calibrations
from calibrant.store.cache import Cache
from calibrant.store.database import Database, outage_as_unavailable


@dataclass(slots=True)
class Transaction:
    """What a job works with, in the writer's thread and under the calibration's lock."""

    calibration: Calibration
    now: float
    connection: Connection
    number: int  # the calibration's, in the tables
    cache: Cache


@dataclass(slots=True)
class Job:
    """`work` may raise a Refusal only while it has changed nothing."""

    work: Callable[[Transaction], Any]
    examinee_id: str | None
    person_id: str | None
    reply: Future[Any]
    queued_at: float


class Committer:
    """Runs groups of jobs for one calibration, one group at a time."""

    def __init__(
        self, database: Database, calibration_id: str, observe: Callable[[str, list[Fact]], None]
    ) -> None:
        self._database = database
        self._id = calibration_id
        self._observe = observe
        self.cache: Cache | None = None

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Each job's result or exception. A result is returned only once it is committed."""
        try:
            with outage_as_unavailable():
                while (outcomes := self._attempt(jobs)) is None:
                    self._refresh()
            return outcomes
        except Refusal as refusal:
            return [type(refusal)(refusal.code, refusal.detail) for _ in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return [error]
        # Halving finds the job at fault, so that it fails alone.
        half = len(jobs) // 2
        return self.run(jobs[:half]) + self.run(jobs[half:])

    def _refresh(self) -> None:
        """Load or catch up without the lock, so that however long it takes it holds no one up."""
        cache, self.cache = self.cache, None
        with self._database.reader.begin() as connection:
            row = calibrations.find(connection, self._id)
            if cache is not None and cache.can_catch_up(row):
                cache.catch_up(connection, row)
            else:
                cache = Cache(connection, row)
        self.cache = cache

    def _attempt(self, jobs: Sequence[Job]) -> list[Any] | None:
        """None if the cache is missing or too far behind."""
        cache = self.cache
        if cache is None:
            return None
        with self._database.writer.begin() as connection:
            row = calibrations.lock(connection, self._id)
            if not cache.is_near(row):
                return None
            # From here until the commit, any failure leaves memory ahead of the database.
            self.cache = None
            cache.catch_up(connection, row)
            cache.fetch(
                [job.examinee_id for job in jobs if job.examinee_id is not None],
                [job.person_id for job in jobs if job.person_id is not None],
            )
            now = time.time()
            cache.calibration.expire(now)
            transaction = Transaction(
                cache.calibration, now, connection, cache.history.calibration, cache
            )
            outcomes = [_outcome(job, transaction) for job in jobs]
            facts = cache.flush(now)
        self.cache = cache
        self._observe(self._id, facts)
        return outcomes


def _outcome(job: Job, transaction: Transaction) -> Any:
    recorded = len(transaction.calibration.journal)
    try:
        return job.work(transaction)
    except Refusal as refusal:
        if len(transaction.calibration.journal) > recorded:
            raise RuntimeError("a request was refused after it had changed something") from refusal
        return refusal
