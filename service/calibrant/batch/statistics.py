"""The statistics of a file's items."""

from functools import cached_property

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.batch.item_responses import FileResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.review.reference import Reference, representatives
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.totals import Totals, totals_of


class FileStatistics:
    def __init__(self, cohort: Cohort) -> None:
        self._cohort = cohort

    def of(self, item: int, responses: FileResponses) -> Statistics:
        """This is quickest after the quality checks, since `responses` keeps their fits."""
        cohort, in_file = self._cohort, self._cohort.responses
        context = Context(
            totals_of(responses.examinees, *self._totals),
            None if in_file.seconds is None else in_file.seconds[cohort.places(item)],
            None if in_file.omitted is None else in_file.omitted[cohort.items[item]],
        )
        return item_statistics(responses, self._reference, context)

    @cached_property
    def _reference(self) -> Reference:
        cohort = self._cohort
        known = np.flatnonzero(cohort.has_evidence)
        numbers = known[representatives(len(known))].tolist()
        abilities, groups = (
            [cohort.ability(k) for k in numbers],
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
