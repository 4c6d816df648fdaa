"""What a committee judges an item by: its DIF, and its verdict against the criteria."""

from pydantic import Field

from calibrant.engine.quality.dif_classes import Comparison, DifClass
from calibrant.engine.review.verdict import Verdict as Verdict
from calibrant.schemas.base import Reply


class DifComparison(Comparison):
    """One level of a factor against equally able examinees of the reference level."""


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
