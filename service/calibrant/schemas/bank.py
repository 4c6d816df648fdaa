"""The operational bank."""

from copy import copy
from typing import TYPE_CHECKING, Any

from pydantic import ConfigDict, Field, create_model, model_validator

from calibrant.engine.inputs import MAX_ITEMS, Input, Item, OperationalItem
from calibrant.schemas.base import Reply
from calibrant.schemas.items import Finding


def _optional_fields() -> dict[str, Any]:
    """An operational item's fields with their limits, but with no defaults and only `id` needed."""
    fields = {name: copy(field) for name, field in OperationalItem.model_fields.items()}
    for name, field in fields.items():
        if name != "id":
            field.default = field.default_factory = (
                None  # never read, and pydantic doesn't check it against the type
            )
    return {name: (field.annotation, field) for name, field in fields.items()}


if TYPE_CHECKING:  # a type checker can't follow create_model
    _OptionalFields = Item
else:
    _OptionalFields = create_model("OptionalFields", __base__=Input, **_optional_fields())


class BankChange(_OptionalFields):
    """An operational item's id, and the fields to change. A new id needs a whole item."""

    if TYPE_CHECKING:

        def __init__(self, *, id: str, **fields: Any) -> None: ...

    @model_validator(mode="before")
    @classmethod
    def _from_item(cls, value: object) -> object:
        """An OperationalItem stands for the fields that were set on it."""
        if isinstance(value, OperationalItem):
            return value.model_dump(include=set(cls.model_fields), exclude_unset=True)
        return value


class BankRevision(Input):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"items": [{"id": "op2", "a": 0.9, "b": 1.2}]}]}
    )

    items: list[BankChange] = Field(min_length=1, max_length=MAX_ITEMS, fail_fast=True)
    """Of a known id, only the fields sent change. A new one extends the bank."""


class BankItem(OperationalItem):
    """`model`, `max_score` and `thresholds` are always filled in."""

    model_config = ConfigDict(extra="ignore")

    responses: int
    """The responses checked for drift since the item was last revised."""
    flags: list[str]
    findings: list[Finding]


class BankPage(Reply):
    items: list[BankItem]
    next: str | None
    """Pass this back as `after` for the next page."""
