"""The service's check of the bank as a whole, on a file's operational responses."""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.items import bank_scale
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.quality import contradiction
from calibrant.engine.quality.drift import Drift

_MOST_EXAMINEES = 3_000  # a fault in much of the bank shows long before


def drift_in(cohort: Cohort) -> Drift:
    bank, entries = cohort.bank, cohort.operational
    tested, ends = np.flatnonzero(cohort.lengths), cohort.lengths.cumsum()
    # At random, since a file may be sorted or take its forms in turn.
    chosen = np.random.default_rng(0).permutation(tested)[:_MOST_EXAMINEES]
    block = []
    for k in np.sort(chosen).tolist():
        own = entries.where(slice(ends[k] - cohort.lengths[k], ends[k]))
        ability = ScoredAbility(bank, bank.curves.first_code[own.item] + own.score)
        block.append(Evidence(k, ability, cohort.groups.get(k)))
    return Drift().updated(bank, block, cohort.population)


def bank_warnings(bank: Bank, drift: Drift) -> list[str]:
    unreachable = bank_scale.out_of_reach(bank.items)
    return contradiction.warnings(bank, drift) + bank_scale.wild_items(unreachable)
