"""What callers tell the engine about items and examinees, with its limits."""

import math
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

from calibrant.errors import Invalid
from calibrant.irt.models import MAX_SCORE, MODELS, ResponseModel, model_for

MAX_ID_LENGTH = 128
MAX_ITEMS = 50_000
MAX_VECTOR = 5_000
MAX_EXTRA_FIELDS, MAX_EXTRA_NAME, MAX_EXTRA_LENGTH = 100, 128, 4_000
MAX_RESPONSES = 1_000_000  # to one item
MAX_ATTRIBUTES = 10
GROUP = "group"  # the factor that an arrival has a field for
MAX_KEYS = 100  # right options of one item
MAX_TURNS = 500  # pretest items for one examinee
_ROUNDED = 0.01  # how far b may be from the mean of the thresholds, in a table with two decimals

# U+FFFD stands for bytes that were not UTF-8, which would make different ids equal.
_CONTROL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd"


def composed(text: str) -> str:
    """An accent may be part of its letter or follow it, as macOS writes it. Both are one text."""
    return unicodedata.normalize("NFC", text)


def _text(longest: int, without: str, shortest: int = 1) -> tuple[Any, ...]:
    """For `Annotated[str, *_text(...)]`: composed text without these characters."""

    def compose(text: str) -> str:
        if len(text := composed(text)) > longest:  # a few letters compose to two characters
            raise ValueError(f"String should have at most {longest} characters")
        return text

    pattern = f"^[^{without}]{'+' if shortest else '*'}$"
    limits = StringConstraints(min_length=shortest or None, max_length=longest, pattern=pattern)
    return limits, AfterValidator(compose)


Id = Annotated[str, *_text(MAX_ID_LENGTH, f"/{_CONTROL}")]
Text = Annotated[str, *_text(256, _CONTROL)]
NOT_IN_EXTRA = r"\x00-\x08\x0b-\x1f"  # a spreadsheet can't hold these; a tab or a new line it can
ExtraName = Annotated[str, *_text(MAX_EXTRA_NAME, _CONTROL)]
ExtraText = Annotated[str, *_text(MAX_EXTRA_LENGTH, NOT_IN_EXTRA, shortest=0)]
Ids = Annotated[list[Id], Field(max_length=MAX_VECTOR, fail_fast=True)]


def _code_as_text(value: object) -> object:
    """Levels are often numbered or true and false, and `--set` reads a 4 as a number."""
    return str(value).lower() if isinstance(value, int) else value


def _not_group(name: str) -> str:
    if name.casefold() == GROUP:
        raise ValueError("`group` is a field of its own, and can't be an attribute")
    return name


Level = Annotated[Text, BeforeValidator(_code_as_text, json_schema_input_type=Text | int | bool)]
Factor = Annotated[str, *_text(64, _CONTROL)]
AttributeName = Annotated[Factor, AfterValidator(_not_group)]


def _only_numbers(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError("Input should be a whole number")
    return value


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


# Platforms that number their options may send the number.
Option = Annotated[Text, BeforeValidator(_number_as_text, json_schema_input_type=Text | int)]
Key = Option | Annotated[list[Option], Field(min_length=1, max_length=MAX_KEYS, fail_fast=True)]


def one_of(names: Collection[str]) -> tuple[Any, ...]:
    """For `Annotated[str, *one_of(table)]`: one of a table's keys."""

    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"Input should be one of {', '.join(names)}")
        return name

    return AfterValidator(check), Field(json_schema_extra={"enum": [*names]})


def refuse_excess(kind: str, count: int) -> None:
    if count > MAX_ITEMS:
        raise Invalid("too_many_items", f"A calibration holds at most {MAX_ITEMS} {kind} items.")


def score_too_high(item_id: str, score: int, max_score: int) -> Invalid:
    return Invalid(
        "invalid_request",
        f"Item {item_id!r} is scored 0 to {max_score}, not {score}.",
    )


# The item's own highest score is checked where the item is known, so that the refusal can name it.
Score = Annotated[int, Field(ge=0, le=2**31), BeforeValidator(_only_numbers)]
MaxScore = Annotated[int, Field(ge=1, le=MAX_SCORE), BeforeValidator(_only_numbers)]
ModelName = Annotated[str, *one_of(MODELS)]
Difficulty = Annotated[float, Field(ge=-1e6, le=1e6)]
Theta = Annotated[float, Field(ge=-10, le=10)]
StandardError = Annotated[float, Field(ge=0, le=1e12)]


class Input(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    def differences(self, other: Self) -> dict[str, Any]:
        """This one's value of each field in which the two differ."""
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}


class Item(Input):
    id: Id
    label: Text | None = None
    """Free text for people; the engine ignores it."""
    content: Text | None = None
    """The content area, for `content_limits`."""
    enemies: Ids = []
    """Items that no examinee may meet together with this one. Naming either side is enough."""
    key: Key | None = None
    """The right option, or a list of options that are all right."""


