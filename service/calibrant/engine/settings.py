"""A calibration's settings, with their defaults and limits."""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.inputs.arrival import MAX_TURNS
from calibrant.engine.inputs.fields import MAX_RESPONSES, Text, one_of
from calibrant.engine.methods import MethodSettings, require_support
from calibrant.engine.selection.selectors import SELECTORS
from calibrant.errors import Invalid

Responses = Annotated[int, Field(ge=1, le=MAX_RESPONSES, strict=True)]
Seconds = Annotated[float, Field(ge=0, le=1e7)]


def _default_random_examinees(settings: dict[str, Any]) -> int:
    return 0 if ESTIMATORS[settings["estimator"]].has_prior else 250


class Settings(MethodSettings):
    selector: Annotated[str, *one_of(SELECTORS)] = "min-variance"
    """The rule that chooses an examinee's pretest items."""
    estimator: Annotated[str, *one_of(ESTIMATORS)] = "bayes"
    """The method that estimates the items' parameters."""
    target_responses: Responses = 500
    """N: an item retires when this many responses count."""
    random_examinees: int = Field(default_factory=_default_random_examinees, ge=0, le=10**9)
    """The size of the random phase: 0 by default under `bayes`, otherwise 250."""
    update_every: Responses = 10
    """An item is re-estimated after this many new responses of its own."""
    items_per_examinee: int = Field(default=5, ge=1, le=MAX_TURNS)
    """The most pretest items that one examinee gets."""
    seed: int = Field(default_factory=lambda: secrets.randbits(53), ge=0, lt=2**128)
    """Fixes every random choice. Drawn when left out."""
    assignment_seconds: float = Field(default=1800, gt=0, le=1e7)
    """How long an unanswered assignment holds one of its item's N places."""
    max_items_in_field: int | None = Field(default=None, ge=1, le=10**6)
    """Give out only this many items at a time; the rest queue in the order they were added."""
    content_limits: dict[Text, Annotated[int, Field(ge=0, le=500)]] = Field(
        default={}, max_length=1000
    )
    """The most pretest items that one examinee gets from each content area."""
    max_exposure: float | None = Field(default=None, gt=0, le=1)
    """The largest share of examinees, rounded up, that may get any one item."""
    min_response_seconds: Seconds = 0
    """An answer sent with fewer `seconds` is a rapid guess: it is stored and doesn't count."""
    quality_checks: bool = True
    """Flag doubtful pretest items and drifting operational ones."""
    pause_miskeyed: bool = True
    """Pause an item as soon as it is flagged `miskeyed`."""
    closed: bool = False
    """The window has ended: no more items are given out, and answers still out are taken."""

    def changed(self, values: Mapping[str, Any]) -> Self:
        return self.model_validate({**vars(self), **values})

    def require_support(self, model: str, whose: str = "") -> None:
        require_support("estimator", self.estimator, ESTIMATORS, model, whose)
        require_support("selector", self.selector, SELECTORS, model, whose)

    @model_validator(mode="after")
    def _methods_fit_together(self) -> Self:
        if self.model is not None:
            try:
                self.require_support(self.model)
            except Invalid as refusal:
                raise ValueError(refusal.detail) from None
        if self.target_se is not None and self.min_responses > self.target_responses:
            raise ValueError(
                f"min_responses ({self.min_responses}) is above target_responses, "
                "so target_se could never stop an item"
            )
        return self

    @model_validator(mode="after")
    def _criteria_can_be_met(self) -> Self:
        criteria = self.criteria
        if self.asked_responses > self.target_responses:
            raise ValueError(
                f"criteria.min_responses ({self.asked_responses}) is above target_responses, "
                "so no item could pass"
            )
        if (
            criteria
            and (criteria.max_dif_class or criteria.reject_flags)
            and not self.quality_checks
        ):
            raise ValueError("criteria.max_dif_class and reject_flags need quality_checks")
        return self
