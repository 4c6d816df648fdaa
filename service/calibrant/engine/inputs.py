"""What callers tell the engine about items and examinees, with its limits."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

MAX_ID_LENGTH = 128
MAX_ITEMS = 50_000
MAX_VECTOR = 5_000

# U+FFFD stands for bytes that were not UTF-8, which would make different ids equal.
_CONTROL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd"
Id = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_ID_LENGTH, pattern=f"^[^/{_CONTROL}]+$")
]
Text = Annotated[str, StringConstraints(min_length=1, max_length=256, pattern=f"^[^{_CONTROL}]+$")]
Ids = Annotated[list[Id], Field(max_length=MAX_VECTOR, fail_fast=True)]


def _no_boolean(value: object) -> object:
    if value is True or value is False:
        raise ValueError("Input should be 0 or 1")
    return value


Score = Annotated[Literal[0, 1], BeforeValidator(_no_boolean)]
Theta = Annotated[float, Field(ge=-10, le=10)]
StandardError = Annotated[float, Field(ge=0, le=1e12)]


class Input(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Item(Input):
    id: Id
    label: Text | None = None
    """Free text for people; the engine ignores it."""
    content: Text | None = None
    """The content area, for `content_limits`."""
    enemies: Ids = []
    """Items that no examinee may meet together with this one. Naming either side is enough."""


class OperationalItem(Item):
    """An item with known parameters, on the calibration's `scale`."""

    a: float = Field(default=1.0, ge=-1e3, le=1e3)
    b: float = Field(ge=-1e6, le=1e6)
    c: float = Field(default=0.0, ge=0, lt=1)
    se_a: StandardError | None = None
    se_b: StandardError | None = None


class PretestItem(Item):
    """An item to calibrate."""

    b_guess: Theta | None = None
    """The author's guess of the difficulty, which centres the item's prior."""


@with_config(extra="forbid")
class OperationalResponse(TypedDict):
    item_id: Annotated[str, StringConstraints(max_length=MAX_ID_LENGTH)]
    score: Score


class AbilityEstimate(Input):
    model_config = ConfigDict(strict=True)

    theta: Theta
    """On the bank's θ scale, not a reported scale score."""
    se: float | None = Field(default=None, gt=0, le=1e6)
    """The standard error, or the posterior SD of an EAP."""
    method: Literal["wle", "mle", "eap", "map"]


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
    ability: AbilityEstimate | None = None
    provisional: bool = False
    """Evidence from mid-test, which later evidence replaces."""
    prefetch: bool = False
    """Assign all of the examinee's items at once."""
    person_id: Id | None = None
    """The person behind this test, who never meets a pretest item twice."""
    group: Text | None = None
    """The examinee's group, for the DIF test."""
    exclude: Ids | None = None
    """Items not to give."""
    seen: Ids | None = None
    """Operational items shown but not in `responses`, whose enemies are not to be given."""

    @model_validator(mode="after")
    def _one_kind_of_evidence(self) -> Self:
        if (self.responses is None) == (self.ability is None):
            raise ValueError("send exactly one of `responses` and `ability`")
        return self
