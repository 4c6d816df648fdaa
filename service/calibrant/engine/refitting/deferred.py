"""Putting a refit off, and recording its result."""

from collections.abc import Iterable, Sequence

from calibrant.engine.corrections.sweeping import sweep
from calibrant.engine.estimation.refit import flag, set_dif, set_measures
from calibrant.engine.estimation.stopping import is_precise
from calibrant.engine.facts.pool import Estimated, EstimateDropped, FitFailed, KeyMended
from calibrant.engine.facts.refits import RefitDue, Refitted
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_status
from calibrant.engine.learning.relearning import Relearning
from calibrant.engine.refitting.mark import Cause
from calibrant.engine.refitting.workbench import Result, Workbench
from calibrant.engine.review import early_stopping
from calibrant.engine.state import State


def refit_later(state: State, items: Iterable[PoolItem], cause: Cause) -> None:
    """Mark items for a refit. An engine outside a service refits them at once."""
    if item_ids := [item.id for item in items]:
        state.record(RefitDue(item_ids, cause))
        settle_unless_deferred(state)


def settle_unless_deferred(state: State) -> None:
    if not state.defers_refits:
        settle(state)


def settle(state: State) -> None:
    """Do here all that a service does in other threads and in short steps."""
    relearn(state)
    while sweep(state):
        pass
    refit_now(state)


def relearn(state: State) -> None:
    if state.learned_under is not None:
        relearning = Relearning(state)
        relearning.learn(state.archive)
        relearning.adopt(state)


def refit_now(state: State) -> None:
    while state.unfitted:
        workbench = Workbench(state)
        workbench.supply({key: state.sample(state.items[key])[:] for key in workbench.lacking})
        adopt(state, workbench.fit())


def adopt(state: State, results: Sequence[Result]) -> None:
    """Take over a workbench's results. An item that was marked again since waits for the next."""
    current = [result for result in results if _is_current(state, result)]
    if not current:
        return
    state.record(Refitted([result.copy.id for result in current]))
    unfinished = []
    for copy, _, was_open in current:
        item = state.items[copy.id]
        _take_fit(state, item, copy)
        enough = item.responses >= item.target or is_precise(item, state.settings)
        if enough and item.status.is_wanted:
            set_status(state, item, Status.RETIRED)
        if item.is_miskeyed and not copy.is_miskeyed:
            state.record(KeyMended(item.id))
        set_dif(state, item, copy.dif)
        set_measures(state, item, copy.measures)
        if flag(state, item, copy.findings) and state.settings.pause_miskeyed:
            set_status(state, item, Status.PAUSED)
        if item.responses == copy.responses:
            early_stopping.bring_back_hopeful(state, [item])
            early_stopping.stop_if_hopeless(state, item, may_measure=False)
        # An item that closed, or got more responses, since the copy was made needs another refit: a
        # closed item has no other occasion for one.
        if not item.status.is_open and (was_open or item.responses != copy.responses):
            unfinished.append(item.id)
    if unfinished:
        state.record(RefitDue(unfinished, "added"))


def _is_current(state: State, result: Result) -> bool:
    # The calibration may even be a new one, under the id of one that was deleted.
    item = state.items.get(result.copy.id)
    return item is not None and item.mark is result.mark


def _take_fit(state: State, item: PoolItem, copy: PoolItem) -> None:
    if copy.estimate is None:
        if item.fitted_at:
            state.record(EstimateDropped(item.id))
    elif copy.failure is None and copy.estimate is not item.estimate:
        state.record(Estimated(item.id, copy.estimate, copy.probe_from))
    if copy.failure is not None:
        state.record(FitFailed(item.id, copy.responses, copy.failure))
