"""Calibrating every pretest item of a file, by any estimator."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from calibrant.batch.bank_check import bank_warnings, drift_in
from calibrant.batch.cohort import Cohort
from calibrant.batch.itemwise import Itemwise
from calibrant.batch.outcome import Fitted, Tick, failing
from calibrant.batch.responses import Responses
from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.inputs.fields import GROUP
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank_models import with_common_slope
from calibrant.engine.items.bank_scale import refuse_off_scale
from calibrant.engine.items.item import fit_findings
from calibrant.engine.items.sets import in_units
from calibrant.engine.methods import MethodSettings, require_support
from calibrant.engine.quality.drift import Drift
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.verdict import Case, Review, review
from calibrant.errors import Invalid
from calibrant.irt.models import MODELS, ResponseModel
from calibrant.wording import some

MAX_JOINT_ITEMS = 2_000  # their information matrix is inverted whole


class Joint(NamedTuple):
    """An estimator that fits all items together."""

    module: str  # holds its `fit`. It is imported on demand, since SciPy is slow to import.
    models: Collection[str]
    needs_se: bool
    needs_responses: bool


JOINT = {
    "mem": Joint("calibrant.batch.mem", MODELS.keys(), needs_se=True, needs_responses=False),
    "joint": Joint("calibrant.batch.joint", ("1pl", "2pl"), needs_se=False, needs_responses=True),
    "cml": Joint("calibrant.batch.cml", ("1pl",), needs_se=False, needs_responses=True),
}
_ALL: dict[str, type[Estimator] | Joint] = {**ESTIMATORS, **JOINT}


class Calibrated(NamedTuple):
    id: str
    model: ResponseModel
    responses: int
    estimate: Estimate | None
    findings: tuple[Finding, ...]
    review: Review = Review()
    statistics: Statistics | None = None


class Result(NamedTuple):
    items: list[Calibrated]
    # How many examinees answered pretest items but could not be placed on the bank's scale.
    left_out: int
    warnings: list[str]  # about the bank
    cohort: Cohort
    drift: Drift
    notes: tuple[str, ...] = ()  # what the estimator had to assume


def check_methods(estimator: str, settings: MethodSettings) -> None:
    if estimator not in _ALL:
        raise Invalid(
            "unknown_estimator", f"The estimator must be {', '.join(_ALL)}; not {estimator!r:.64}."
        )
    if settings.model is not None:
        require_support("estimator", estimator, _ALL, settings.model, "")


def calibrate(
    bank: Sequence[OperationalItem],
    responses: Responses,
    settings: MethodSettings,
    estimator: str,
    tick: Tick = lambda: None,
    described: Sequence[PretestItem] = (),
) -> Result:
    """Estimate and check every item that is not in the bank. `tick` reports progress."""
    check_methods(estimator, settings)
    refuse_off_scale(bank)
    bank = with_common_slope(bank)
    settings = settings.following(bank)
    cohort = Cohort(responses, bank, settings, described)
    _check_data(cohort, estimator)
    itemwise = Itemwise(cohort, tick)
    inspections = itemwise.inspect()
    miskeyed = [any(finding.flag == "miskeyed" for finding in own.findings) for own in inspections]
    left_out = 0
    notes: tuple[str, ...] = ()
    if estimator in JOINT:
        outcomes, notes = _fit_jointly(cohort, JOINT[estimator], miskeyed, tick)
        if any(len(unit) > 1 for unit in in_units(cohort.definitions)):
            notes += (
                f"{estimator} takes the items of a set as independent, which inflates their "
                "slopes. bayes and mml fit each item alone, and don't.",
            )
    else:
        if estimator == "jml-itpar":
            cohort.estimate_thetas()
        outcomes = itemwise.fit(ESTIMATORS[estimator](), miskeyed)
        answered = np.bincount(cohort.pretest.examinee, minlength=cohort.size)
        left_out = int(np.count_nonzero(answered[~cohort.has_evidence]))
    items, has_prior = [], estimator in ESTIMATORS and ESTIMATORS[estimator].has_prior
    rows = zip(cohort.items, cohort.models, outcomes, inspections, strict=True)
    for k, (item, model, (count, estimate, failure), own) in enumerate(rows):
        failure = failure if count else "No response counts, so there is no estimate."
        findings = own.findings + fit_findings(estimate, failure)
        awaited, measures = max(settings.fewest_to_pass() - count, 0), itemwise.measures.get(k)
        case = Case(count, awaited, estimate, has_prior, measures, findings, own.dif or ())
        judged = review(case, settings.criteria)
        items.append(
            Calibrated(item, model, count, estimate, findings, judged, itemwise.statistics[k])
        )
    drift = drift_in(cohort)
    return Result(items, left_out, bank_warnings(cohort.bank, drift), cohort, drift, notes)


def _check_data(cohort: Cohort, estimator: str) -> None:
    for item, model in zip(cohort.items, cohort.models, strict=True):
        require_support("estimator", estimator, _ALL, model.name, f" of item {item!r}")
    if estimator in JOINT and len(cohort.items) > MAX_JOINT_ITEMS:
        raise Invalid(
            "too_many_items",
            f"{estimator} fits at most {MAX_JOINT_ITEMS:,} pretest items, and there are "
            f"{len(cohort.items):,}; use bayes or mml.",
        )
    if estimator in JOINT and JOINT[estimator].needs_responses and cohort.reported:
        raise Invalid(
            "needs_responses", f"{estimator} needs operational responses, not ability estimates."
        )
    for factor, reference in cohort.settings.dif_reference.items():
        if reference not in cohort.levels.get(factor, ()):
            if levels := sorted(cohort.levels.get(factor, ())):
                hint = f"Its levels are {some(levels)}."
            else:
                hint = f"Name its column with --column {'' if factor == GROUP else 'attributes.'}"
                hint += f"{factor}=HEADING."
            cause = f"No examinee is in {reference!r}, the dif_reference {factor}. {hint}"
            raise Invalid("unknown_group", cause)
    lacking = any(estimate.se is None for estimate in cohort.reported.values())
    if lacking and _ALL[estimator].needs_se and cohort.settings.ability_se is None:
        raise Invalid(
            "needs_se",
            f"{estimator} needs a standard error for every ability estimate: "
            "fill the column ability_se, or set ability_se.",
        )


def _fit_jointly(cohort: Cohort, method: Joint, miskeyed: list[bool], tick: Tick) -> Fitted:
    # Only a model with a free slope and no guessing can fit a reversed item. Under any other, a
    # miskeyed item would distort the abilities, and with them every item.
    barred = np.array(miskeyed) & [model != model.plain for model in cohort.models]
    entries = cohort.pretest.where(~barred[cohort.pretest.item])
    outcomes, notes = import_module(method.module).fit(cohort, entries, tick)
    reason = "Left out of the joint fit, since its key looks wrong."
    return Fitted(failing(outcomes, barred, reason), notes)
