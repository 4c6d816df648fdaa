"""Re-estimating and checking an item as its responses come in."""

from contextlib import suppress
from functools import partial

from calibrant.engine.estimation import safely
from calibrant.engine.estimation.estimate import Finding, FitError
from calibrant.engine.estimation.stopping import is_precise
from calibrant.engine.facts.pool import Estimated, FitFailed, Flagged
from calibrant.engine.facts.review import DifCompared, Measured
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_status
from calibrant.engine.quality import CHECK_EVERY
from calibrant.engine.quality.dependence import Residuals, residuals_of
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.quality.dif_references import References
from calibrant.engine.quality.reversal import OUTWEIGHED
from calibrant.engine.review import early_stopping
from calibrant.engine.review.measures import measure
from calibrant.engine.review.verdict import Measures
from calibrant.engine.state import State


def after_response(state: State, item: PoolItem) -> None:
    """Do whatever falls due at the item's present count of responses."""
    settings = state.settings
    enough = item.responses >= item.target
    due = item.responses - item.fitted_at >= settings.update_every and not state.random_phase
    if enough or due:
        refit(state, item)
        if item.status is not Status.PAUSED and (enough or is_precise(item, settings)):
            retire(state, item)
            return
    if settings.quality_checks and item.responses % CHECK_EVERY == 0:
        check(state, item, item.findings, final=False)
    if due and early_stopping.stop_if_hopeless(state, item):
        check(state, item, item.findings, final=True)
        early_stopping.bring_back_hopeful(state, [item])  # the last check may have cleared a flag


def retire(state: State, item: PoolItem) -> None:
    set_status(state, item, Status.RETIRED)
    check(state, item, item.findings, final=True)


def refit(state: State, item: PoolItem) -> None:
    if item.mark:
        return
    responses, probe_from = state.responses_to(item), None
    try:
        estimate = safely.fit(state.estimator, responses, item.estimate, state.prior_of(item))
    except FitError as error:
        state.record(FitFailed(item.id, item.responses, str(error)))
        return
    with suppress(*safely.NUMERICAL_ERRORS):
        probe_from = state.selector.probe(responses)
    state.record(Estimated(item.id, estimate, probe_from))


def check(
    state: State, item: PoolItem, previous: tuple[Finding, ...], final: bool, full: bool = False
) -> None:
    """Run the quality checks, and pause an item that newly shows as miskeyed.

    With `full`, every check runs whether or not it is due.
    """
    settings = state.settings
    if item.mark or not (settings.quality_checks or (final and settings.criteria)):
        return
    responses = state.responses_to(item)
    if final:
        set_measures(state, item, measure(responses))
    if not settings.quality_checks:
        return
    # Only an admin's decision or a correction lifts `miskeyed`, since later responses can't mend
    # the earlier ones.
    previous = previous or tuple(each for each in item.findings if each.flag == "miskeyed")
    references = References(settings.dif_reference, state.level_sizes.largest)
    mates = partial(_residuals_of_mates, state, item) if item.definition.set else None
    findings, comparisons = safely.inspect(
        responses, item.omitted, previous, final, references, mates, full
    )
    if comparisons is not None:
        set_dif(state, item, comparisons)
    if item.needs_decision and all(each.flag != "miskeyed" for each in findings):
        findings = (OUTWEIGHED, *findings)
    if not flag(state, item, findings):
        return
    if state.estimator.has_prior and settings.flat_prior and item.fitted_at != item.responses:
        refit(state, item)  # the last fit may still show a rising curve
    if settings.pause_miskeyed:
        set_status(state, item, Status.PAUSED)


def flag(state: State, item: PoolItem, findings: tuple[Finding, ...]) -> bool:
    """Set the item's findings. Returns whether an item in the field newly shows as miskeyed."""
    if findings == item.findings:
        return False
    known = item.is_miskeyed
    state.record(Flagged(item.id, findings, tuple(each.flag for each in item.findings)))
    return not known and item.is_miskeyed and item.status.is_wanted


def set_dif(state: State, item: PoolItem, comparisons: tuple[Comparison, ...]) -> None:
    if comparisons != item.dif:
        state.record(DifCompared(item.id, comparisons))


def set_measures(state: State, item: PoolItem, measures: Measures | None) -> None:
    if measures is not None and measures != item.measures:
        state.record(Measured(item.id, measures))


def _residuals_of_mates(state: State, item: PoolItem) -> dict[str, Residuals | None]:
    mates = (mate for mate in state.unit_of(item) if mate is not item)
    return {mate.id: residuals_of(state.responses_to(mate)) for mate in mates}
