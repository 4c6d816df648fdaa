"""What new items are like: a prior that starts from the bank and follows the pretest pool.

log a, b and logit c are independent, each normal with a small share of a wider normal, which lets
an item unlike all others be what its own responses say.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit, ndtri

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.items.bank import Bank
from calibrant.engine.methods import MethodSettings
from calibrant.irt.response import Array

Triple = tuple[float, float, float]  # of log a, b and logit c

# How many items each source counts for.
_LIKE_WEIGHT = 100  # the bank at most, where the new items are like it
_UNLIKE_WEIGHT = 4  # the bank, where they are not
_WEAK_WEIGHT = 2  # the weak prior, beside the bank

_FURTHEST = 2.5  # no item pulls harder than one this many SDs away
_LEAST_SD = (0.15, 0.5, 0.25)


@dataclass(frozen=True)
class Prior:
    mean: Triple
    sd: Triple
    # Where learning starts, kept so that the bank is read once per revision.
    bank_mean: Triple
    bank_sd: Triple
    bank_version: int
    # The value of a parameter that the model holds fixed.
    fixed_a: float | None
    fixed_c: float | None

    @classmethod
    def learn(
        cls,
        settings: MethodSettings,
        bank: Bank,
        estimates: Sequence[Estimate],
        last: "Prior | None",
    ) -> "Prior":
        """One EM step from `last`, the prior under which the estimates were made."""
        if last is not None and last.bank_version == bank.version:
            bank_mean, bank_sd = last.bank_mean, last.bank_sd
        else:
            bank_mean, bank_sd = _summarise(settings, bank)
        around = (last.mean, last.sd) if last else (bank_mean, bank_sd)
        pools = [
            _Pool.winsorised(*sample, centre, spread)
            for sample, centre, spread in zip(_transformed(estimates), *around, strict=True)
        ]
        parts = list(zip(pools, bank_mean, bank_sd, strict=True))
        unlike = expit(sum(pool.evidence_against(*start) for pool, *start in parts))
        like_weight = min(_UNLIKE_WEIGHT + len(bank.row_of), _LIKE_WEIGHT)
        mean, sd = _triples(
            [
                unlike * pool.joined(centre, spread, _UNLIKE_WEIGHT)
                + (1 - unlike) * pool.joined(centre, spread, like_weight)
                for pool, centre, spread in parts
            ]
        )
        fixed_a = 1.0 if settings.model == "1pl" else None
        fixed_c = settings.fixed_c if settings.model == "3pl" else 0.0
        return cls(mean, sd, bank_mean, bank_sd, bank.version, fixed_a, fixed_c)

    def for_item(self, b_guess: float | None) -> Self:
        if b_guess is None:
            return self
        return replace(self, mean=(self.mean[0], b_guess, self.mean[2]))

    def estimate(self) -> Estimate:
        """What the prior alone says of an item."""
        (log_a, b, logit_c), (sd_log_a, sd_b, sd_logit_c) = self.mean, self.sd
        a, c = math.exp(log_a + sd_log_a**2 / 2), float(expit(logit_c))
        return Estimate(
            responses=0,
            a=a if self.fixed_a is None else self.fixed_a,
            b=b,
            c=c if self.fixed_c is None else self.fixed_c,
            se_a=a * math.sqrt(math.expm1(sd_log_a**2)) if self.fixed_a is None else None,
            se_b=sd_b,
            se_c=c * (1 - c) * sd_logit_c if self.fixed_c is None else None,
        )


class _Pool(NamedTuple):
    """One parameter over many items, as sums."""

    items: int
    total: float
    squares: float  # with each item's own variance
    # What the items are worth for learning a mean and a variance, as items known exactly.
    worth: tuple[float, float]

    @classmethod
    def winsorised(cls, values: Array, variances: Array, centre: float, spread: float) -> Self:
        values = np.clip(values, centre - _FURTHEST * spread, centre + _FURTHEST * spread)
        variances = np.minimum(variances, spread**2)
        known = 1 - variances / spread**2
        squares = values @ values + variances.sum()
        return cls(values.size, values.sum(), squares, (known.sum(), (known**2).sum()))

    def evidence_against(self, mean: float, sd: float) -> float:
        """The log Bayes factor, from score tests, that the items have another mean and SD."""
        scores = (
            (self.total - self.items * mean) / sd,
            (self._squares_about(mean) / sd**2 - self.items) / math.sqrt(2),
        )
        return sum(
            0.5 * (score**2 / (_UNLIKE_WEIGHT + worth) - math.log1p(worth / _UNLIKE_WEIGHT))
            for score, worth in zip(scores, self.worth, strict=True)
        )

    def joined(self, mean: float, sd: float, weight: float) -> Array:
        """The mean and SD of these items with `weight` more from a normal distribution."""
        count = weight + self.items
        centre = (weight * mean + self.total) / count
        squares = self._squares_about(centre) + weight * (sd**2 + (mean - centre) ** 2)
        return np.array([centre, math.sqrt(squares / count)])

    def _squares_about(self, centre: float) -> float:
        return self.squares - 2 * centre * self.total + self.items * centre**2


def _summarise(settings: MethodSettings, bank: Bank) -> tuple[Triple, Triple]:
    """The bank's centre and spread, which a few wild items don't move."""
    population = settings.population
    weak = [(-math.log(settings.scale), 0.5), (population.mean, 1.5), (-1.4, 0.5)]
    a, b, c = bank.parameters[list(bank.row_of.values())].T
    samples = [np.log(a[a > 0]), np.clip(b[a > 0], -10, 10), logit(c[c > 0])]
    summaries = []
    for values, start in zip(samples, weak, strict=True):
        summary = np.array(start)
        if values.size:
            summary[0] = np.median(values)
            # A bank with one slope for all, or one c, says nothing of how they vary.
            if spread := float(np.median(np.abs(values - summary[0])) / ndtri(0.75)):
                pool = _Pool.winsorised(values, np.zeros(values.size), summary[0], spread)
                summary = pool.joined(*start, _WEAK_WEIGHT)
        summaries.append(summary)
    return _triples(summaries)


def _transformed(estimates: Sequence[Estimate]) -> list[tuple[Array, Array]]:
    """The estimates' means and variances in log a, b and logit c, where they are free."""
    rows = [(e.a, e.se_a or 0.0, e.b, e.se_b, e.c, e.se_c or 0.0) for e in estimates if e.a > 0]
    a, se_a, b, se_b, c, se_c = np.array(rows).reshape(-1, 6).T
    a, se_a = a[se_a > 0], se_a[se_a > 0]
    guessed = (se_c > 0) & (c > 0) & (c < 1)
    c, se_c = c[guessed], se_c[guessed]
    var_log_a = np.log1p(np.minimum(se_a / a, 2.0) ** 2)
    var_logit_c = np.log1p(np.minimum(se_c / (c * (1 - c)), 2.0) ** 2)
    return [
        (np.log(a) - var_log_a / 2, var_log_a),
        (b, np.minimum(se_b, 10.0) ** 2),
        (logit(c) - (0.5 - c) * var_logit_c, var_logit_c),
    ]


def _triples(summaries: Sequence[Array]) -> tuple[Triple, Triple]:
    (log_a, b, logit_c), spreads = np.transpose(summaries).tolist()
    sd_log_a, sd_b, sd_logit_c = map(max, spreads, _LEAST_SD)
    return (log_a, b, logit_c), (sd_log_a, sd_b, sd_logit_c)
