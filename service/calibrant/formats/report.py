"""Items with their estimates, as every writer takes them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs import Item, OperationalItem
from calibrant.irt.models import ResponseModel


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

    @classmethod
    def estimated(
        cls,
        id: str,
        model: ResponseModel,
        responses: int,
        estimate: Estimate | None,
        findings: Sequence[Finding],
    ) -> Self:
        item = cls(id, responses).flagged(findings)
        if estimate is None:
            return item
        shared = ("a", "b", "c", "se_a", "se_b", "se_c")
        return item._replace(**{name: getattr(estimate, name) for name in shared})

    @classmethod
    def operational(cls, item: OperationalItem) -> Self:
        return cls(item.id, None, item.a, item.b, item.c, item.se_a, item.se_b).described(item)

    def flagged(self, findings: Sequence[Finding]) -> Self:
        evidence = " ".join(finding.evidence for finding in findings) or None
        return self._replace(flags=[finding.flag for finding in findings], evidence=evidence)

    def described(self, item: Item) -> Self:
        return self._replace(label=item.label, content=item.content, enemies=item.enemies)


class Report(NamedTuple):
    name: str
    scale: float
    items: Sequence[ReportedItem]
