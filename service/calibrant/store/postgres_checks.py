"""Refusing, at start, a PostgreSQL on which requests would fail later."""

from typing import Any

import psycopg
from sqlalchemy import Engine

from calibrant.errors import Invalid

_OLDEST_VERSION = 12  # the first with the setting tcp_user_timeout
# SQL_ASCII converts nothing, so it keeps UTF-8 as it is sent.
_ENCODINGS = ("UTF8", "SQL_ASCII")
_POOLER_ROUNDS = 3


def check(engine: Engine) -> None:
    """Uses bare connections: the engine's would leave their settings in a pooler's sessions."""
    _, parameters = engine.dialect.create_connect_args(engine.url)
    parameters = {**parameters, "autocommit": True, "prepare_threshold": None}
    with psycopg.connect(**parameters) as connection:
        version = connection.info.server_version // 10_000
        if version < _OLDEST_VERSION:
            raise Invalid(
                "unsupported_database",
                f"Calibrant needs PostgreSQL {_OLDEST_VERSION} or later, and this is {version}.",
            )
        encoding = connection.info.parameter_status("server_encoding")
        if encoding not in _ENCODINGS:
            raise Invalid(
                "unsupported_database",
                f"The database's encoding is {encoding}, which can't hold every id. "
                "Use a database created with ENCODING 'UTF8'.",
            )
        # A pooler greets its clients with a process id of its own making.
        if _session(connection) != connection.info.backend_pid:
            with psycopg.connect(**parameters) as other:
                _refuse_shared_sessions(connection, other)


def _refuse_shared_sessions(one: psycopg.Connection[Any], other: psycopg.Connection[Any]) -> None:
    """In session mode, each connection keeps one session and no other connection gets it."""
    of_one, of_other = set(), set()
    for _ in range(_POOLER_ROUNDS):
        # Twice each, or a pooler that takes two sessions in turn would pass.
        of_one |= {_session(one), _session(one)}
        of_other |= {_session(other), _session(other)}
    if len(of_one) > 1 or len(of_other) > 1 or of_one == of_other:
        raise Invalid(
            "unsupported_database",
            "The database is behind a pooler in transaction or statement mode, which loses "
            "Calibrant's time-outs and prepared statements. Connect directly, or in session mode "
            "(in PgBouncer, pool_mode = session).",
        )


def _session(connection: psycopg.Connection[Any]) -> int:
    [(process_id,)] = connection.execute("SELECT pg_backend_pid()").fetchall()
    return int(process_id)
