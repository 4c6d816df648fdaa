"""One pretest item as a calibration holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.keys import key_of
from calibrant.engine.items.status import Action, Status
from calibrant.engine.quality import approval
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.refitting.mark import REFITTING, Mark
from calibrant.engine.review.verdict import Measures
from calibrant.irt.arrays import Array
from calibrant.irt.models import ResponseModel

# Whether the criteria may retire an item before N, have done so, or were overruled by a reopening.
EarlyStop = Literal["allowed", "stopped", "waived"]


@dataclass(slots=True, eq=False)
class PoolItem:
    id: str
    number: int
    definition: PretestItem
    model: ResponseModel
    status: Status
    target: int
    min_responses: int  # the fewest at which precision may retire it
    audience: int  # a number in `State.audiences`
    arrivals_before: int  # the audience's arrivals before the item was added
    # The audience's `even_share` and the item's `given`, when the count of its share began.
    share_at_entry: float
    given_at_entry: int = 0

    responses: int = 0
    omitted: int = 0
    given: int = 0
    reserved: int = 0
    unscored: int = 0  # answers that hold a place until their score comes
    # None while the responses are not in memory: the item is closed, or a restart has yet to read
    # them.
    sample: Sample | None = field(default_factory=Sample)
    # Whether `sample` still has voided responses, for `State.sample` to remove.
    holds_voided: bool = False

    estimate: Estimate | None = None
    probe_from: float | None = None  # what the selector's `probe` said at the last fit
    fitted_at: int = 0  # the responses at the last attempt to fit
    failure: str | None = None
    findings: tuple[Finding, ...] = ()
    dif: tuple[Comparison, ...] = ()
    mark: Mark | None = None  # while it awaits a refit, nothing else fits or checks it
    measures: Measures | None = None  # from its last final check
    early_stop: EarlyStop = "allowed"
    # Its a, thresholds and c as they went into the bank.
    approved_values: tuple[float, ...] | None = None
    key_is_right: bool = False  # an admin's answer to the `miskeyed` flag that now stands
    corrected_key: tuple[str, ...] = ()  # what a correction has put in place of its key

    # Kept by the active pool.
    slot: int | None = None
    description: Sequence[float] | Array | None = None

    @property
    def described(self) -> PretestItem:
        """Its definition, with the key that its options are scored by."""
        key = key_of(self.corrected_key)
        return self.definition.model_copy(update={"key": key}) if key else self.definition

    @property
    def places_left(self) -> int:
        return self.target - self.responses - self.reserved - self.unscored

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The findings of the checks and of the fit, and any outdated estimate or approval."""
        found = self.findings + fit_findings(self.estimate, self.failure)
        outdated = REFITTING if self.mark else self._moved()
        return (*found, outdated) if outdated else found

    def _moved(self) -> Finding | None:
        return approval.check(self.approved_values, self.estimate) if self.approved_values else None

    @property
    def flags(self) -> list[str]:
        return [finding.flag for finding in self.all_findings]

    @property
    def actions(self) -> list[Action]:
        """Approving again carries an estimate that has moved over to the bank."""
        again: list[Action] = ["approve"] if self.estimate and self._moved() else []
        return again + self.status.actions

    @property
    def is_miskeyed(self) -> bool:
        """Whether it is flagged so, whatever an admin has said of the flag."""
        return any(each.flag == "miskeyed" for each in self.findings)

    @property
    def needs_decision(self) -> bool:
        """Whether it is flagged miskeyed, and no admin has said that its key is right."""
        return self.is_miskeyed and not self.key_is_right


def awaits_review(status: Status | None, findings: Sequence[Finding]) -> bool:
    """Whether an item has a flag that no admin has weighed. A bank item has no status."""
    if findings and status is not None and status.is_settled:
        return any(finding.flag == approval.FLAG for finding in findings)
    return bool(findings)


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
