"""What a programme accepts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from calibrant.engine.inputs import MAX_RESPONSES, Input, Theta

# An item with one of these has no estimate fit for a bank, whatever the criteria.
UNFIT_FOR_USE = ("miskeyed", "at_bound", "fit_failed")

Flag = Literal[
    "miskeyed",
    "at_bound",
    "fit_failed",
    "flat_slope",
    "too_easy",
    "too_hard",
    "unused_score",
    "disordered_steps",
    "misfit",
    "dif",
    "dependent",
    "often_omitted",
]
Slope = Annotated[float, Field(gt=0, le=100)]


class Criteria(Input):
    """Limits are inclusive, and on the calibration's `scale`. One left out doesn't apply."""

    min_a: Annotated[float, Field(ge=0, le=100)] | None = None
    max_a: Slope | None = None
    min_b: Theta | None = None
    """An item with more than two scores is judged by the mean of its thresholds."""
    max_b: Theta | None = None
    max_c: float | None = Field(default=None, ge=0, lt=1)
    max_se: float | None = Field(default=None, gt=0, le=10)
    """For the standard errors of a and of every threshold."""
    min_responses: int | None = Field(default=None, ge=1, le=MAX_RESPONSES, strict=True)
    """The fewest on which an item may pass."""
    max_dif_class: Literal["A", "B"] | None = None
    """The worst ETS class allowed in any comparison."""
    reject_flags: list[Flag] = Field(default=[], max_length=50)
    """Flags that fail an item. `miskeyed`, `at_bound` and `fit_failed` always do."""
    stop_early: bool = True
    """Retire an item as soon as it clearly can't pass."""

    def limits(self, measure: str) -> tuple[float | None, float | None]:
        """The lowest and the highest value accepted."""
        return getattr(self, f"min_{measure}", None), getattr(self, f"max_{measure}", None)

    @model_validator(mode="after")
    def _some_item_can_pass(self) -> Self:
        for measure in MEASURES:
            low, high = self.limits(measure)
            if low is not None and high is not None and low >= high:
                raise ValueError(f"min_{measure} ({low:g}) must be below max_{measure} ({high:g})")
        return self


MEASURES = ("a", "b", "c")
