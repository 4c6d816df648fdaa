"""Who a key belongs to."""

import asyncio
import math
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from calibrant.engine.inputs.fields import composed
from calibrant.errors import Forbidden, Unauthorized, Unavailable
from calibrant.store import keys
from calibrant.store.append import Author
from calibrant.store.database import Database

# Seconds after which the list of keys is read again, and after which requests wait for that. The
# second is how long another replica may honour a revoked key.
_FRESH, _STALE = 2.0, 4.0
_PATIENCE = 4.0
ENVIRONMENT = "environment"


@dataclass(frozen=True, slots=True)
class Caller:
    key_id: str
    role: str
    calibrations: frozenset[str] | None = None
    label: str | None = None

    def covers(self, calibrations: Iterable[str] | None) -> bool:
        """Whether the key reaches all of these calibrations. None stands for every one."""
        own = self.calibrations
        return own is None or (calibrations is not None and own.issuperset(calibrations))

    def require(self, calibration_id: str | None) -> None:
        if not self.covers(None if calibration_id is None else [composed(calibration_id)]):
            raise Forbidden("other_calibration", "This key is limited to other calibrations.")

    def author(self, note: str | None = None) -> Author:
        return Author(self.key_id, note or None)


class Keyring:
    def __init__(self, database: Database, admin_key: str | None) -> None:
        self._database = database
        self._admin_digest = keys.digest(admin_key.encode()) if admin_key else None
        self._callers: dict[str, Caller] = {}
        self._revoked_at: dict[str, float | None] = {}
        self._read_at = -math.inf
        self._reading = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="keys")  # never behind admin work
        self._background: asyncio.Task[None] | None = None

    async def identify(self, digest: str) -> Caller:
        """By a key's digest, so that the time a comparison takes says nothing about the key."""
        if digest == self._admin_digest:
            return Caller(ENVIRONMENT, "admin")
        now = time.monotonic()
        # An unknown key may have just been made on another replica.
        if digest not in self._callers or now - self._read_at > _STALE:
            await self.reread(now)
        elif now - self._read_at > _FRESH and self._background is None:
            self._background = asyncio.create_task(self._reread_quietly(now))
        if digest not in self._callers:
            raise _invalid_key(self._revoked_at.get(digest))
        return self._callers[digest]

    async def reread(self, since: float) -> None:
        """Have a list of keys no older than `since`. Callers who wait together share one query."""
        try:
            async with asyncio.timeout(_PATIENCE), self._reading:
                if self._read_at < since:
                    started = time.monotonic()
                    rows = await self._database.read(keys.every, self._thread)
                    live = (row for row in rows if row.revoked_at is None)
                    self._callers = {row.digest: _caller(row) for row in live}
                    self._revoked_at = {row.digest: row.revoked_at for row in rows}
                    self._read_at = started
        except TimeoutError:
            raise Unavailable("database_unavailable", "Keys can't be checked just now.") from None

    async def _reread_quietly(self, since: float) -> None:
        try:
            with suppress(Unavailable):
                await self.reread(since)
        finally:
            self._background = None


def as_stored(connection: Connection, caller: Caller) -> Caller:
    """Ask the database itself, since a keyring may be a few seconds behind it."""
    if caller.key_id == ENVIRONMENT:
        return caller
    row = next((row for row in keys.every(connection) if row.id == caller.key_id), None)
    if row is None or row.revoked_at is not None:
        raise _invalid_key(None if row is None else row.revoked_at)
    return _caller(row)


def _invalid_key(revoked_at: float | None) -> Unauthorized:
    if revoked_at is None:
        return Unauthorized("invalid_key", "The service doesn't know this key.")
    when = time.strftime("%Y-%m-%d at %H:%M UTC", time.gmtime(revoked_at))
    return Unauthorized("invalid_key", f"This key was revoked on {when}.")


def _caller(row: Row[Any]) -> Caller:
    limits = keys.calibrations_of(row)
    return Caller(row.id, row.role, None if limits is None else frozenset(limits), row.label)