def refuse_repeats(items: Iterable[Item]) -> None:
    for item_id, count in Counter(item.id for item in items).most_common(1):
        if count > 1:
            raise Invalid("repeated_item", f"Item {item_id!r} is listed {count} times.")


def _mean_threshold(fields: dict[str, Any]) -> float:
    thresholds = fields.get("thresholds")
    return sum(thresholds) / len(thresholds) if thresholds else math.nan


class OperationalItem(Item):
    """An item with known parameters, on the calibration's `scale`. It has `b` or `thresholds`."""

    model: ModelName | None = None
    """Needed with more than one threshold. Otherwise it follows from a and c."""
    a: float = Field(default=1.0, ge=-1e3, le=1e3)
    """The slope, or discrimination."""
    thresholds: list[Difficulty] | None = Field(default=None, min_length=1, max_length=MAX_SCORE)
    """With k thresholds, the item is scored 0 to k."""
    b: Difficulty = Field(default_factory=_mean_threshold)
    """The mean of the thresholds."""
    c: float = Field(default=0.0, ge=0, lt=1)
    """The lower asymptote, or guessing parameter."""
    max_score: MaxScore | None = None
    """If it is sent, it must be the number of thresholds."""
    se_a: StandardError | None = None
    """The standard errors tell the check for drift how exact the parameters are."""
    se_b: StandardError | None = None
    se_thresholds: list[StandardError] | None = Field(default=None, max_length=MAX_SCORE)
    extra: dict[ExtraName, ExtraText] | None = Field(default=None, max_length=MAX_EXTRA_FIELDS)
    """The bank's own columns, which exports give back. A revision changes only the names sent."""

    @field_validator("extra")
    @classmethod
    def _without_empty_text(cls, extra: dict[str, str] | None) -> dict[str, str] | None:
        return {name: text for name, text in (extra or {}).items() if text} or None

    @property
    def steps(self) -> list[float]:
        """The thresholds, however they were sent."""
        return self.thresholds or [self.b]

    @property
    def values(self) -> tuple[float, ...]:
        return self.a, *self.steps, self.c

    @property
    def model_name(self) -> str:
        return self.model or (
            "3pl" if self.c else "1pl" if (self.a, self.se_a) == (1, None) else "2pl"
        )

    def response_model(self, scale: float) -> ResponseModel:
        return model_for(self.model_name, len(self.steps), scale)

    def reported(self) -> dict[str, Any]:
        """Every field, with those filled in that follow from the others."""
        errors, se_b = self.se_thresholds, self.se_b
        if len(self.steps) == 1 and (errors or se_b is not None):
            errors = errors or [se_b or 0.0]
            se_b = errors[0]
        derived = {"model": self.model_name, "max_score": len(self.steps), "thresholds": self.steps}
        return vars(self) | derived | {"se_b": se_b, "se_thresholds": errors}

    @model_validator(mode="after")
    def _describes_one_curve(self) -> Self:
        steps, model = self.steps, MODELS[self.model_name]
        if math.isnan(self.b):
            raise ValueError("an operational item needs `b` or `thresholds`")
        if not math.isclose(self.b, sum(steps) / len(steps), abs_tol=_ROUNDED):
            raise ValueError("`b` is not the mean of `thresholds`; send only one of them")
        _check_scores(self.model or "", len(steps), "thresholds")
        if self.max_score not in (None, len(steps)):
            raise ValueError(f"an item with `max_score` {self.max_score} needs as many thresholds")
        if self.se_thresholds is not None and len(self.se_thresholds) != len(steps):
            raise ValueError("`se_thresholds` needs one error for each threshold")
        if self.c and not model.guessing:
            raise ValueError(f"a {model.name} item has no lower asymptote c")
        if model.ordered and not all(self.a * (high - low) > 0 for low, high in pairwise(steps)):
            raise ValueError(f"the thresholds of a {model.name} item must rise, or fall if a < 0")
        return self


class PretestItem(Item):
    """An item to calibrate."""

    b_guess: Theta | None = None
    """The author's guess of the difficulty, which centres the item's prior."""
    max_score: MaxScore = 1
    """The item is scored 0 to this."""
    model: ModelName | None = None
    """Left out: the calibration's `model` for a 0/1 item, and otherwise its `polytomous_model`."""
    set: Text | None = None
    """Items with the same `set` are given whole, one after another, in the order added."""
    groups: list[Text] = Field(default=[], max_length=MAX_VECTOR, fail_fast=True)
    """Only examinees whose `group` is one of these get the item. Empty: anyone."""
    requires: Ids = []
    """Only examinees who met one of these operational items get the item. Empty: anyone."""

    @model_validator(mode="after")
    def _model_has_the_scores(self) -> Self:
        if self.model is not None:
            _check_scores(self.model, self.max_score, "max_score")
        return self


def _check_scores(model: str, max_score: int, field: str) -> None:
    polytomous = [name for name, each in MODELS.items() if each.polytomous]
    if max_score > 1 and model not in polytomous:
        raise ValueError(
            f"by its `{field}` the item is scored 0 to {max_score}, "
            f"so its `model` must be one of {', '.join(polytomous)}"
        )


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
