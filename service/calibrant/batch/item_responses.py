"""An item's responses in a file, whose examinees' posteriors come from the cohort's tables."""

from functools import cached_property

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import from_logs
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Indices, Singles
from calibrant.irt.compression import Compressed, compress
from calibrant.irt.grid import GRID
from calibrant.irt.marginal import Marginal

_MANY = 2_000  # responses. With fewer, an item is quick to fit anyway.
# With fewer, a fitted curve may head toward 0. Only the far tails of the exact posteriors can then
# place it, and compression loses those.
_FEWEST_OF_A_SCORE = 50
_BLOCK = 1_000  # examinees, whose posteriors fit in the processor's cache


class Posteriors:
    """The posteriors of ability of all the cohort's examinees, under one population."""

    def __init__(self, cohort: Cohort, population: Population) -> None:
        self.cohort, self.population = cohort, population

    def exact(self, examinees: Indices) -> Singles:
        numbers, groups = examinees.tolist(), self.cohort.groups_of(examinees)
        likelihoods = from_logs(self.cohort.rebuilt_log_likelihoods.take(examinees, axis=0))
        return self.population.posteriors(likelihoods, numbers, groups)

    def compressed(self, examinees: Indices) -> Compressed:
        """The examinees are in order, and all have evidence of their ability."""
        weights, shapes = self._all_compressed
        if len(examinees) < len(weights):
            weights = weights.take(self._rows.take(examinees), axis=0)
        return Compressed(weights, shapes)

    @cached_property
    def _rows(self) -> Indices:
        return np.asarray(self.cohort.has_evidence.cumsum() - 1)

    @cached_property
    def _all_compressed(self) -> Compressed:
        known = np.flatnonzero(self.cohort.has_evidence)
        return compress(lambda: map(self.exact, np.array_split(known, 1 + len(known) // _BLOCK)))

    @cached_property
    def ignoring_groups(self) -> "Posteriors":
        return Posteriors(self.cohort, self.population.without_groups())


class FileResponses(ItemResponses):
    def __init__(self, item: int, posteriors: Posteriors) -> None:
        cohort, own = posteriors.cohort, posteriors.cohort.usable(item)
        super().__init__(cohort.models[item], cohort.sample(item), posteriors.population)
        self._item, self._posteriors = item, posteriors
        self.examinees, self.scores = own.examinee.astype(np.intp), own.score.astype(np.intp)

    @property
    def is_large(self) -> bool:
        """Whether the item is fitted to compressed posteriors, which is quicker."""
        return self.count >= _MANY and int(self.counts.min()) >= _FEWEST_OF_A_SCORE

    @cached_property
    def marginal(self) -> Marginal:
        points = GRID - self.origin
        if not self.is_large:
            return Marginal(self._posteriors.exact(self.examinees), self.scores, points)
        weights, shapes = self._posteriors.compressed(self.examinees)
        return Marginal(weights, self.scores, points, shapes)

    @cached_property
    def ignoring_groups(self) -> ItemResponses:
        return FileResponses(self._item, self._posteriors.ignoring_groups)
