"""Who a key belongs to."""

import asyncio
import json
import time
from dataclasses import dataclass

from calibrant.errors import Unauthorized, Unavailable
from calibrant.store import keys
from calibrant.store.database import Database

# How stale the list of keys may be, and so how long another replica honours a revoked one.
_FRESH = 2.0
_PATIENCE = 4.0
ENVIRONMENT = "environment"


@dataclass(frozen=True, slots=True)
class Caller:
    key_id: str
    role: str
    calibrations: frozenset[str] | None = None


class Keyring:
    def __init__(self, database: Database, admin_key: str | None) -> None:
        self._database = database
        self._admin_digest = keys.digest(admin_key.encode()) if admin_key else None
        self._callers: dict[str, Caller] = {}
        self._read_at = -_FRESH
        self._reading = asyncio.Lock()

    async def identify(self, key: bytes) -> Caller:
        # Digests are compared, so the time a comparison takes says nothing about a key.
        digest = keys.digest(key)
        if digest == self._admin_digest:
            return Caller(ENVIRONMENT, "admin")
        now = time.monotonic()
        # An unknown key may have just been made on another replica.
        if digest not in self._callers or now - self._read_at > _FRESH:
            await self.reread(now)
        if digest not in self._callers:
            raise Unauthorized("invalid_key", "The key is unknown or revoked.")
        return self._callers[digest]

    async def reread(self, since: float) -> None:
        """Have a list of keys no older than `since`. Callers who wait together share one query."""
        try:
            async with asyncio.timeout(_PATIENCE), self._reading:
                if self._read_at < since:
                    started = time.monotonic()
                    rows = await self._database.read(keys.live)
                    self._callers = {
                        row.digest: Caller(row.id, row.role, _scope(row.calibrations))
                        for row in rows
                    }
                    self._read_at = started
        except TimeoutError:
            raise Unavailable("database_unavailable", "Keys can't be checked just now.") from None


def _scope(calibrations: str | None) -> frozenset[str] | None:
    return None if calibrations is None else frozenset(json.loads(calibrations))
