"""A calibration as the report tells it. The service and `fit` each fill one in.

It holds totals and summaries, and nothing of any one examinee.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, Self

from calibrant.engine.estimation.curve import Respondents, Summary
from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.keys import options_of, suggested_by
from calibrant.engine.items.status import Status
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality.drift import Drift
from calibrant.engine.review.summary import DriftStatistics, OptionStatistics, Statistics
from calibrant.engine.review.verdict import Review
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import ResponseModel
from calibrant.report.decisions import Decision

# A summary of fewer would say little, and too much about each of them.
FEWEST_EXAMINEES = 5
_LONGEST_CODE = 3  # characters, as in the option iii


class Observed(NamedTuple):
    """An item's responses, by range of ability."""

    bins: list[Summary]
    score_shares: Array  # a row for each score, and a column for each bin

    @classmethod
    def of(cls, responses: ItemResponses, estimate: Estimate | None) -> Self | None:
        if responses.count < FEWEST_EXAMINEES:
            return None
        respondents = Respondents(responses, estimate)
        counts = respondents.score_counts()
        counts = counts[:, counts.sum(axis=0) >= FEWEST_EXAMINEES]
        bins = [each for each in respondents.by_ability() if each.responses >= FEWEST_EXAMINEES]
        return cls(bins, counts / counts.sum(axis=0)) if bins else None


@dataclass(frozen=True)
class DescribedItem:
    definition: PretestItem
    model: ResponseModel
    responses: int
    estimate: Estimate | None
    findings: Sequence[Finding]
    review: Review
    statistics: Statistics = field(default_factory=Statistics)
    observed: Observed | None = None
    left_out: Mapping[str, int] = field(default_factory=dict)  # responses, by `terms.LEFT_OUT`
    # The rest is known only to a service.
    status: Status | None = None
    target: int | None = None
    pending: int = 0  # answers that await their score
    awaits_refit: bool = False  # its responses have changed since it was estimated

    @property
    def id(self) -> str:
        return self.definition.id

    @property
    def suggested_key(self) -> list[str]:
        return options_of(suggested_by(self.findings))

    @property
    def options(self) -> list[OptionStatistics]:
        """The options to show. A rare, long one is left out: it may be one examinee's own text."""
        return [
            each
            for each in self.statistics.options
            if each.is_key
            or each.responses >= FEWEST_EXAMINEES
            or len(each.option) <= _LONGEST_CODE
        ]

    @property
    def is_provisional(self) -> bool:
        return self.awaits_refit or (self.status is not None and self.status.is_open)


class BankItem(NamedTuple):
    item: OperationalItem
    responses: int  # that were checked for drift
    drift: DriftStatistics | None  # None with too few of them
    is_drifting: bool


def bank_items(bank: Bank, drift: Drift) -> list[BankItem]:
    counts, figures, flagged = drift.responses(bank), drift.statistics(bank), drift.findings(bank)
    return [BankItem(i, counts[i.id], figures.get(i.id), i.id in flagged) for i in bank.items]


class Examinees(NamedTuple):
    """Of those who answered a new item, how many there are of each kind."""

    with_responses: int = 0  # to operational items
    operational_responses: int = 0  # the sum of their tests' lengths
    with_estimates: int = 0  # of their ability, in place of responses
    without_evidence: int = 0
    voided: int = 0  # in none of the counts above
    from_files: int = 0
    arrivals: tuple[datetime, datetime] | None = None  # the first and the last

    @classmethod
    def of(cls, lengths: Indices) -> Self:
        """From the length of each one's operational test, which is 0 for an ability estimate."""
        return cls(int((lengths > 0).sum()), int(lengths.sum()), int((lengths == 0).sum()))

    @property
    def used(self) -> int:
        return self.with_responses + self.with_estimates


class ResponseFile(NamedTuple):
    """How `fit` read the response file."""

    missing: Sequence[str]  # the codes taken for no response
    wrong: Sequence[str]  # and those scored 0
    notes: Sequence[str]  # what was left out
    is_export: bool


@dataclass(frozen=True)
class Description:
    name: str
    settings: MethodSettings  # a service's are `Settings`
    estimator: str
    population: Population
    warnings: Sequence[str]
    bank: Sequence[BankItem] = ()  # with the approved items
    items: Sequence[DescribedItem] = ()
    examinees: Examinees = field(default_factory=Examinees)
    notes: Sequence[str] = ()  # what the estimator had to assume
    decisions: Sequence[Decision] = ()
    file: ResponseFile | None = None
    made_at: datetime = field(default_factory=lambda: datetime.now(UTC))
