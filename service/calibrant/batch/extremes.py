"""Leaving out the examinees and items whose estimates would be infinite, for `joint` and `cml`."""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries, varied


def without_extremes(cohort: Cohort, pretest: Entries) -> tuple[Entries, Entries]:
    """The operational and the pretest responses that remain. The pretest items must be 0/1.

    An examinee goes who earned no points or all of them, and an item that all answered alike.
    Leaving some out can make others extreme.
    """
    operational = cohort.operational
    highest = cohort.bank.curves.max_scores[operational.item]
    possible = np.bincount(operational.examinee, highest, cohort.size)
    earned = np.bincount(operational.examinee, operational.score, cohort.size)
    # Each pass but the last drops an examinee or an item.
    for _ in range(cohort.size + len(cohort.items)):
        further = np.bincount(pretest.examinee, minlength=cohort.size)
        total = earned + np.bincount(pretest.examinee, pretest.score, cohort.size)
        mixed = (total > 0) & (total < possible + further) & (further > 0)
        kept = mixed[pretest.examinee] & varied(pretest, len(cohort.items))[pretest.item]
        if kept.all():
            break
        pretest = pretest.where(kept)
    return operational.where(mixed[operational.examinee]), pretest
