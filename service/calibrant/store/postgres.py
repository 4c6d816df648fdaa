"""PostgreSQL, set up so that a commit is on disk and no replica can stall the others."""

from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.pool import ConnectionPoolEntry

from calibrant.errors import Invalid

_CONNECTION = {
    # A host that vanishes is noticed in seconds, not in the system's default of hours.
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "client_encoding": "utf8",
    # Readers too pass over a standby, whose rows may be out of date.
    "target_session_attrs": "read-write",
}
_PLANNING = """
    SET jit = off;
    SET enable_seqscan = off;  -- every query has an index, and new tables have no statistics
"""
_WRITING = """
    SET lock_timeout = '3s';
    SET idle_in_transaction_session_timeout = '10s';
    SET tcp_user_timeout = '10s';  -- for a replica that stops reading in the middle of a result
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_SERVER = "server"


def engines(url: URL, writers: int, **options: Any) -> tuple[Engine, Engine]:
    """The writing engine and the reading one."""
    url = url.set(drivername="postgresql+psycopg", query={**_CONNECTION, **url.query})
    try:
        # A writer must see what was committed while it waited for the lock.
        writer = create_engine(
            url, isolation_level="READ COMMITTED", pool_size=writers, max_overflow=2, **options
        )
    except exc.ArgumentError as error:
        raise Invalid("bad_database_url", f"The database URL is wrong: {error}") from None
    reader = create_engine(
        url, isolation_level="REPEATABLE READ", pool_size=4, pool_pre_ping=True, **options
    )
    written_to = None

    @event.listens_for(reader, "connect")
    def set_up(connection: Any, entry: ConnectionPoolEntry) -> None:
        connection.execute(_PLANNING)
        (entry.info[_SERVER],) = connection.execute("SELECT pg_postmaster_start_time()").fetchone()
        connection.commit()

    @event.listens_for(writer, "connect")
    def set_up_writer(connection: Any, entry: ConnectionPoolEntry) -> None:
        nonlocal written_to
        connection.execute(_WRITING)
        set_up(connection, entry)
        # After a failover the old server may still answer, and readers must not stay with it.
        if written_to not in (None, entry.info[_SERVER]):
            reader.dispose()
        written_to = entry.info[_SERVER]

    @event.listens_for(writer, "handle_error")
    def reconnect_if_read_only(context: ExceptionContext) -> None:
        if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
            context.is_disconnect = True

    return writer, reader


def server_of(connection: Connection) -> object:
    """A value that changes with every failover or restart of the server. None on SQLite."""
    return connection.info.get(_SERVER)
