"""An item's verdict. It is worked out when read, so it follows the estimate and the criteria.

An item with all its responses is judged by its estimates as they stand. One that is short of them
fails only if the rest could hardly change that (stochastic curtailment), and never passes.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.quality import dif_classes
from calibrant.engine.quality.dif_classes import Comparison, worst_class
from calibrant.engine.refitting.mark import REFITTING
from calibrant.engine.review.criteria import UNFIT_FOR_USE, Criteria, Limit

Verdict = Literal["pass", "fail", "undecided"]

# An item fails early if it is past a limit by this many SDs of the change that its remaining
# responses could make. A prior steadies an estimate, so it needs fewer. `python -m
# benchmarks.defaults hopeless` measures what these give.
_CLEAR_WITH_PRIOR, _CLEAR = 2.0, 2.4
# A slope fails, whatever the prior makes of it, if the responses alone put it this many standard
# errors past a limit.
_OVERRULES_PRIOR = 1.645
_CLEAR_DIF = 3.0  # more, since an item has many comparisons
# A stopped item needs only this share of the margin, so that a small refit doesn't bring it back.
_STILL_CLEAR = 0.6
# With fewer responses, standard errors are too rough to fail an item early by.
FEWEST_TO_FAIL = 40
# The flags that can fail an item early. The others may go again with more responses.
_LASTING_FLAGS = ("miskeyed", "flat_slope", "dependent", "often_omitted")
_WORDS = {"p_value": "The adjusted p-value", "point_biserial": "The adjusted point-biserial"}


class Reason(NamedTuple):
    criterion: str  # its name in `Criteria`, or else `status`
    evidence: str


class Measure(NamedTuple):
    value: float
    se: float | None


class Measures(NamedTuple):
    """What an item's responses show without a prior."""

    responses: int
    by_name: dict[str, Measure]  # a, with the slope free, and the statistics that criteria limit
    rival_z: float = 0.0  # of the option, other than the key, that rises most with ability


class Case(NamedTuple):
    """What is known of one item."""

    responses: int
    awaited: int  # how many more it needs for its estimates to stand as they are
    estimate: Estimate | None
    has_prior: bool
    measures: Measures | None
    findings: Sequence[Finding]
    dif: Sequence[Comparison]
    stopped_early: bool = False
    withdrawn: bool = False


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
            "dif": [comparison.model_dump() for comparison in self.dif],
            "dif_class": worst_class(self.dif),
        }


class _Miss(NamedTuple):
    """A criterion that is not met."""

    reason: Reason
    # Its distance past the limit, in units of the critical number of standard errors. None where
    # the criterion can't be judged.
    clarity: float | None


def review(case: Case, criteria: Criteria | None) -> Review:
    verdict, reasons = ("undecided", []) if criteria is None else _judge(case, criteria)
    return Review(verdict, reasons, case.stopped_early, case.dif)


def _judge(case: Case, criteria: Criteria) -> tuple[Verdict, list[Reason]]:
    if REFITTING in case.findings:
        return "undecided", [Reason("status", REFITTING.evidence)]
    misses, least = list(_misses(case, criteria)), -math.inf
    if case.awaited:
        # The estimate will move by this share of its standard error before the last response.
        least = math.sqrt(case.awaited / (case.responses + case.awaited))
        least *= _STILL_CLEAR if case.stopped_early else 1
        least = least if case.responses >= FEWEST_TO_FAIL else math.inf
    if failed := [reason for reason, clarity in misses if clarity is not None and clarity >= least]:
        return "fail", failed
    if case.awaited:
        evidence = f"It has {case.responses:,} responses, and needs {case.awaited:,} more."
        return "undecided", [Reason("min_responses", evidence)]
    unknown = [miss.reason for miss in misses]
    if case.withdrawn:
        unknown.append(Reason("status", "It is withdrawn."))
    return "undecided" if unknown else "pass", unknown


