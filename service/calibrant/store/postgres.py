"""PostgreSQL, set up so that a commit is on disk and no replica can stall the others."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

# A host that vanishes is noticed in seconds, not in the system's default of hours.
_CONNECTION = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "client_encoding": "utf8",
}
_WRITING = """
    SET lock_timeout = '3s';
    SET idle_in_transaction_session_timeout = '10s';
    SET tcp_user_timeout = '10s';  -- for a replica that stops reading in the middle of a result
    SET jit = off;
    SET enable_seqscan = off;  -- a plan made while a table was tiny stays cached as it grows
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


def engines(url: URL, writers: int, **options: Any) -> tuple[Engine, Engine]:
    """The writing engine and the reading one."""
    url = url.set(drivername="postgresql+psycopg")
    options["connect_args"] = {k: v for k, v in _CONNECTION.items() if k not in url.query}
    # A writer must see what was committed while it waited for the lock; a reader needs a snapshot.
    writer = create_engine(
        url, isolation_level="READ COMMITTED", pool_size=writers, max_overflow=2, **options
    )
    reader = create_engine(
        url, isolation_level="REPEATABLE READ", pool_size=4, pool_pre_ping=True, **options
    )

    @event.listens_for(writer, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(_WRITING)
        connection.commit()

    return writer, reader
