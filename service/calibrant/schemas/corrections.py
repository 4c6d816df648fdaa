"""Corrections of stored responses."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import AwareDatetime, ConfigDict, Field, model_validator

from calibrant.engine.inputs.fields import Id, Key, Score
from calibrant.engine.settings import Seconds
from calibrant.schemas.base import Reply
from calibrant.schemas.events import ItemValues, Noted

ItemRole = Literal["pretest", "operational"]


class Rescore(Noted):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"item": "new1", "reverse": True}, {"item": "new1", "key": "C"}]
        }
    )

    item: Id
    """A pretest item, or one in the bank."""
    role: ItemRole | None = None
    """Which scores to correct of an approved item, which has both. Default: `pretest`."""
    key: Key | None = None
    """Score the stored options by this key, and later ones too, whatever score comes with them."""
    reverse: bool = False
    """Reverse the scores: each becomes the item's highest score minus the score that was sent."""
    drop: bool = False
    """Stop counting the scores so far."""
    before: AwareDatetime | None = None
    """With `reverse` or `drop`: only what came before this time, when the key was mended."""
    scores: dict[Id, Score] | None = Field(
        default=None, min_length=1, max_length=100_000, fail_fast=True
    )
    """The right scores, by examinee id."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.reverse + self.drop + (self.scores is not None) + (self.key is not None) != 1:
            raise ValueError("send exactly one of `key`, `reverse`, `drop` and `scores`")
        if self.before is not None and not (self.reverse or self.drop):
            raise ValueError("only `reverse` and `drop` take `before`")
        return self


class Examinees(Noted):
    model_config = ConfigDict(json_schema_extra={"examples": [{"examinees": ["e1"]}]})

    examinees: list[Id] = Field(min_length=1, max_length=10_000, fail_fast=True)
    """Their ids."""


class RapidGuesses(Noted):
    model_config = ConfigDict(json_schema_extra={"examples": [{"min_response_seconds": 3}]})

    min_response_seconds: Seconds
    """A response sent with fewer `seconds` stops counting."""


class Person(Noted):
    model_config = ConfigDict(json_schema_extra={"examples": [{"person_id": "p1"}]})

    person_id: Id
    """As sent with the person's arrivals."""


class ItemEffect(Reply):
    item: str
    changed: int
    """How many of its responses change. With 0, only the abilities behind them do."""
    before: int
    """How many counted."""
    after: int
    """How many count now."""


class Correction(Reply):
    id: int | None = None
    """For `DELETE …/corrections/{id}`. Null in a dry run."""
    dry_run: bool = False
    """True where nothing was changed, and the reply says what would be."""
    responses: int
    """How many responses were rescored, left out or brought back."""
    items: list[ItemEffect] = Field(default_factory=list)
    """The pretest items that are estimated afresh."""
    bank: list[ItemValues] = Field(default_factory=list)
    """Where a bank revision is undone, the first 100 items that change."""
    refitting: int = 0
    """How many of `items` were still being refitted when the reply had waited 25 s."""
    warnings: list[str] = Field(default_factory=list)


class Erasure(Correction):
    examinees: int
    """How many examinees were found and erased."""


class PastCorrection(Reply):
    id: int
    """For `DELETE …/corrections/{id}`."""
    at: datetime
    kind: str
    detail: dict[str, Any]
    """What it was about, such as the item. It names no examinee."""
    responses: int
    """How many responses it changed."""
    key_id: str | None
    """The key that asked for it."""
    note: str | None
    undone: bool


class CorrectionList(Reply):
    corrections: list[PastCorrection]