def _misses(case: Case, criteria: Criteria) -> Iterator[_Miss]:
    for flag, *_ in case.findings:
        if flag in UNFIT_FOR_USE or flag in criteria.reject_flags:
            clarity = math.inf if flag in _LASTING_FLAGS else 0.0
            yield _Miss(Reason("reject_flags", f"It is flagged {flag}."), clarity)
    for limit in criteria.limits:
        if miss := _past_limit(case, limit):
            yield miss
    if case.estimate is None:
        yield _Miss(Reason("status", "It has no estimate."), None)
    elif (se := case.estimate.largest_se) > (criteria.max_se or math.inf):
        evidence = f"Its largest standard error is {_beside(se, criteria.max_se or 0, 1)}."
        yield _Miss(Reason("max_se", evidence), 0.0)
    if criteria.max_dif_class is not None:
        yield from _unfair(case, criteria.max_dif_class)


def _past_limit(case: Case, limit: Limit) -> _Miss | None:
    estimate, name, words = case.estimate, limit.quantity, _WORDS.get(limit.quantity)
    measured = case.measures.by_name.get(name) if case.measures else None
    clarity = _clarity(measured, limit, _CLEAR)
    if estimate and (name in ("b", "c") or (name == "a" and estimate.se_a is not None)):
        shown = Measure(getattr(estimate, name), getattr(estimate, f"se_{name}"))
        judged = Measure(shown.value, _error_at(estimate, limit.bound)) if name == "b" else shown
        critical = _CLEAR_WITH_PRIOR if case.has_prior else _CLEAR
        if limit.side * (shown.value - limit.bound) > 0:
            clarity = max(clarity, _clarity(judged, limit, critical))
        elif measured and _clarity(measured, limit, _OVERRULES_PRIOR) >= 1:
            # A prior pulls a poor slope toward the good ones, and must not pass it.
            shown, words = measured, "From the responses alone, a"
    elif measured:
        shown, words = measured, "Fitted freely, a" if name == "a" else words
    else:
        unknown = Reason(limit.criterion, f"The responses don't settle its {name}.")
        return _Miss(unknown, None) if estimate else None
    if limit.side * (shown.value - limit.bound) <= 0:
        return None
    error = f" (standard error {shown.se:.2f})" if shown.se else ""
    evidence = (
        f"{words or f'Its {name}'} is {_beside(shown.value, limit.bound, limit.side)}{error}."
    )
    return _Miss(Reason(limit.criterion, evidence), clarity)


def _clarity(measure: Measure | None, limit: Limit, critical: float) -> float:
    if measure is None or not measure.se:
        return 0.0
    return limit.side * (measure.value - limit.bound) / measure.se / critical


def _error_at(estimate: Estimate, bound: float) -> float:
    """The standard error for testing b against `bound`, by Fieller's method.

    It is that of the logit at `bound`, in units of b. `se_b` would be too wide for a far b, whose
    uncertainty lies nearly all on the far side.
    """
    if not estimate.a:
        return math.inf
    of_a, *with_steps, _ = estimate.covariance[0]
    lever = (estimate.b - bound) / estimate.a
    variance = estimate.se_b**2 + lever * (2 * sum(with_steps) / len(with_steps) + lever * of_a)
    return math.sqrt(max(variance, 0.0))


def _beside(value: float, bound: float, side: int) -> str:
    """Such as `0.398, below 0.4`, with as many decimals as it takes to tell the two apart."""
    decimals = next((k for k in range(2, 6) if side * (round(value, k) - bound) > 0), 6)
    return f"{value:.{decimals}f}, {'above' if side > 0 else 'below'} {bound:g}"


def _unfair(case: Case, allowed: str) -> Iterator[_Miss]:
    if not case.dif:
        evidence = "No two levels of any factor have enough responses to compare."
        yield _Miss(Reason("max_dif_class", evidence), None)
    is_polytomous = case.estimate is not None and len(case.estimate.thresholds) > 1
    for each in case.dif:
        if each.ets_class > allowed:
            evidence = (
                f"Its DIF is of class {each.ets_class} for {each.factor} {each.level!r} against "
                f"{each.reference!r} (ETS delta {each.delta:+.2f})."
            )
            z = dif_classes.errors_beyond(each, allowed, is_polytomous)
            yield _Miss(Reason("max_dif_class", evidence), z / _CLEAR_DIF)
