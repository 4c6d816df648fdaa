"""The operational bank."""

from pydantic import ConfigDict, Field

from calibrant.engine.inputs import MAX_ITEMS, Input, OperationalItem
from calibrant.schemas.base import Reply
from calibrant.schemas.items import Finding


class BankRevision(Input):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"items": [{"id": "op2", "a": 0.9, "b": 1.2}]}]}
    )

    items: list[OperationalItem] = Field(min_length=1, max_length=MAX_ITEMS, fail_fast=True)
    """A known id replaces that item whole; a new one extends the bank."""


class BankItem(OperationalItem):
    model_config = ConfigDict(extra="ignore")

    responses: int
    """The responses checked for drift since the item was last revised."""
    flags: list[str]
    findings: list[Finding]


class BankPage(Reply):
    items: list[BankItem]
    next: str | None
    """Pass this back as `after` for the next page."""
