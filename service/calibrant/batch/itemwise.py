"""The service's own estimators and quality checks, run on each item's whole sample."""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.batch.outcome import Outcome, Tick
from calibrant.engine.estimation import safely
from calibrant.engine.estimation.estimate import Estimate, Finding, FitError
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.prior import Prior, learn_priors

_HELD_RESPONSES = 200_000  # up to this many, samples stay in memory between passes
_PASSES = 10
_SETTLED = 0.1  # of its own SD: a prior that moves less than this changes no estimate that matters


class Itemwise:
    def __init__(self, cohort: Cohort, tick: Tick) -> None:
        self.cohort, self.tick = cohort, tick
        self._held: dict[int, Sample] = {}

    def findings(self) -> list[tuple[Finding, ...]]:
        items = range(len(self.cohort.items))
        reference = self.cohort.settings.dif_reference.get("group")
        return [
            safely.inspect(self._responses(item), 0, (), final=True, dif_reference=reference)
            for item in items
        ]

    def fit(self, estimator: Estimator, miskeyed: list[bool]) -> list[Outcome]:
        """Where the estimator has a prior, learn it from the sound items and fit again."""
        settings, bank = self.cohort.settings, self.cohort.bank
        families = {model.family for model in self.cohort.models}
        priors = {name: Prior.start(settings, bank, name) for name in families}
        found = [Outcome(0)] * len(self.cohort.items)
        for _ in range(_PASSES):
            found = [self._fit(estimator, k, last.estimate, priors) for k, last in enumerate(found)]
            if not estimator.has_prior:
                break
            pairs = zip(found, miskeyed, strict=True)
            sound = [each.estimate for each, bad in pairs if each.estimate and not bad]
            last, priors = priors, learn_priors(settings, bank, priors, sound)
            if all(_is_settled(last[name], prior) for name, prior in priors.items()):
                break
        return found

    def _fit(
        self, estimator: Estimator, item: int, last: Estimate | None, priors: dict[str, Prior]
    ) -> Outcome:
        responses = self._responses(item)
        if not responses.count:
            return Outcome(0)
        prior = priors[responses.model.family].for_item(self.cohort.definitions[item].b_guess)
        try:
            return Outcome(responses.count, safely.fit(estimator, responses, last, prior))
        except FitError as error:
            return Outcome(responses.count, failure=str(error))

    def _responses(self, item: int) -> ItemResponses:
        self.tick()
        cohort = self.cohort
        sample = self._held.get(item) or cohort.sample(item)
        if len(cohort.pretest.item) <= _HELD_RESPONSES:
            self._held[item] = sample
        return ItemResponses(cohort.models[item], sample, cohort.population)


def _is_settled(last: Prior, prior: Prior) -> bool:
    moved = np.subtract([prior.mean, prior.sd], [last.mean, last.sd]) / last.sd
    share_moved = abs(prior.flat_share - last.flat_share)
    return bool(np.abs(moved).max() < _SETTLED) and share_moved <= _SETTLED * last.flat_share
