"""The service's own estimators and quality checks, run on each item's whole sample."""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.batch.outcome import Outcome, Tick
from calibrant.engine.estimation import safely
from calibrant.engine.estimation.estimate import Estimate, Finding, FitError
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.prior import Prior

_HELD_RESPONSES = 200_000  # up to this many, samples stay in memory between passes
_PASSES = 10
_SETTLED = 0.1  # of its own SD: a prior that moves less than this changes no estimate that matters


class Itemwise:
    def __init__(self, cohort: Cohort, tick: Tick) -> None:
        self.cohort, self.tick = cohort, tick
        self._held: dict[int, Sample] = {}

    def findings(self) -> list[tuple[Finding, ...]]:
        population, settings = self.cohort.population, self.cohort.settings
        return [
            safely.inspect(self._sample(item), 0, (), population, settings, final=True)
            for item in range(len(self.cohort.items))
        ]

    def fit(self, estimator: Estimator, miskeyed: list[bool]) -> list[Outcome]:
        """Where the estimator has a prior, learn it from the sound items and fit again."""
        settings, bank = self.cohort.settings, self.cohort.bank
        prior = Prior.learn(settings, bank, [], None)
        found = [Outcome(0)] * len(self.cohort.items)
        for _ in range(_PASSES):
            found = [self._fit(estimator, k, last.estimate, prior) for k, last in enumerate(found)]
            if not estimator.has_prior:
                break
            pairs = zip(found, miskeyed, strict=True)
            sound = [each.estimate for each, bad in pairs if each.estimate and not bad]
            last, prior = prior, Prior.learn(settings, bank, sound, prior)
            moved = np.subtract([prior.mean, prior.sd], [last.mean, last.sd]) / last.sd
            if np.abs(moved).max() < _SETTLED:
                break
        return found

    def _fit(self, estimator: Estimator, item: int, last: Estimate | None, prior: Prior) -> Outcome:
        sample = self._sample(item)
        if not sample:
            return Outcome(0)
        try:
            estimate = safely.fit(estimator, sample, last, self.cohort.population, prior)
        except FitError as error:
            return Outcome(len(sample), failure=str(error))
        return Outcome(len(sample), estimate)

    def _sample(self, item: int) -> Sample:
        self.tick()
        sample = self._held.get(item) or self.cohort.sample(item)
        if len(self.cohort.pretest.item) <= _HELD_RESPONSES:
            self._held[item] = sample
        return sample
