"""What new items are like: a prior that starts from the bank and follows the pretest pool.

log a, b and logit c are independent, each normal with a small share of a wider normal, which lets
an item unlike all others be what its own responses say.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, logit
from scipy.stats import median_abs_deviation

from calibrant.engine.bank import Bank
from calibrant.engine.estimate import Estimate
from calibrant.engine.methods import MethodSettings
from calibrant.irt.response import Array

Triple = tuple[float, float, float]  # of log a, b and logit c

_BANK_WEIGHT = 8  # the bank counts as this many pretest items, whatever its size
_WEAK_WEIGHT = 2  # and the weak prior as this many items of the bank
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
        mean, sd = _triples(
            [
                _pool(*sample, *start, _BANK_WEIGHT)
                for sample, *start in zip(
                    _transformed(estimates), *around, bank_mean, bank_sd, strict=True
                )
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


def _summarise(settings: MethodSettings, bank: Bank) -> tuple[Triple, Triple]:
    """The bank's centre and spread, which a few wild items don't move."""
    population = settings.population
    weak = [(-math.log(settings.scale), 0.5), (population.mean, 1.5), (-1.4, 0.5)]
    a, b, c = bank.parameters[list(bank.row_of.values())].T
    # A bank with one slope for all, or one c, says nothing of how they vary.
    samples = [np.log(a[a > 0]), np.clip(b[a > 0], -10, 10), logit(c[c > 0])]
    summaries = []
    for values, start in zip(samples, weak, strict=True):
        summary = start
        if values.size:
            spread = float(median_abs_deviation(values, scale="normal"))
            summary = (float(np.median(values)), spread or start[1])
            if spread:
                summary = _pool(values, np.zeros(values.size), *summary, *start, _WEAK_WEIGHT)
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


def _pool(
    values: Array,
    variances: Array,
    centre: float,
    spread: float,
    start_mean: float,
    start_sd: float,
    start_weight: float,
) -> tuple[float, float]:
    """The mean and SD of a start and values, winsorised around `centre` and `spread`."""
    values = np.clip(values, centre - _FURTHEST * spread, centre + _FURTHEST * spread)
    count = start_weight + values.size
    mean = (start_weight * start_mean + values.sum()) / count
    squares = ((values - mean) ** 2 + np.minimum(variances, spread**2)).sum()
    squares += start_weight * (start_sd**2 + (start_mean - mean) ** 2)
    return float(mean), math.sqrt(squares / count)


def _triples(summaries: Sequence[tuple[float, float]]) -> tuple[Triple, Triple]:
    (log_a, b, logit_c), spreads = zip(*summaries, strict=True)
    sd_log_a, sd_b, sd_logit_c = map(max, spreads, _LEAST_SD)
    return (log_a, b, logit_c), (sd_log_a, sd_b, sd_logit_c)
