"""An item's verdict. It is worked out when read, so it follows the estimate and the criteria."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.quality.dif_classes import Comparison, worst_class
from calibrant.engine.review.criteria import MEASURES, UNFIT_FOR_USE, Criteria

Verdict = Literal["pass", "fail", "undecided"]


class Reason(NamedTuple):
    criterion: str  # its name in `Criteria`
    evidence: str


class Case(NamedTuple):
    """What is known of one item."""

    responses: int
    estimate: Estimate | None
    findings: Sequence[Finding]
    dif: Sequence[Comparison]
    awaited: int  # the responses that it still lacks for its estimates to stand as they are
    stopped_early: bool = False


class Review(NamedTuple):
    verdict: Verdict = "undecided"
    reasons: Sequence[Reason] = ()
    stopped_early: bool = False
    dif: Sequence[Comparison] = ()

    def reported(self) -> dict[str, Any]:
        """Under the names that replies and files use."""
        return {
            "verdict": self.verdict,
            "reasons": [reason._asdict() for reason in self.reasons],
            "stopped_early": self.stopped_early,
            "dif": [comparison._asdict() for comparison in self.dif],
            "dif_class": worst_class(self.dif),
        }


def review(case: Case, criteria: Criteria | None) -> Review:
    verdict, reasons = ("undecided", []) if criteria is None else _judge(case, criteria)
    return Review(verdict, reasons, case.stopped_early, case.dif)


def _judge(case: Case, criteria: Criteria) -> tuple[Verdict, list[Reason]]:
    if case.awaited and not case.stopped_early:
        evidence = f"It has {case.responses:,} responses, and needs {case.awaited:,} more."
        return "undecided", [Reason("min_responses", evidence)]
    failed = list(_failures(case, criteria))
    return ("fail", failed) if failed else ("pass", [])


def _failures(case: Case, criteria: Criteria) -> Iterator[Reason]:
    for flag, _ in case.findings:
        if flag in UNFIT_FOR_USE or flag in criteria.reject_flags:
            yield Reason("reject_flags", f"It is flagged {flag}.")
    if case.estimate is not None:
        for measure in MEASURES:
            value, (low, high) = getattr(case.estimate, measure), criteria.limits(measure)
            if low is not None and value < low:
                yield Reason(f"min_{measure}", f"{measure} = {value:.2f} is below {low:g}.")
            if high is not None and value > high:
                yield Reason(f"max_{measure}", f"{measure} = {value:.2f} is above {high:g}.")
