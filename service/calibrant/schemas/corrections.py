"""Corrections of stored responses."""

from typing import Self

from pydantic import AwareDatetime, ConfigDict, Field, model_validator

from calibrant.engine.inputs import Id, Input, Score
from calibrant.engine.settings import Seconds
from calibrant.schemas.base import Reply


class Rescore(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"item": "new1", "reverse": True}]})

    item: Id
    reverse: bool = False
    """Turn the scale over: count the item's highest score less each score that was sent."""
    before: AwareDatetime | None = None
    """With `reverse`: only responses received before this time, when the key was put right."""
    scores: dict[Id, Score] | None = Field(
        default=None, min_length=1, max_length=100_000, fail_fast=True
    )
    """The right scores, by examinee id."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.reverse == (self.scores is not None):
            raise ValueError("send exactly one of `reverse` and `scores`")
        if self.before is not None and not self.reverse:
            raise ValueError("only `reverse` takes `before`")
        return self


class Examinees(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"examinees": ["e1"]}]})

    examinees: list[Id] = Field(min_length=1, max_length=10_000, fail_fast=True)


class RapidGuesses(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"min_response_seconds": 3}]})

    min_response_seconds: Seconds


class Person(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"person_id": "p1"}]})

    person_id: Id


class Correction(Reply):
    responses: int
    """How many counted responses were rescored or left out."""


class Erasure(Correction):
    examinees: int
    """How many examinees were found and erased."""
