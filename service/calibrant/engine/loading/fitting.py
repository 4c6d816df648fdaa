"""Estimating and checking the items that a file gave responses, on a copy, while exams go on."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain

from calibrant.engine.estimation.refit import check, flag, refit, set_dif
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.estimation.stopping import is_precise
from calibrant.engine.facts.loads import LoadFitted
from calibrant.engine.facts.pool import Estimated, FitFailed
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_status
from calibrant.engine.learning.blocks import sound_estimates
from calibrant.engine.learning.prior import MOST_PASSES, is_settled, learn_priors
from calibrant.engine.state import State


class Workbench(State):
    """A copy of the items that await a fit, which another thread can work on."""

    def __init__(self, state: State) -> None:
        super().__init__(state.settings)
        self.bank = state.bank.snapshot()
        self.score = replace(state.score, bank=self.bank)
        self.population, self.priors = state.population, state.priors
        self.level_sizes = deepcopy(state.level_sizes)
        self._unfitted = list(state.loads.unfitted)
        # The checks of an item read the responses of its whole set.
        units = (state.unit_of(state.items[item_id]) for item_id in self._unfitted)
        originals = dict.fromkeys(chain.from_iterable(units))
        self._samples = {item.id: item.sample[:] for item in originals if item.sample is not None}
        self.items = {item.id: _detached(item) for item in originals}
        for item in self.items.values():
            if item.definition.set is not None:
                self.sets.setdefault(item.definition.set, []).append(item)
        self._other_estimates = sound_estimates(state, but=self.items)

    @property
    def lacking(self) -> list[str]:
        """The items whose responses were not in memory."""
        return [item_id for item_id in self.items if item_id not in self._samples]

    def sample(self, item: PoolItem) -> Sample:
        # A fresh copy each time, or the arrays that fits keep in a sample would fill the memory.
        return self._samples[item.id][:]

    def fit(self, recalled: Mapping[str, Sample]) -> list[PoolItem]:
        """As `calibrant fit` does: the checks, then fits until the prior has settled."""
        self._samples |= recalled
        items = [self.items[item_id] for item_id in self._unfitted]
        for item in items:
            item.responses = len(self._samples[item.id])
            check(self, item, item.findings, final=True)
        for _ in range(MOST_PASSES):
            for item in items:
                if item.responses:
                    refit(self, item)
            if not self.estimator.has_prior:
                break
            last, sound = self.priors, sound_estimates(self) + self._other_estimates
            self.priors = learn_priors(self.settings, self.bank, last, sound)
            if is_settled(last, self.priors):
                break
        return items

    def clear(self) -> None:
        """Free the responses an item at a time. All at once, it would pause every thread."""
        for item_id in list(self._samples):
            del self._samples[item_id]


def adopt(state: State, fitted: Sequence[PoolItem]) -> None:
    """Take over the workbench's results. No response may have been corrected since the copy."""
    for copy in fitted:
        item = state.items[copy.id]
        # An exam may have brought a later fit.
        if copy.responses and item.fitted_at <= copy.responses:
            if copy.failure is not None:
                state.record(FitFailed(item.id, copy.responses, copy.failure))
            elif copy.estimate is not None:
                state.record(Estimated(item.id, copy.estimate, copy.probe_from))
        enough = item.responses >= item.target or is_precise(item, state.settings)
        if enough and item.status.is_wanted:
            set_status(state, item, Status.RETIRED)
        if "miskeyed" in item.flags and "miskeyed" not in copy.flags:
            continue  # raised since the copy, and only a decision or a correction lifts it
        set_dif(state, item, copy.dif)
        if flag(state, item, copy.findings) and state.settings.pause_miskeyed:
            set_status(state, item, Status.PAUSED)
    state.record(LoadFitted([copy.id for copy in fitted]))


def _detached(item: PoolItem) -> PoolItem:
    """A closed copy, which no check will pause."""
    status = Status.RETIRED if item.status.is_open else item.status
    return replace(item, status=status, sample=None, slot=None, description=None)
