"""Opening a database, and running short jobs on it from the event loop."""

import asyncio
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import psycopg
import structlog
from sqlalchemy import Connection, exc, text

from calibrant.errors import Unavailable
from calibrant.store import postgres, postgres_checks, sqlite
from calibrant.store.url import parse_url
from calibrant_migrations import VERSION_TABLE

T = TypeVar("T")

WRITERS = 8
_PATIENCE = 10.0
OUTAGES = (
    exc.OperationalError,
    exc.InterfaceError,
    exc.InternalError,
    exc.TimeoutError,
    psycopg.OperationalError,
    psycopg.InternalError,
    sqlite3.OperationalError,
)
DATABASE_ERRORS = (exc.SQLAlchemyError, psycopg.Error, sqlite3.Error)
# Changes nothing, but fails on a connection that is closed or read-only.
_EMPTY_WRITE = text(f"DELETE FROM {VERSION_TABLE} WHERE false")


@contextmanager
def outage_as_unavailable() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        structlog.get_logger().error(
            "database_unavailable", cause=str(getattr(error, "orig", error))
        )
        raise Unavailable(
            "database_unavailable", "The database can't be reached or written to just now."
        ) from error


class Database:
    def __init__(self, url: str) -> None:
        parsed = parse_url(url)
        self.full_at = -math.inf  # when a write last failed for lack of space
        self.scrubbing = threading.Lock()  # long reads wait for it, or the WAL is never free
        self._resources = ExitStack()
        # Apart from the default threads, where parsing and writing files can queue for seconds.
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")
        # Hidden parameters keep responses out of error messages, and so out of logs.
        options = {"hide_parameters": True, "pool_timeout": 5}
        if parsed.get_backend_name() == "sqlite":
            sqlite.check_version()
            path = sqlite.path_of(parsed)
            self._resources.callback(sqlite.claim(path).release)
            self.writer, self.reader = sqlite.engines(path, **options)
        else:
            self.writer, self.reader = postgres.engines(parsed, WRITERS, **options)
        # The writer closes last, and so folds SQLite's WAL into the file.
        self._resources.callback(self.writer.dispose)
        self._resources.callback(self.reader.dispose)

    def close(self) -> None:
        self._resources.close()

    async def read(self, query: Callable[[Connection], T], threads: Executor | None = None) -> T:
        """Run `query` on one snapshot, in a thread."""

        def run() -> T:
            with self.reader.begin() as connection:
                return query(connection)

        return await _in_thread(run, threads or self._threads)

    async def write(self, change: Callable[[Connection], T], threads: Executor | None = None) -> T:
        """Run `change` in a thread and commit it. A calibration's facts go through the Writer."""

        def run() -> T:
            with self.writing(lambda db: db.execute(_EMPTY_WRITE)) as (connection, _):
                return change(connection)

        return await _in_thread(run, threads or self._threads)

    @contextmanager
    def writing(self, first: Callable[[Connection], T]) -> Iterator[tuple[Connection, T]]:
        """A transaction that opens with `first`, and what that returned.

        If `first` finds its connection closed or read-only, it is repeated on a new one. A ping
        would find the same, at the cost of a round trip in every transaction.
        """
        with ExitStack() as stack:
            connection = stack.enter_context(self.writer.connect())
            try:
                result = first(connection)
            except exc.DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                stack.close()
                connection = stack.enter_context(self.writer.connect())
                result = first(connection)
            try:
                yield connection, result
                connection.commit()
            except DATABASE_ERRORS as error:
                if _is_disk_full(getattr(error, "orig", error)):
                    self.full_at = time.monotonic()
                raise

    @contextmanager
    def exclusively(self) -> Iterator[Connection]:
        """A transaction for start-up, which replicas enter one at a time."""
        try:
            if self.writer.dialect.name == "postgresql":
                postgres_checks.check(self.writer)
            with self.writer.begin() as connection:
                if connection.dialect.name == "postgresql":
                    connection.execute(text("SET LOCAL lock_timeout = 0"))
                    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('calibrant'))"))
                yield connection
        except (exc.DBAPIError, psycopg.Error) as error:
            cause = getattr(error, "orig", error)
            raise Unavailable("database_unavailable", f"Can't open the database: {cause}") from None

    def rewrite(self) -> None:
        """For start-up: clear the stray copies of ids that an upgrade leaves in a SQLite file."""
        if self.writer.dialect.name == "sqlite":
            with outage_as_unavailable():
                sqlite.vacuum(self.writer)

    def scrub(self) -> None:
        """Clear deleted rows out of SQLite's WAL. PostgreSQL leaves that to its vacuum."""
        if self.writer.dialect.name == "sqlite":
            with self.scrubbing, outage_as_unavailable():
                sqlite.empty_wal(self.writer)


def _is_disk_full(error: object) -> bool:
    if isinstance(error, psycopg.errors.DiskFull):
        return True
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


async def _in_thread(job: Callable[[], T], threads: Executor) -> T:
    def run() -> T:
        with outage_as_unavailable():
            return job()

    try:
        return await asyncio.wait_for(
            asyncio.get_running_loop().run_in_executor(threads, run), _PATIENCE
        )
    except TimeoutError:
        raise Unavailable("database_unavailable", "The database is not answering.") from None
