"""Operational and pretest items, as callers describe them."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from calibrant.engine.inputs.fields import (
    MAX_EXTRA_FIELDS,
    MAX_VECTOR,
    Difficulty,
    ExtraName,
    ExtraText,
    Id,
    Ids,
    Input,
    Key,
    MaxScore,
    ModelName,
    StandardError,
    Text,
    Theta,
)
from calibrant.errors import Invalid
from calibrant.irt.models import MAX_SCORE, MODELS, ResponseModel, model_for

MAX_ITEMS = 50_000
_ROUNDED = 0.01  # how far b may be from the mean of the thresholds, in a table with two decimals


class Item(Input):
    id: Id
    label: Text | None = None
    """Free text for people; the engine ignores it."""
    content: Text | None = None
    """The content area, for `content_limits`."""
    enemies: Ids = Field(default=[])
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
    requires: Ids = Field(default=[])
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


def refuse_excess(kind: str, count: int) -> None:
    if count > MAX_ITEMS:
        raise Invalid("too_many_items", f"A calibration holds at most {MAX_ITEMS} {kind} items.")
