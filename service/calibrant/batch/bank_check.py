"""The service's check of the bank as a whole, on a file's operational responses."""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.items import bank_scale
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.quality import contradiction
from calibrant.engine.quality.drift import Drift
from calibrant.irt.arrays import Indices, Singles

_MOST_EXAMINEES = 3_000  # a fault in much of the bank shows long before


class _Scored(ScoredAbility):
    """A `ScoredAbility` that reuses the log-likelihood which the cohort has worked out."""

    def __init__(self, bank: Bank, codes: Indices, log_likelihood: Singles) -> None:
        self.bank, self.codes, self.log_likelihood = bank, codes, log_likelihood


def drift_in(cohort: Cohort) -> Drift:
    """The drift of the bank's items, from a sample of the file's examinees."""
    bank, entries = cohort.bank, cohort.operational
    tested = np.flatnonzero(cohort.lengths)
    # At random, since a file may be sorted or take its forms in turn.
    chosen = np.random.default_rng(0).permutation(tested)[:_MOST_EXAMINEES]
    chosen.sort()
    is_chosen = np.zeros(cohort.size, bool)
    is_chosen[chosen] = True
    own = entries.where(np.repeat(is_chosen, cohort.lengths))
    vectors = np.split(
        bank.curves.first_code[own.item] + own.score, cohort.lengths[chosen].cumsum()
    )
    block = [
        Evidence(k, _Scored(bank, codes, cohort.log_likelihoods[k]), cohort.groups.get(k))
        for k, codes in zip(chosen.tolist(), vectors[:-1], strict=True)
    ]
    return Drift().updated(bank, block, cohort.population)


def bank_warnings(bank: Bank, drift: Drift) -> list[str]:
    unreachable = bank_scale.out_of_reach(bank.items)
    return contradiction.warnings(bank, drift) + bank_scale.wild_items(unreachable)
