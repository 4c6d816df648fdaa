"""Items with their estimates, as every writer takes them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.keys import suggested_by
from calibrant.engine.quality.drift import Drift
from calibrant.engine.review.summary import DriftStatistics, Statistics
from calibrant.engine.review.verdict import Review
from calibrant.irt.models import MODELS, ResponseModel

Cell = str | float | None
Rows = list[Sequence[Cell]]

EXTRA_PREFIX = "extra."  # put before a bank's own heading that clashes with one of ours
DESIGN = ("set", "groups", "requires")
DESCRIBING = ("label", "content", "enemies", "key", *DESIGN)


class ReportedItem(NamedTuple):
    id: str
    responses: int | None = None
    a: float | None = None
    b: float | None = None
    c: float | None = None
    se_a: float | None = None
    se_b: float | None = None
    se_c: float | None = None
    flags: Sequence[str] = ()
    evidence: str | None = None
    status: str | None = None
    label: str | None = None
    content: str | None = None
    enemies: Sequence[str] = ()
    model: str = "3pl"  # the default fits any a, b and c
    max_score: int = 1
    thresholds: Sequence[float] | None = None
    se_thresholds: Sequence[float] | None = None
    set: str | None = None
    groups: Sequence[str] = ()
    requires: Sequence[str] = ()
    review: Review = Review()
    key: str | Sequence[str] | None = None
    suggested_key: str | Sequence[str] | None = None
    statistics: Statistics | None = None
    drift: DriftStatistics | None = None
    extra: Mapping[str, str] | None = None

    @classmethod
    def estimated(
        cls,
        id: str,
        model: ResponseModel,
        responses: int,
        estimate: Estimate | None,
        findings: Sequence[Finding],
        review: Review,
        statistics: Statistics | None = None,
    ) -> Self:
        fields: Mapping[str, Any] = estimate.reported() if estimate else {}
        item = cls(id, responses, model=model.name, max_score=model.max_score, **fields)
        return item.flagged(findings)._replace(review=review, statistics=statistics)

    @classmethod
    def operational(cls, item: OperationalItem) -> Self:
        return cls(**item.reported())

    @property
    def steps(self) -> Sequence[float]:
        """The thresholds, which for a 0/1 item are just b. Empty without an estimate."""
        return self.thresholds or ([] if self.b is None else [self.b])

    def flagged(self, findings: Sequence[Finding]) -> Self:
        evidence = " ".join(finding.evidence for finding in findings) or None
        flags = [finding.flag for finding in findings]
        return self._replace(flags=flags, evidence=evidence, suggested_key=suggested_by(findings))

    def described(self, item: PretestItem) -> Self:
        return self._replace(**{name: getattr(item, name) for name in DESCRIBING})


def bank_with_drift(bank: Bank, drift: Drift) -> list[ReportedItem]:
    drifting, figures = drift.findings(bank), drift.statistics(bank)
    return [
        ReportedItem.operational(item)
        .flagged([drifting[item.id]] if item.id in drifting else [])
        ._replace(drift=figures.get(item.id))
        for item in bank.items
    ]


class Report(NamedTuple):
    name: str
    scale: float
    items: Sequence[ReportedItem]
    # The ids of all the calibration's items, in the order of its wide export.
    order: Sequence[str] = ()

    @property
    def most_thresholds(self) -> int:
        """How many columns of thresholds a table needs: none where every model is for 0/1 items."""
        return max((i.max_score for i in self.items if MODELS[i.model].polytomous), default=0)


def numbered(stem: str, count: int, first: int = 1) -> list[str]:
    return [f"{stem}{number}" for number in range(first, count + 1)]


def padded(cells: Sequence[Cell] | None, width: int) -> list[Cell]:
    return [*(cells or ()), *[None] * (width - len(cells or ()))]


def per_threshold(item: ReportedItem, cells: Sequence[Cell] | None, width: int) -> list[Cell]:
    """Empty for a 0/1 item, whose difficulty and error go out under b and se_b."""
    return padded(cells if item.max_score > 1 else None, width)
