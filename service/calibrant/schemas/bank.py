"""The operational bank."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import ConfigDict, Field, model_validator

from calibrant.engine.inputs.fields import Id
from calibrant.engine.inputs.items import MAX_ITEMS, Item, OperationalItem
from calibrant.engine.review.summary import DriftStatistics
from calibrant.schemas.base import Reply
from calibrant.schemas.events import ItemValues, Noted
from calibrant.schemas.items import Finding, ItemsAccepted
from calibrant.schemas.partial import partial

if TYPE_CHECKING:  # a type checker can't follow create_model
    _OptionalFields = Item
else:
    _OptionalFields = partial(OperationalItem, "id")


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


class BankRevision(Noted):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"items": [{"id": "op2", "a": 0.9, "b": 1.2}]}]}
    )

    items: list[BankChange] = Field(default=[], max_length=MAX_ITEMS, fail_fast=True)
    """Of a known id, only the fields sent change. A new one extends the bank."""
    remove: list[Id] = Field(default=[], max_length=MAX_ITEMS, fail_fast=True)
    """Items to take out of use. Later arrivals' scores on them are stored, and left out."""

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not (self.items or self.remove):
            raise ValueError("send `items`, `remove` or both")
        return self


class BankRevisionAccepted(ItemsAccepted):
    dry_run: bool
    """True where nothing was changed, and the reply says what would be."""
    id: int | None
    """For `DELETE …/corrections/{id}`. Null in a dry run, and where nothing changed."""
    removed: int
    """How many were taken out of use."""
    items: list[ItemValues]
    """The first 100 items that change, with their values before and after."""


class Recalibration(Noted):
    model_config = ConfigDict(json_schema_extra={"examples": [{"items": ["op2"]}]})

    items: list[Id] = Field(min_length=1, max_length=1000, fail_fast=True)
    """The ids of operational items."""


class SentBack(Reply):
    dry_run: bool
    """True where nothing was changed, and the reply says what would be."""
    items: list[str]
    """Those that were not back in the field already."""


class BankItem(OperationalItem):
    """`model`, `max_score` and `thresholds` are always filled in."""

    model_config = ConfigDict(extra="ignore")

    responses: int
    """The responses checked for drift since the item was last revised."""
    flags: list[str]
    """`drift`, or none."""
    findings: list[Finding]
    """Each flag with its evidence."""
    drift: DriftStatistics | None = None
    """Null until the item has been checked on 100 responses."""
    suggested_b: float | None = None
    """Where the latest responses put an item that is flagged for a shift of known size."""


class BankPage(Reply):
    items: list[BankItem]
    next: str | None
    """Pass this back as `after` for the next page."""
