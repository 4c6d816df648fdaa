"""What a programme accepts."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from calibrant.engine.inputs.fields import MAX_RESPONSES, Input, Theta

# An item with one of these has no estimate fit for a bank, whatever the criteria.
UNFIT_FOR_USE = ("miskeyed", "at_bound", "fit_failed")
# The quantities that have a `min_` or `max_` criterion, but for `max_se` and the like.
_LIMITED = ("a", "b", "c", "p_value", "point_biserial", "infit", "outfit")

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
Share = Annotated[float, Field(ge=0, le=1)]
Size = Annotated[float, Field(ge=0, le=100)]


def _listed(value: object) -> object:
    """On a command line, flags are written as `misfit,dif`."""
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Limit(NamedTuple):
    criterion: str
    quantity: str
    bound: float
    side: int  # 1 where a value above the bound fails, and −1 where one below it does


class Criteria(Input):
    """A value on a limit passes. A criterion that is left out doesn't apply."""

    min_a: Size | None = None
    """On the calibration's `scale`. Where the model fixes a, the slope is fitted freely."""
    max_a: Size | None = None
    min_b: Theta | None = None
    """An item with more than two scores is judged by the mean of its thresholds."""
    max_b: Theta | None = None
    max_c: Share | None = None
    max_se: float | None = Field(default=None, gt=0, le=10)
    """For the standard errors of a and of every threshold."""
    min_p_value: Share | None = None
    """This and the point-biserial are the adjusted ones, which the whole population would show."""
    max_p_value: Share | None = None
    min_point_biserial: Share | None = None
    min_infit: Size | None = None
    max_infit: Size | None = None
    min_outfit: Size | None = None
    max_outfit: Size | None = None
    max_dif_class: Literal["A", "B"] | None = None
    """The worst ETS class allowed in any comparison."""
    reject_flags: Annotated[list[Flag], BeforeValidator(_listed)] = Field(default=[], max_length=50)
    """Flags that fail an item. `miskeyed`, `at_bound` and `fit_failed` always do."""
    min_responses: int | None = Field(default=None, ge=1, le=MAX_RESPONSES, strict=True)
    """The fewest on which an item may pass. Left out: the setting `min_responses`, or a lower N."""
    stop_early: bool = True
    """Retire an item as soon as it clearly can't pass."""

    @property
    def limits(self) -> list[Limit]:
        return [
            Limit(f"{end}_{quantity}", quantity, bound, side)
            for quantity in _LIMITED
            for end, side in (("min", -1), ("max", 1))
            if (bound := getattr(self, f"{end}_{quantity}", None)) is not None
        ]

    @model_validator(mode="after")
    def _some_item_can_pass(self) -> Self:
        for name in _LIMITED:
            low, high = getattr(self, f"min_{name}", None), getattr(self, f"max_{name}", None)
            if low is not None and high is not None and low >= high:
                raise ValueError(f"min_{name} ({low:g}) must be below max_{name} ({high:g})")
        return self
