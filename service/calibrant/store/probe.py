"""Finding out whether the database takes writes, by making one."""

import asyncio
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import structlog
from sqlalchemy import Connection, column, delete, exc, insert, table

from calibrant.errors import Unavailable
from calibrant.store.database import Database
from calibrant_migrations import VERSION_TABLE

# Seconds between writes. The probes need no key, so callers must not set the pace.
_PAUSE = 0.2
# A full disk may still have room for the probe's row, so one counts for this many seconds.
_FULL_DISK_COUNTS = 5.0
_VERSIONS = table(VERSION_TABLE, column("version_num"))


class WriteProbe:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="probe")  # never behind admin work
        self._trial: asyncio.Task[bool] | None = None
        self._next_at = 0.0

    async def succeeds(self, patience: float) -> bool:
        """Callers who wait together share one write."""
        if time.monotonic() - self._database.full_at < _FULL_DISK_COUNTS:
            return False
        if self._trial is None or self._trial.done():
            self._trial = asyncio.create_task(self._try())
        done, _ = await asyncio.wait([self._trial], timeout=patience)
        return any(trial.result() for trial in done)

    async def _try(self) -> bool:
        loop = asyncio.get_running_loop()
        await asyncio.sleep(max(0, self._next_at - loop.time()))
        self._next_at = loop.time() + _PAUSE
        try:
            await self._database.write(_add_and_remove_a_row, self._thread)
        except Unavailable:
            return False
        except exc.DBAPIError as error:
            structlog.get_logger().error("database_unavailable", cause=str(error.orig))
            return False
        return True


def _add_and_remove_a_row(connection: Connection) -> None:
    """No one else sees the row or waits for it, and yet the commit has to reach the disk."""
    name = secrets.token_hex(8)
    connection.execute(insert(_VERSIONS).values(version_num=name))
    connection.execute(delete(_VERSIONS).where(_VERSIONS.c.version_num == name))
