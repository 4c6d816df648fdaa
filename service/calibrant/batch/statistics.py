"""The statistics of a file's items."""

from functools import cached_property

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.review.reference import Reference, representatives
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.totals import Totals, totals_of


class FileStatistics:
    def __init__(self, cohort: Cohort) -> None:
        self._cohort = cohort

    def of(self, responses: ItemResponses) -> Statistics:
        """Quickest after the quality checks, whose fits `responses` keeps."""
        examinees = np.array(responses.sample.examinees, np.intp)
        return item_statistics(
            responses, self._reference, Context(totals_of(examinees, *self._totals))
        )

    @cached_property
    def _reference(self) -> Reference:
        cohort = self._cohort
        known = np.flatnonzero(cohort.has_evidence)
        numbers = known[representatives(len(known))].tolist()
        abilities, groups = (
            [cohort.abilities[k] for k in numbers],
            list(map(cohort.groups.get, numbers)),
        )
        return Reference.of(
            Sample(numbers, abilities, [0] * len(numbers), groups), cohort.population
        )

    @cached_property
    def _totals(self) -> list[Totals]:
        cohort = self._cohort
        parts = cohort.operational, cohort.pretest
        return [Totals.of(own.examinee, own.item, own.score, cohort.size) for own in parts]
