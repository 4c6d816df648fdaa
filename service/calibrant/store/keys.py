"""API keys. Only a key's SHA-256 is stored, which is enough for 256 random bits."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, select, update

from calibrant.store import tables as t
from calibrant.store.codec import encode

_c = t.api_key.c


def digest(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def create(
    connection: Connection,
    now: float,
    role: str,
    label: str | None = None,
    calibrations: list[str] | None = None,
    generated: bool = False,
) -> tuple[Row[Any], str]:
    """The stored row, and the key itself."""
    key = f"cal_{secrets.token_hex(32)}"
    values = {
        "id": f"key_{secrets.token_hex(8)}",
        "digest": digest(key.encode()),
        "role": role,
        "label": label,
        "calibrations": None if calibrations is None else encode(calibrations),
        "generated": generated,
        "created_at": now,
    }
    return connection.execute(insert(t.api_key).returning(t.api_key), values).one(), key


def calibrations_of(row: Row[Any]) -> list[str] | None:
    """Those that the key is limited to."""
    return None if row.calibrations is None else list(json.loads(row.calibrations))


def every(connection: Connection) -> Sequence[Row[Any]]:
    return connection.execute(select(t.api_key).order_by(_c.created_at)).all()


def live(connection: Connection) -> Sequence[Row[Any]]:
    return connection.execute(select(t.api_key).where(_c.revoked_at.is_(None))).all()


def revoke(connection: Connection, now: float, key_id: str) -> bool:
    return _revoke(connection, now, _c.id == key_id)


def narrow(connection: Connection, now: float, calibration_id: str, but: str) -> list[str]:
    """Take a deleted calibration out of the keys limited to it, or they would open the id's next.

    A key with no other calibration is revoked. Returns the ids of the keys that changed.
    """
    changed = []
    for row in live(connection):
        limits = calibrations_of(row) or []
        if calibration_id in limits and row.id != but:
            changed.append(row.id)
            if rest := [each for each in limits if each != calibration_id]:
                values = {"calibrations": encode(rest)}
                connection.execute(update(t.api_key).where(_c.id == row.id).values(values))
            else:
                revoke(connection, now, row.id)
    return changed


def revoke_generated(connection: Connection, now: float) -> bool:
    return _revoke(connection, now, _c.generated)


def _revoke(connection: Connection, now: float, which: ColumnElement[bool]) -> bool:
    query = update(t.api_key).where(which, _c.revoked_at.is_(None)).values(revoked_at=now)
    return connection.execute(query).rowcount > 0
