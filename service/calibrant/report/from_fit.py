"""Describing a calibration that was made from files."""

from collections.abc import Sequence

import numpy as np

from calibrant.batch.calibrate import JOINT, Result
from calibrant.batch.item_responses import FileResponses, Posteriors
from calibrant.batch.outcome import Tick
from calibrant.engine.review.summary import Statistics
from calibrant.report.description import (
    DescribedItem,
    Description,
    Examinees,
    Observed,
    ResponseFile,
    bank_items,
)


def describe(
    name: str,
    missing: Sequence[str],
    wrong: Sequence[str],
    result: Result,
    estimator: str,
    tick: Tick,
) -> Description:
    """`name` is the response file's, and `missing` and `wrong` the codes it was read with."""
    cohort = result.cohort
    given = np.bincount(cohort.pretest.item, minlength=len(cohort.items)).tolist()
    reason = "not_fitted" if estimator in JOINT else "no_evidence"
    items, posteriors = [], Posteriors(cohort, cohort.population)
    for k, (item, definition) in enumerate(zip(result.items, cohort.definitions, strict=True)):
        tick()
        responses = FileResponses(k, posteriors)
        statistics = item.statistics or Statistics()
        left_out = {reason: given[k] - item.responses, "omitted": statistics.omitted}
        items.append(
            DescribedItem(
                definition,
                item.model,
                item.responses,
                item.estimate,
                item.findings,
                item.review,
                statistics,
                Observed.of(responses, item.estimate),
                {why: count for why, count in left_out.items() if count},
            )
        )
    responded = np.bincount(cohort.pretest.examinee, minlength=cohort.size) > 0
    examinees = Examinees.of(cohort.lengths[responded & cohort.has_evidence])._replace(
        without_evidence=int(np.count_nonzero(responded & ~cohort.has_evidence))
    )
    return Description(
        name,
        cohort.settings,
        estimator,
        cohort.population,
        result.warnings,
        bank_items(cohort.bank, result.drift),
        items,
        examinees,
        result.notes,
        file=ResponseFile(missing, wrong, cohort.responses.notes, cohort.responses.is_export),
    )
