"""Re-estimating and checking an item as its responses come in."""

from contextlib import suppress

from calibrant.engine.estimation import safely
from calibrant.engine.estimation.estimate import Finding, FitError
from calibrant.engine.estimation.stopping import is_precise
from calibrant.engine.facts.pool import Estimated, FitFailed, Flagged
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import set_status
from calibrant.engine.quality.miskey import doubt
from calibrant.engine.state import State

# Fixed, since the checks' false-alarm rates count on it.
CHECK_EVERY = 10


def after_response(state: State, item: PoolItem) -> None:
    """Do whatever falls due at the item's present count of responses."""
    settings = state.settings
    enough = item.responses >= item.target
    due = item.responses - item.fitted_at >= settings.update_every and not state.random_phase
    if enough or due:
        refit(state, item)
        if item.status != "paused" and (enough or is_precise(item, settings)):
            retire(state, item)
            return
    if settings.quality_checks and item.responses % CHECK_EVERY == 0:
        check(state, item, item.findings, final=False)


def retire(state: State, item: PoolItem) -> None:
    set_status(state, item, "retired")
    check(state, item, item.findings, final=True)


def refit(state: State, item: PoolItem) -> None:
    sample = state.sample(item)
    prior = state.prior
    if state.estimator.has_prior:
        prior = prior.for_item(item.definition.b_guess)
    try:
        estimate = safely.fit(state.estimator, sample, item.estimate, state.population, prior)
    except FitError as error:
        state.record(FitFailed(item.id, item.responses, str(error)))
        return
    if state.selector.probes:
        with suppress(*safely.NUMERICAL_ERRORS):
            estimate = estimate._replace(doubt=doubt(sample, state.population, state.settings))
    state.record(Estimated(item.id, estimate))


def check(state: State, item: PoolItem, previous: tuple[Finding, ...], final: bool) -> None:
    """Run the quality checks, and pause an item that newly shows as miskeyed."""
    settings = state.settings
    if not settings.quality_checks:
        return
    findings = safely.inspect(
        state.sample(item), item.omitted, previous, state.population, settings, final
    )
    if findings == item.findings:
        return
    known = "miskeyed" in item.flags
    state.record(Flagged(item.id, findings))
    in_use = item.status in ("active", "queued")
    if settings.pause_miskeyed and in_use and not known and "miskeyed" in item.flags:
        set_status(state, item, "paused")
