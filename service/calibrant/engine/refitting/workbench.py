"""Estimating and checking the items that await a refit, on a copy, while exams go on."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from calibrant.engine.estimation.refit import check, refit, set_measures
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.facts.pool import EstimateDropped, KeyMended
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.keys import suggested_by
from calibrant.engine.items.status import Status
from calibrant.engine.learning.blocks import sound_estimates
from calibrant.engine.learning.prior import MOST_PASSES, is_settled, learn_priors
from calibrant.engine.quality.reversal import still_reversed
from calibrant.engine.refitting.mark import Mark
from calibrant.engine.review.measures import measure
from calibrant.engine.state import State


class Result(NamedTuple):
    """`copy` has the new estimate and findings. The rest is as it was when copied."""

    copy: PoolItem
    mark: Mark
    was_open: bool


class Workbench(State):
    """A copy of the items that await a refit, which another thread can work on."""

    def __init__(self, state: State) -> None:
        super().__init__(state.settings)
        self.bank = state.bank.snapshot()
        self.score = replace(state.score, bank=self.bank)
        self.population, self.priors = state.population, state.priors
        self.random_phase, self.level_sizes = state.random_phase, deepcopy(state.level_sizes)
        # The checks of an item read the responses of its whole set.
        originals = dict.fromkeys(chain.from_iterable(map(state.unit_of, state.unfitted.values())))
        self._samples: dict[str, Sample] = {}
        self.items = {item.id: _detached(item) for item in originals}
        for item in self.items.values():
            if item.definition.set is not None:
                self.sets.setdefault(item.definition.set, []).append(item)
        self._results = [
            Result(self.items[item.id], item.mark, item.status.is_open)
            for item in state.unfitted.values()
            if item.mark
        ]
        self._other_estimates = sound_estimates(state, but=self.items)

    @property
    def lacking(self) -> list[str]:
        """The items whose responses have not been copied or supplied."""
        return [item_id for item_id in self.items if item_id not in self._samples]

    def sample(self, item: PoolItem) -> Sample:
        # A fresh copy each time, or the arrays that fits keep in a sample would fill the memory.
        return self._samples[item.id][:]

    def copy_samples(self, state: State, item_ids: Iterable[str]) -> None:
        """Copy the samples that are in memory. It may be done a few items at a time."""
        for item in filter(None, map(state.items.get, item_ids)):
            if item.sample is not None:
                self._samples[item.id] = state.sample(item)[:]

    def supply(self, recalled: Mapping[str, Sample]) -> None:
        """Take the samples of the items that are `lacking`, as read from the store."""
        self._samples |= recalled

    def fit(self) -> list[Result]:
        grown = []
        for result in self._results:
            item = result.copy
            item.responses = len(self._samples[item.id])
            if result.mark.causes - {"added", "rules"}:
                self._start_afresh(result)
            elif "added" not in result.mark.causes:
                previous = item.findings if result.was_open else ()
                check(self, item, previous, final=not result.was_open)
            if "added" in result.mark.causes:
                check(self, item, item.findings, final=True)
                grown.append(item)
            elif self.settings.criteria and result.was_open:  # a stop may rest on its measures
                set_measures(self, item, measure(self.responses_to(item)))
        if grown:
            self._fit_until_the_prior_settles(grown)
        return self._results

    def clear(self) -> None:
        """Free the samples one by one, since freeing all at once would pause every thread."""
        for item_id in list(self._samples):
            del self._samples[item_id]

    def _start_afresh(self, result: Result) -> None:
        """Drop the estimate, whose responses have changed, and fit and check anew."""
        item, mark, was_open = result
        is_due = item.responses >= self.settings.update_every and not self.random_phase
        needs_fit = item.fitted_at > 0 or is_due or not was_open
        self.record(EstimateDropped(item.id))
        if item.responses and needs_fit:
            refit(self, item)
        is_corrected = mark.causes & {"removed", "corrected", "restored"}
        if (
            is_corrected
            and item.is_miskeyed
            and not still_reversed(self.responses_to(item))
            # A suggested key doesn't rest on the slope, so only rescoring clears it.
            and not (mark.causes <= {"removed", "added", "rules"} and suggested_by(item.findings))
        ):
            self.record(KeyMended(item.id))
        if not (was_open and item.responses) or mark.causes & {"corrected", "changed"}:
            check(self, item, (), final=True)
        else:
            # Only an interim check. A final one after every void would add false alarms, and could
            # pause an item that an admin has resumed.
            check(self, item, item.findings, final=False, full="restored" in mark.causes)

    def _fit_until_the_prior_settles(self, items: list[PoolItem]) -> None:
        """Fit and relearn the prior in turn, since a file may be all there is to learn from."""
        for _ in range(MOST_PASSES):
            for item in items:
                if item.responses:
                    refit(self, item)
            if not self.estimator.has_prior:
                return
            last, sound = self.priors, sound_estimates(self) + self._other_estimates
            self.priors = learn_priors(self.settings, self.bank, last, sound)
            if is_settled(last, self.priors):
                return


def _detached(item: PoolItem) -> PoolItem:
    """A copy of the item, marked retired so that no check pauses it."""
    status = Status.RETIRED if item.status.is_open else item.status
    return replace(item, status=status, mark=None, sample=None, slot=None, description=None)
