"""What a delivery platform sends and gets for each examinee."""

from typing import Literal

from pydantic import ConfigDict

from calibrant.engine.inputs import Input, Score
from calibrant.engine.settings import Seconds
from calibrant.schemas.base import Reply


class Answer(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"score": 1}]})

    score: Score | None
    """From 0 to the item's `max_score`, or null for omitted or not reached."""
    seconds: Seconds | None = None
    """The response time, by which rapid guesses can be left out."""


class ExamineeState(Reply):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"id": "e1", "next_item": "new2", "remaining": 5}]}
    )

    id: str
    next_item: str | None
    """Null is final: the examinee has no more pretest items."""
    remaining: int
    """The most items still to come, `next_item` included."""
    reason: Literal["done", "no_items"] | None = None
    """Why `next_item` is null. Absent otherwise."""
    items: list[str] | None = None
    """With `prefetch`, every assigned item not yet answered. Absent otherwise."""
