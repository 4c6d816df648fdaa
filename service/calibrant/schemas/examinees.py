"""What a delivery platform sends and gets for each examinee."""

from typing import Literal, Self

from pydantic import ConfigDict, model_validator

from calibrant.engine.inputs.fields import Input, Option, Score
from calibrant.engine.settings import Seconds
from calibrant.schemas.base import Reply

Reason = Literal["done", "no_items", "closed"]


class Answer(Input):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"score": 1}, {"score": 0, "response": "B"}]}
    )

    score: Score | None
    """From 0 to the item's `max_score`, or null for omitted or not reached."""
    response: Option | None = None
    """The option chosen, by which a wrong key can be found and mended."""
    seconds: Seconds | None = None
    """The response time, by which rapid guesses can be left out."""
    pending: bool = False
    """With a null score: it is not scored yet, and keeps its place until a later PUT scores it."""

    @model_validator(mode="after")
    def _pending_has_no_score(self) -> Self:
        if self.pending and self.score is not None:
            raise ValueError("a `pending` answer has `score` null; send the score without it")
        return self


class ExamineeState(Reply):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"id": "e1", "next_item": "new2", "remaining": 5}]}
    )

    id: str
    next_item: str | None
    """Null is final: the examinee has no more pretest items."""
    remaining: int
    """The most items still to come, `next_item` included."""
    reason: Reason | None = None
    """Why `next_item` is null. Absent otherwise."""
    items: list[str] | None = None
    """With `prefetch`, every assigned item not yet answered. Absent otherwise."""
