"""One pretest item as a calibration holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.inputs import PretestItem
from calibrant.irt.response import Array

# `queued` is an active item that waits for room in the field.
Status = Literal["queued", "active", "paused", "retired", "withdrawn", "approved"]
OPEN = frozenset({"queued", "active", "paused"})


@dataclass(slots=True, eq=False)
class PoolItem:
    id: str
    number: int
    definition: PretestItem
    status: Status
    target: int
    floor: int  # the fewest responses at which precision may retire it
    arrivals_before: int
    # The share clock, and `given`, when its share was last counted from.
    entry_clock: float
    entry_given: int = 0

    responses: int = 0
    omitted: int = 0
    given: int = 0
    reserved: int = 0
    # None once a closed item's responses have left memory.
    sample: Sample | None = field(default_factory=Sample)

    estimate: Estimate | None = None
    fitted_at: int = 0  # the responses at the last attempt to fit
    failure: str | None = None
    findings: tuple[Finding, ...] = ()

    # Kept by the field.
    slot: int | None = None
    description: Sequence[float] | Array | None = None

    @property
    def places_left(self) -> int:
        return self.target - self.responses - self.reserved

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        return self.findings + fit_findings(self.estimate, self.failure)

    @property
    def flags(self) -> list[str]:
        return [finding.flag for finding in self.all_findings]


def fit_findings(estimate: Estimate | None, failure: str | None) -> tuple[Finding, ...]:
    """The flags that come from the fit itself."""
    findings = []
    if estimate is not None and estimate.at_bound:
        evidence = (
            f"The fit stopped at a bound (a = {estimate.a:.2f}, b = {estimate.b:.2f}), "
            "so these values are limits and not estimates."
        )
        findings.append(Finding("at_bound", evidence))
    if failure is not None:
        findings.append(Finding("fit_failed", failure))
    return tuple(findings)
