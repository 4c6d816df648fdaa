"""Describing a calibration that was made from files."""

import numpy as np

from calibrant.batch.calibrate import JOINT, Result
from calibrant.batch.outcome import Tick
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.review.summary import Statistics
from calibrant.report.description import (
    DescribedItem,
    Description,
    Examinees,
    Observed,
    ResponseFile,
)


def describe(
    file: ResponseFile, result: Result, estimator: str, tick: Tick = lambda: None
) -> Description:
    cohort = result.cohort
    given = np.bincount(cohort.pretest.item, minlength=len(cohort.items)).tolist()
    reason = "not_fitted" if estimator in JOINT else "no_evidence"
    items = []
    for k, (item, definition) in enumerate(zip(result.items, cohort.definitions, strict=True)):
        tick()
        responses = ItemResponses(item.model, cohort.sample(k), cohort.population)
        unused = given[k] - item.responses
        items.append(
            DescribedItem(
                definition,
                item.model,
                item.responses,
                item.estimate,
                item.findings,
                item.review,
                item.statistics or Statistics(),
                Observed.of(responses, item.estimate),
                {reason: unused} if unused else {},
            )
        )
    responded = np.bincount(cohort.pretest.examinee, minlength=cohort.size) > 0
    examinees = Examinees.of(cohort.lengths[responded & cohort.has_evidence])._replace(
        without_evidence=int(np.count_nonzero(responded & ~cohort.has_evidence))
    )
    return Description(
        file.name,
        cohort.settings,
        estimator,
        cohort.bank,
        result.drift,
        items,
        examinees,
        cohort.population,
        result.warnings,
        result.notes,
        file=file,
    )
