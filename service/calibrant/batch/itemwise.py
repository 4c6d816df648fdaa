"""The service's own estimators and quality checks, run on each item's whole sample."""

from functools import partial

from calibrant.batch.cohort import Cohort
from calibrant.batch.item_responses import FileResponses, Posteriors
from calibrant.batch.outcome import Outcome, Tick
from calibrant.batch.statistics import FileStatistics
from calibrant.engine.estimation import safely
from calibrant.engine.estimation.estimate import Estimate, FitError
from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.items.sets import in_units
from calibrant.engine.learning.prior import MOST_PASSES, Prior, is_settled, learn_priors
from calibrant.engine.quality import Inspection
from calibrant.engine.quality.dependence import Residuals, residuals_of
from calibrant.engine.quality.dif_references import References
from calibrant.engine.review.measures import measure
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.verdict import Measures


class Itemwise:
    def __init__(self, cohort: Cohort, tick: Tick) -> None:
        self.cohort, self.tick = cohort, tick
        self._posteriors = Posteriors(cohort, cohort.population)
        self._likeliest: dict[int, Estimate | None] = {}  # starting values, for the large items
        self.statistics: dict[int, Statistics] = {}
        self.measures: dict[int, Measures] = {}  # only where there are criteria

    def inspect(self) -> list[Inspection]:
        """Run every item's quality checks, and fill in `statistics` and `measures`."""
        largest = {
            name: max(sorted(own), key=own.__getitem__) for name, own in self.cohort.levels.items()
        }
        references = References(self.cohort.settings.dif_reference, largest)
        position = {item_id: k for k, item_id in enumerate(self.cohort.items)}
        found, figures = {}, FileStatistics(self.cohort)
        for unit in in_units(self.cohort.definitions):
            own = {item.id: position[item.id] for item in unit}
            residuals: dict[int, Residuals | None] = {}
            for item in own.values():
                mates = partial(self._of_mates, own, item, residuals) if len(own) > 1 else None
                responses = self._responses(item)
                found[item] = safely.inspect(responses, 0, (), True, references, mates)
                self.statistics[item] = figures.of(item, responses)
                if responses.is_large:
                    self._likeliest[item] = safely.likeliest(responses)
                if self.cohort.settings.criteria:
                    self.measures[item] = measure(responses, self.statistics[item])
        return [found[item] for item in position.values()]

    def _of_mates(
        self, unit: dict[str, int], item: int, known: dict[int, Residuals | None]
    ) -> dict[str, Residuals | None]:
        """The residuals of the set's other items. `known` keeps them for the next item."""
        mates = {item_id: mate for item_id, mate in unit.items() if mate != item}
        known |= {k: residuals_of(self._responses(k)) for k in mates.values() if k not in known}
        return {item_id: known[mate] for item_id, mate in mates.items()}

    def fit(self, estimator: Estimator, miskeyed: list[bool]) -> list[Outcome]:
        """Where the estimator has a prior, learn it from the sound items and fit again."""
        settings, bank = self.cohort.settings, self.cohort.bank
        families = {model.family for model in self.cohort.models}
        priors = {name: Prior.start(settings, bank, name) for name in families}
        found = [Outcome(0)] * len(self.cohort.items)
        for _ in range(MOST_PASSES):
            found = [self._fit(estimator, k, last.estimate, priors) for k, last in enumerate(found)]
            if not estimator.has_prior:
                break
            pairs = zip(found, miskeyed, strict=True)
            sound = [each.estimate for each, bad in pairs if each.estimate and not bad]
            last, priors = priors, learn_priors(settings, bank, priors, sound)
            if is_settled(last, priors):
                break
        return found

    def _fit(
        self, estimator: Estimator, item: int, last: Estimate | None, priors: dict[str, Prior]
    ) -> Outcome:
        responses = self._responses(item)
        if not responses.count:
            return Outcome(0)
        prior = priors[responses.model.family].for_item(self.cohort.definitions[item].b_guess)
        responses.settled = self._likeliest.get(item)
        try:
            return Outcome(responses.count, safely.fit(estimator, responses, last, prior))
        except FitError as error:
            return Outcome(responses.count, failure=str(error))

    def _responses(self, item: int) -> FileResponses:
        self.tick()
        return FileResponses(item, self._posteriors)
