"""An item's statistics, under the names that replies and files use."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class _Figures(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class PriorFree(_Figures):
    """The marginal maximum-likelihood estimate, which no other item has a part in."""

    a: float
    b: float
    c: float
    se_a: float | None
    se_b: float
    se_c: float | None
    thresholds: list[float]
    se_thresholds: list[float]


class Times(_Figures):
    """Of the responses that count and came with `seconds`."""

    responses: int
    p10: float
    """The 10th percentile, in seconds."""
    median: float
    p90: float


class OptionStatistics(_Figures):
    option: str
    is_key: bool
    """Whether most who chose it were given the item's highest score."""
    responses: int
    share: float
    """Of the responses that came with an option."""
    point_biserial: float | None
    """Of choosing it, against the item's `criterion`."""
    mean_ability: float
    share_by_ability: list[float | None]
    """In each fifth of the population, weakest first. Null where the fifth has no response."""


class Statistics(_Figures):
    """Of the responses that count. A figure is null where they don't define it."""

    responses: int = 0
    mean_score: float | None = None
    p_value: float | None = None
    """The mean score as a share of the highest, among those who were given the item."""
    point_biserial: float | None = None
    """The correlation of their scores with the `criterion`."""
    criterion: Literal["rest_score", "ability"] | None = None
    """The sum of their other scores if they all took the same items, and otherwise the ability
    that the operational test shows."""
    item_total: float | None = None
    """With `rest_score`: the correlation with the sum that includes this item."""
    adjusted_mean_score: float | None = None
    adjusted_p_value: float | None = None
    """What the whole population would show. Compare items by this, and not by `p_value`."""
    adjusted_point_biserial: float | None = None
    """What the whole population would show, always against ability."""
    infit: float | None = None
    """A mean square, which is 1 where the item's model holds."""
    outfit: float | None = None
    """Like `infit`, but unweighted. Both rest on the `prior_free` curve."""
    prior_free: PriorFree | None = None
    omitted: int | None = None
    """Answers with a null score. `fit` knows them only from the service's long export."""
    omitted_share: float | None = None
    """Of the responses that count and the omissions together."""
    seconds: Times | None = None
    options: list[OptionStatistics] = []
    """In the order of their names. Of more than 30, the most chosen."""
    options_by_ability: list[int] = []
    """How many responses came with an option, in each fifth of the population."""


class DriftStatistics(_Figures):
    """How a bank item's latest responses depart from its parameters."""

    shift: float
    """The change in b. Without a `drift` flag it is one scoring step, short of a large change."""
    se: float
    """Of the shift, with the error of the bank's own parameters."""
    infit: float
    """A mean square, which is 1 where the bank's curve holds."""
