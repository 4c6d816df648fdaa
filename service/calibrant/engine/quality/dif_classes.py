"""One level's DIF against its reference, and the class that ETS's rules give it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

DifClass = Literal["A", "B", "C"]  # negligible, moderate and large

_SIGNIFICANT = 0.05
_CLEARLY_ABOVE = 1.645  # standard errors, which is 5% on one side
# An effect is flagged from this share of the size at which class B begins. A limit at that size
# itself would miss half of the items that are truly there.
_FLAGGED_FROM = 0.6


class Bounds(NamedTuple):
    """The sizes at which classes B and C begin."""

    b: float
    c: float


DELTA_BOUNDS = Bounds(1.0, 1.5)
EFFECT_SIZE_BOUNDS = Bounds(0.17, 0.25)  # for an item with more than two scores


class Comparison(BaseModel):
    """One level of a factor against equally able examinees of the reference level."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    factor: str
    """`group`, or the name of an attribute."""
    level: str
    reference: str
    responses: int
    reference_responses: int
    delta: float
    """On the ETS delta scale, for each further point. Negative where the level does worse."""
    se_delta: float
    smd: float
    """The standardised mean difference: the level's mean score less the reference's, in points."""
    effect_size: float
    """`smd` over the SD of the item's score."""
    se_effect_size: float
    p: float
    """Of the test that the item is fair to this level, with no allowance for other comparisons."""
    ets_class: DifClass
    """By `delta` for a 0/1 item, and otherwise by `effect_size`."""
    flagged: bool
    """Whether it raises the item's `dif` flag, which allows for all the comparisons made."""


def class_by_delta(delta: float, error: float, p: float) -> DifClass:
    size = abs(delta)
    if p > _SIGNIFICANT or size < DELTA_BOUNDS.b:
        return "A"
    is_large = size >= DELTA_BOUNDS.c and size - _CLEARLY_ABOVE * error > DELTA_BOUNDS.b
    return "C" if is_large else "B"


def class_by_effect_size(effect_size: float, p: float) -> DifClass:
    if p > _SIGNIFICANT or abs(effect_size) <= EFFECT_SIZE_BOUNDS.b:
        return "A"
    return "B" if abs(effect_size) <= EFFECT_SIZE_BOUNDS.c else "C"


def worst_class(comparisons: Iterable[Comparison]) -> DifClass | None:
    return max((each.ets_class for each in comparisons), default=None)


def is_worth_a_flag(each: Comparison, is_polytomous: bool) -> bool:
    size, _, bounds = _effect(each, is_polytomous)
    return size >= _FLAGGED_FROM * bounds.b


def errors_beyond(each: Comparison, allowed: str, is_polytomous: bool) -> float:
    """By how many standard errors the effect is past the size at which the next class begins."""
    size, error, bounds = _effect(each, is_polytomous)
    return (size - (bounds.b if allowed == "A" else bounds.c)) / error


def _effect(each: Comparison, is_polytomous: bool) -> tuple[float, float, Bounds]:
    """The size that the class goes by, with its standard error and its bounds."""
    if is_polytomous:
        return abs(each.effect_size), each.se_effect_size, EFFECT_SIZE_BOUNDS
    return abs(each.delta), each.se_delta, DELTA_BOUNDS
