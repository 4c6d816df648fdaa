"""Opening a database, and running short jobs on it from the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import psycopg
import structlog
from sqlalchemy import URL, Connection, Engine, exc, make_url, text

from calibrant.errors import Invalid, Unavailable
from calibrant.store import postgres, sqlite

T = TypeVar("T")

WRITERS = 8
_PATIENCE = 10.0
_OUTAGES = (
    exc.OperationalError,
    exc.InterfaceError,
    exc.InternalError,
    exc.TimeoutError,
    psycopg.OperationalError,
    psycopg.InternalError,
    sqlite3.OperationalError,
)


def parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("sqlite", "postgresql", "postgres"):
        raise Invalid("bad_database_url", "The database URL must be sqlite:/// or postgresql://.")
    return parsed


@contextmanager
def outage_as_unavailable() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        structlog.get_logger().error(
            "database_unavailable", cause=str(getattr(error, "orig", error))
        )
        raise Unavailable(
            "database_unavailable", "The database can't be reached or written to just now."
        ) from error


class Database:
    def __init__(self, url: str) -> None:
        parsed = parse_url(url)
        self._resources = ExitStack()
        # Apart from the default threads, where parsing and writing files can queue for seconds.
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")
        # Hidden parameters keep responses out of error messages, and so out of logs.
        options = {"hide_parameters": True, "pool_timeout": 5}
        if parsed.get_backend_name() == "sqlite":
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
        return await _run(self.reader, query, threads or self._threads)

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Run `change` in a thread and commit it. A calibration's facts go through the Writer."""
        return await _run(self.writer, change, self._threads)

    @contextmanager
    def exclusively(self) -> Iterator[Connection]:
        """A transaction for start-up, which replicas enter one at a time."""
        try:
            with self.writer.begin() as connection:
                if connection.dialect.name == "postgresql":
                    connection.execute(text("SET LOCAL lock_timeout = 0"))
                    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('calibrant'))"))
                yield connection
        except exc.DBAPIError as error:
            raise Unavailable(
                "database_unavailable", f"Can't open the database: {error.orig}"
            ) from None

    def scrub(self) -> None:
        """Clear deleted rows out of SQLite's WAL. PostgreSQL leaves that to its vacuum."""
        if self.writer.dialect.name == "sqlite":
            with outage_as_unavailable():
                sqlite.empty_wal(self.writer)


async def _run(engine: Engine, job: Callable[[Connection], T], threads: Executor) -> T:
    def run() -> T:
        with outage_as_unavailable(), engine.begin() as connection:
            return job(connection)

    try:
        return await asyncio.wait_for(
            asyncio.get_running_loop().run_in_executor(threads, run), _PATIENCE
        )
    except TimeoutError:
        raise Unavailable("database_unavailable", "The database is not answering.") from None
