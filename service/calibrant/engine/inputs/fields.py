"""The kinds of value that inputs are made of: ids, texts, scores and numbers."""

import unicodedata
from collections.abc import Collection
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from calibrant.errors import Invalid
from calibrant.irt.models import MAX_SCORE, MODELS

MAX_ID_LENGTH = 128
MAX_VECTOR = 5_000
MAX_EXTRA_FIELDS, MAX_EXTRA_NAME, MAX_EXTRA_LENGTH = 100, 128, 4_000
MAX_RESPONSES = 1_000_000  # to one item
GROUP = "group"  # the factor that an arrival has a field for
MAX_KEYS = 100  # right options of one item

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
