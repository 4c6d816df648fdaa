"""API keys, and the audit trail of what admin keys did."""

from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict, Field

from calibrant.engine.inputs.fields import Id, Input, Text
from calibrant.schemas.base import Reply

Role = Literal["admin", "delivery", "viewer"]


class KeyCreate(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"role": "delivery"}]})

    role: Role
    """A `viewer` reads items, statistics, reports and history, and changes nothing."""
    label: Text | None = None
    """What the key is for. The history shows it beside the key's actions."""
    calibrations: list[Id] | None = Field(
        default=None, min_length=1, max_length=1000, fail_fast=True
    )
    """Limit the key to these calibrations, which need not exist yet."""


class KeyRights(Reply):
    id: str
    role: Role
    label: str | None
    calibrations: list[str] | None
    """Those that it is limited to. Null for all."""


class KeyState(KeyRights):
    created_at: datetime
    revoked_at: datetime | None


class NewKey(KeyState):
    key: str
    """Shown only here."""


class KeyList(Reply):
    keys: list[KeyState]


class AuditEntry(Reply):
    at: datetime
    key_id: str
    """`environment` is the key in CALIBRANT_ADMIN_KEY."""
    action: str
    calibration: str | None
    """Null for an action on no one calibration, such as making a key."""
    detail: dict[str, Any]


class AuditPage(Reply):
    entries: list[AuditEntry]
    next: int | None
    """Pass this back as `after` for the next page."""
