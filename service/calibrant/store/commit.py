"""One transaction for a group of requests to one calibration."""

import threading
import time
from asyncio import Future
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any

from sqlalchemy import Connection

from calibrant.engine.calibration import Calibration
from calibrant.engine.state import Fact
from calibrant.errors import NotFound, Refusal, Unavailable
from calibrant.store import calibrations
from calibrant.store.append import THE_SERVICE, Author, append
from calibrant.store.cache import Cache
from calibrant.store.database import DATABASE_ERRORS, OUTAGES, Database, outage_as_unavailable
from calibrant.store.postgres import server_of
from calibrant.store.watchdog import Interrupted, Watch

_MOST_REFRESHES = 10
_SPARE_PATIENCE = 0.25  # seconds to wait for a spare cache that is in use


@dataclass(slots=True)
class Transaction:
    """What a job works with, in the writer's thread and under the calibration's lock."""

    calibration: Calibration
    now: float
    connection: Connection
    number: int  # the calibration's, in the tables
    cache: Cache
    author: Author  # stored with each event that the transaction writes


@dataclass(slots=True)
class Job:
    """`work` may raise a Refusal only while it has changed nothing.

    Work for an examinee changes things only by recording facts.
    """

    work: Callable[[Transaction], Any]
    examinee_id: str | None
    person_id: str | None
    reply: Future[Any]
    queued_at: float
    author: Author = THE_SERVICE
    at_fault: bool = False  # it raised something other than a Refusal, or hung

    @property
    def sender(self) -> object:
        """What a repeat of this request will share with it: the examinee, or the kind of work."""
        return self.work.__code__ if self.examinee_id is None else self.examinee_id


class Stuck(Unavailable):
    def __init__(self) -> None:
        super().__init__("stuck", "Work on this calibration hung, and was ended.")


class _Overtaken(Exception):
    """Another replica wrote while the lock was free, so the group has to run afresh."""


