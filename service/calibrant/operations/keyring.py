"""Who a key belongs to."""

import asyncio
import json
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from calibrant.errors import Unauthorized, Unavailable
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

    def author(self, note: str | None = None) -> Author:
        return Author(self.key_id, note or None)


class Keyring:
    def __init__(self, database: Database, admin_key: str | None) -> None:
        self._database = database
        self._admin_digest = keys.digest(admin_key.encode()) if admin_key else None
        self._callers: dict[str, Caller] = {}
        self._read_at = -math.inf
        self._reading = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="keys")  # never behind admin work
        self._background: asyncio.Task[None] | None = None

    async def identify(self, key: bytes) -> Caller:
        # Digests are compared, so the time a comparison takes says nothing about a key.
        digest = keys.digest(key)
        if digest == self._admin_digest:
            return Caller(ENVIRONMENT, "admin")
        now = time.monotonic()
        # An unknown key may have just been made on another replica.
        if digest not in self._callers or now - self._read_at > _STALE:
            await self.reread(now)
        elif now - self._read_at > _FRESH and self._background is None:
            self._background = asyncio.create_task(self._reread_quietly(now))
        if digest not in self._callers:
            raise _invalid_key()
        return self._callers[digest]

    async def reread(self, since: float) -> None:
        """Have a list of keys no older than `since`. Callers who wait together share one query."""
        try:
            async with asyncio.timeout(_PATIENCE), self._reading:
                if self._read_at < since:
                    started = time.monotonic()
                    rows = await self._database.read(keys.live, self._thread)
                    self._callers = {
                        row.digest: Caller(row.id, row.role, _scope(row.calibrations))
                        for row in rows
                    }
                    self._read_at = started
        except TimeoutError:
            raise Unavailable("database_unavailable", "Keys can't be checked just now.") from None

    async def _reread_quietly(self, since: float) -> None:
        try:
            with suppress(Unavailable):
                await self.reread(since)
        finally:
            self._background = None


def require_live(connection: Connection, caller: Caller) -> None:
    """Ask the database itself, since a keyring may be a few seconds behind it."""
    if caller.key_id != ENVIRONMENT and all(
        row.id != caller.key_id for row in keys.live(connection)
    ):
        raise _invalid_key()


def _invalid_key() -> Unauthorized:
    return Unauthorized("invalid_key", "The key is unknown or revoked.")


def _scope(calibrations: str | None) -> frozenset[str] | None:
    return None if calibrations is None else frozenset(json.loads(calibrations))
