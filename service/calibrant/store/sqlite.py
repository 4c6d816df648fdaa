"""SQLite, set up so that a commit is on disk and only one connection ever writes."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from calibrant.errors import Conflict, Invalid, Unavailable

_OLDEST_VERSION = (3, 35)  # the first with RETURNING
_CHECKPOINT_TRIES = 40
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise Invalid(
            "unsupported_database",
            f"Calibrant needs SQLite {'.'.join(map(str, _OLDEST_VERSION))} or later, and this "
            f"Python has {sqlite3.sqlite_version}. Use a newer build of Python, or PostgreSQL.",
        )


def path_of(url: URL) -> Path:
    if url.database in (None, "", ":memory:") or url.query:
        raise Invalid("bad_database_url", "A SQLite URL must name a file: sqlite:///calibrant.db")
    return Path(str(url.database)).resolve()


def claim(path: Path) -> FileLock:
    """Keep other processes from writing; two writers can corrupt a WAL before SQLite 3.51.3."""
    # Responses and parameters are secrets, and the WAL takes this file's permissions.
    if not path.exists():
        path.touch(mode=0o600)
    lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Conflict(
            "database_in_use", f"Another process is serving {path}. Replicas need PostgreSQL."
        ) from None
    return lock


def engines(path: Path, **options: Any) -> tuple[Engine, Engine]:
    """The writing engine and the reading one."""
    return (
        _engine(path, "BEGIN IMMEDIATE", _PRAGMAS, pool_size=1, max_overflow=0, **options),
        _engine(path, "BEGIN", ("query_only=ON",), pool_size=4, max_overflow=16, **options),
    )


def vacuum(writer: Engine) -> None:
    with closing(writer.raw_connection()) as connection:
        connection.cursor().execute("VACUUM")
    empty_wal(writer)


def empty_wal(writer: Engine) -> None:
    """Readers hold the WAL back. Waiting for them with the only writer would stall every exam."""
    for _ in range(_CHECKPOINT_TRIES):
        with closing(writer.raw_connection()) as connection:
            cursor: Any = connection.cursor()
            (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout=20")
            try:
                busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                cursor.execute(f"PRAGMA busy_timeout={patience}")
        if not busy:
            return
        time.sleep(0.1)
    raise Unavailable(
        "erasure_unfinished", "The rows are deleted, but a reader holds their old pages. Repeat."
    )


def disarm(connection: Connection) -> None:
    """Roll back another thread's transaction, and keep that thread from ever writing again."""
    # Closing a connection that another thread may be using can crash Python.
    driver: Any = connection.connection.driver_connection
    driver.execute("PRAGMA query_only=ON")
    driver.rollback()


def _engine(path: Path, begin: str, pragmas: tuple[str, ...], **options: Any) -> Engine:
    # The driver's own transactions start too late and lose concurrent updates.
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"isolation_level": None}, **options
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.connection.cursor().execute(begin)

    return engine
