"""An examinee's arrival, with their evidence of ability."""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

from calibrant.engine.inputs.fields import (
    MAX_ID_LENGTH,
    MAX_VECTOR,
    AttributeName,
    Id,
    Ids,
    Input,
    Level,
    Score,
    Text,
    Theta,
    composed,
)

MAX_ATTRIBUTES = 10
MAX_TURNS = 500  # pretest items for one examinee


@with_config(extra="forbid")
class OperationalResponse(TypedDict):
    item_id: Annotated[str, StringConstraints(max_length=MAX_ID_LENGTH), AfterValidator(composed)]
    score: Score | None  # None is an item that was not reached


class AbilityEstimate(Input):
    model_config = ConfigDict(strict=True)

    theta: Theta
    """On the bank's θ scale, not a reported scale score."""
    se: float | None = Field(default=None, gt=0, le=1e6)
    """The standard error, or the posterior SD of an EAP."""
    method: Literal["wle", "mle", "eap", "map"]
    """How the platform made the estimate."""


class Arrival(Input):
    """An examinee's evidence of ability, and the terms on which they take pretest items."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"responses": [{"item_id": "op1", "score": 1}]},
                {"ability": {"theta": 0.42, "se": 0.27, "method": "wle"}},
            ]
        }
    )

    responses: list[OperationalResponse] | None = Field(
        default=None, min_length=1, max_length=MAX_VECTOR, fail_fast=True
    )
    """The operational scores, with null for an item not reached. Send these or `ability`."""
    ability: AbilityEstimate | None = None
    """The platform's own estimate, in place of `responses`."""
    provisional: bool = False
    """Evidence from mid-test, which later evidence replaces."""
    prefetch: bool = False
    """Assign all of the examinee's items at once."""
    person_id: Id | None = None
    """The person behind this test, who never meets a pretest item twice."""
    group: Text | None = None
    """Such as a grade. It has its own population and DIF test, and gets items by their `groups`."""
    attributes: dict[AttributeName, Level | None] | None = Field(
        default=None, max_length=MAX_ATTRIBUTES
    )
    """Further factors for DIF, such as `{"sex": "f"}`. A null level is an unknown one."""
    items_per_examinee: int | None = Field(default=None, ge=0, le=MAX_TURNS, strict=True)
    """In place of the calibration's, for this examinee. Later evidence can't change it."""
    exclude: Ids | None = None
    """Items not to give."""
    seen: Ids | None = None
    """Operational items shown but not in `responses`, for `enemies` and `requires`."""

    @model_validator(mode="after")
    def _one_kind_of_evidence(self) -> Self:
        if (self.responses is None) == (self.ability is None):
            raise ValueError("send exactly one of `responses` and `ability`")
        return self