class Committer:
    """Runs groups of jobs for one calibration, one group at a time."""

    def __init__(
        self, database: Database, calibration_id: str, observe: Callable[[str, list[Fact]], None]
    ) -> None:
        self._database = database
        self._id = calibration_id
        self._observe = observe
        self._busy = threading.Lock()
        self._server: object = None  # the one that the cache was read from
        self.cache: Cache | None = None
        self.spare: Committer | None = None  # gives up its cache when this one has none
        self.load_seconds = 0.0
        self.watch: Watch | None = None
        self.working_on: Job | None = None

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Each job's result or exception. A result is returned only once it is committed."""
        with self._busy:
            try:
                return self._run(jobs)
            except Interrupted:
                self.cache = None
                return self.as_stuck(jobs)

    def keep_up(self) -> None:
        """What spares the next request a wait: catching up, and one step of warming."""
        with self._busy, outage_as_unavailable():
            self._refresh(warm=True)

    def as_stuck(self, jobs: Sequence[Job]) -> list[Any]:
        """The outcomes of a group that hung."""
        if self.working_on is not None:
            self.working_on.at_fault = True
        return [Stuck() for _ in jobs]

    def _run(self, jobs: Sequence[Job]) -> list[Any]:
        try:
            with outage_as_unavailable():
                for _ in range(_MOST_REFRESHES):
                    self.working_on = None
                    if (outcomes := self._attempt(jobs)) is not None:
                        return outcomes
                    self._refresh()
            raise Unavailable("overloaded", "The calibration changes faster than it can be read.")
        except Refusal as refusal:
            if isinstance(refusal, NotFound):  # the calibration has been deleted
                self.cache = None
            return [type(refusal)(refusal.code, refusal.detail) for _ in jobs]
        except _Overtaken:
            return self._run(jobs)
        except Exception as error:
            return self._run_around(error, jobs)

    def _run_around(self, error: Exception, jobs: Sequence[Job]) -> list[Any]:
        """Fail the job that caused `error`, and run the others."""
        culprit = self.working_on
        if culprit is None:
            if self.cache is None or len(jobs) == 1:
                return [error] * len(jobs)
            # An examinee could not be fetched. The cache is sound, so halving costs no load.
            half = len(jobs) // 2
            return self._run(jobs[:half]) + self._run(jobs[half:])
        culprit.at_fault = True
        others = [job for job in jobs if job.sender != culprit.sender]
        outcomes = iter(self._run(others) if others else ())
        return [error if job.sender == culprit.sender else next(outcomes) for job in jobs]

    def _refresh(self, warm: bool = False) -> None:
        """Load or catch up without the lock, so that however long it takes it holds no one up."""
        if self.cache is None and self.spare is not None:
            self.cache, self._server = self.spare._give_up_cache()
        cache, self.cache = self.cache, None
        with self._database.reader.begin() as connection:
            row = calibrations.find(connection, self._id)
            server = server_of(connection)
            if cache is not None and server == self._server and cache.can_catch_up(row):
                cache.catch_up(connection, row)
            else:
                began = monotonic()
                cache = Cache(connection, row)
                self.load_seconds = monotonic() - began
            if warm:
                if not cache.warming.is_done:
                    cache.warming.step()
                cache.trim(time.time())
        self.cache, self._server = cache, server

    def _give_up_cache(self) -> tuple[Cache | None, object]:
        if not self._busy.acquire(timeout=_SPARE_PATIENCE):
            return None, None
        try:
            cache, self.cache = self.cache, None
            return cache, self._server
        finally:
            self._busy.release()

    def _attempt(self, jobs: Sequence[Job]) -> list[Any] | None:
        """None if the cache is missing or too far behind."""
        cache = self.cache
        if cache is None:
            return None
        with self._database.writing(lambda db: calibrations.lock(db, self._id)) as (db, row):
            # After a failover the cache may hold facts that the new server never received.
            if server_of(db) != self._server or not cache.is_near(row):
                return None
            self.watch = Watch(db)
            with self.watch:
                self.cache = None
                cache.catch_up(db, row)
                self.cache = cache
                cache.fetch(
                    [job.examinee_id for job in jobs if job.examinee_id is not None],
                    [job.person_id for job in jobs if job.person_id is not None],
                )
                # From here until the commit, any failure leaves memory ahead of the database.
                self.cache = None
                now = time.time()
                cache.calibration.expire(now)
                number = cache.history.calibration
                author = jobs[0].author  # an admin's job has the transaction to itself
                transaction = Transaction(cache.calibration, now, db, number, cache, author)
                journal, start = cache.calibration.journal, 0
                outcomes, recorded = [], []
                for job in jobs:
                    self.working_on = job
                    outcomes.append(_outcome(job, transaction))
                    recorded.append((job, journal[start:]))
                    start = len(journal)
                self.working_on = None
            try:
                facts = cache.flush(now, transaction.author)
            except OUTAGES:
                raise
            except Exception:
                self.working_on = self._first_unstorable(transaction, row.version, recorded)
                raise
        self.cache = cache
        self._observe(self._id, facts)
        return outcomes

    def _first_unstorable(
        self, transaction: Transaction, version: int, recorded: list[tuple[Job, list[Fact]]]
    ) -> Job | None:
        """Find whose facts the database refuses, by storing them a job at a time.

        This needs no cache, and so no load. The caller rolls it all back.
        """
        if len(recorded) == 1:
            return recorded[0][0]
        connection = transaction.connection
        connection.rollback()
        if calibrations.lock(connection, self._id).version != version:
            raise _Overtaken
        for job, facts in recorded:
            try:
                append(connection, transaction.number, version, facts, transaction.now)
            except OUTAGES:
                raise
            except Exception:
                return job
            version += len(facts)
        return None


def _outcome(job: Job, transaction: Transaction) -> Any:
    """The job's result or error. Raises if the transaction can't go on."""
    recorded = len(transaction.calibration.journal)
    try:
        return job.work(transaction)
    except Refusal as refusal:
        if len(transaction.calibration.journal) > recorded:
            raise RuntimeError("a request was refused after it had changed something") from refusal
        return refusal
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        if job.examinee_id is None or len(transaction.calibration.journal) > recorded:
            raise
        job.at_fault = True
        return error
