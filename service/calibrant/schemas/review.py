"""What a committee judges an item by: its DIF, and its verdict against the criteria."""

from pydantic import Field

from calibrant.engine.quality.dif_classes import DifClass
from calibrant.engine.review.verdict import Verdict as Verdict
from calibrant.schemas.base import Reply


class DifComparison(Reply):
    """One level of a factor against equally able examinees of the reference level."""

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


class Reason(Reply):
    criterion: str
    """Its name in `criteria`."""
    evidence: str
    """In plain words."""


class Reviewed(Reply):
    verdict: Verdict = "undecided"
    """Against the calibration's `criteria`. Without criteria, every item is undecided."""
    reasons: list[Reason] = Field(default_factory=list)
    """Why it fails or is undecided."""
    stopped_early: bool = False
    """Retired before N, since it clearly can't pass."""
    dif: list[DifComparison] = Field(default_factory=list)
    """From the item's last full check."""
    dif_class: DifClass | None = None
    """The worst class in `dif`."""
