"""Simulate the rules on one generated bank."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from calibrant.irt.arrays import Array
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign, RuleName, ScoringName
from calibrant_sim.cat.scoring import RunningScore
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items, numbered

BANK_SIZE = 500
SCALE = 1.7
LEVELS: Array = np.linspace(-2.0, 2.0, 9)


@dataclass(frozen=True)
class RulesStudy:
    rules: tuple[RuleName, ...]
    scorings: tuple[ScoringName, ...]
    length: int
    cohort: Cohort
    banks: int
    examinees: int
    seed: int


class Measures(NamedTuple):
    """Every array starts with the axes (scoring, rule), and all but the times end with length."""

    rmse: Array
    bias: Array
    overlap: Array
    mean_a: Array
    mean_c: Array
    level_bias: Array
    level_rmse: Array
    selection_seconds: Array
    step_seconds: Array
    exposure: Array


class _TimedCat(Cat):
    selecting = 0.0

    def select(self, score: RunningScore, given: NDArray[np.intp]) -> NDArray[np.intp]:
        start = time.thread_time()
        chosen = super().select(score, given)
        self.selecting += time.thread_time() - start
        return chosen


def draw_bank(rng: np.random.Generator, number: int, banks: int) -> Items:
    """One of `banks` banks with a ~ N(1.2, 0.25), b ~ N(0, 1) and c ~ N(0.25, 0.02).

    Dodd's step makes ML's error depend on a bank's largest b, so that is stratified over the banks:
    their mean has the same expectation and less noise.
    """
    top = ((number + rng.random()) / banks) ** (1 / BANK_SIZE)
    b = ndtri(top * np.append(rng.random(BANK_SIZE - 1), 1))
    a, c = rng.normal(1.2, 0.25, BANK_SIZE), rng.normal(0.25, 0.02, BANK_SIZE)
    return Items(numbered("op", BANK_SIZE), a, b, c)


def simulate_bank(study: RulesStudy, number: int) -> tuple[int, Measures]:
    rng = np.random.default_rng((study.seed, number))
    bank = draw_bank(rng, number, study.banks)
    thetas = study.cohort.draw(rng, study.examinees)
    # One seed for all conditions, so that their differences carry less noise.
    seed = int(rng.integers(2**63))
    table = [
        [_measure(bank, _design(study, rule, scoring), thetas, seed) for rule in study.rules]
        for scoring in study.scorings
    ]
    return number, Measures(
        *(np.array([[getattr(x, name) for x in row] for row in table]) for name in Measures._fields)
    )


def _design(study: RulesStudy, rule: RuleName, scoring: ScoringName) -> CatDesign:
    return CatDesign(
        length=study.length, rule=rule, scoring=scoring, eap_prior="uniform", first_item="rule"
    )


def _measure(bank: Items, design: CatDesign, thetas: Array, seed: int) -> Measures:
    cat, rng = _TimedCat(bank, SCALE, design), np.random.default_rng(seed)
    start = time.thread_time()
    sittings = cat.administer(thetas, rng)
    seconds = np.array([cat.selecting, time.thread_time() - start]) / sittings.items.size
    errors = sittings.estimates - thetas[:, None]

    fixed = np.repeat(LEVELS, max(len(thetas) // 5, 1))
    level_errors = cat.administer(fixed, rng).estimates - fixed[:, None]
    level_errors = level_errors.reshape(LEVELS.size, -1, design.length)

    given = np.stack([np.bincount(column, minlength=len(bank)) for column in sittings.items.T], 1)
    exposure = given.cumsum(axis=1) / len(thetas)
    return Measures(
        rmse=np.sqrt(np.mean(errors**2, axis=0)),
        bias=errors.mean(axis=0),
        # The share of their items that two examinees have in common, on average.
        overlap=(exposure**2).sum(axis=0) / exposure.sum(axis=0),
        mean_a=bank.a[sittings.items].mean(axis=0),
        mean_c=bank.c[sittings.items].mean(axis=0),
        level_bias=level_errors.mean(axis=1),
        level_rmse=np.sqrt(np.mean(level_errors**2, axis=1)),
        selection_seconds=seconds[0],
        step_seconds=seconds[1],
        exposure=exposure,
    )
