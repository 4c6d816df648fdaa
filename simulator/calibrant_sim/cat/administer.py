"""Give a fixed-length adaptive test to many examinees, who advance through it together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Array
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cat.rules import rule_for
from calibrant_sim.cat.scoring import POINTS, RunningScore, ScoreTables
from calibrant_sim.items import Items

# A random first item has |b| ≤ 0.5 or, in a bank with few such, is one of the five nearest to 0.
_MEDIUM_B, _FEWEST_OPENERS = 0.5, 5
_GROUP_VALUES = 2**18  # examinees × items worked on at a time, to stay in the processor's cache


class Sittings(NamedTuple):
    """One row per examinee, and one column per position in the test."""

    items: NDArray[np.intp]
    scores: NDArray[np.intp]
    estimates: Array
    se: Array
    """Of the last estimate."""


class Cat:
    def __init__(self, bank: Items, scale: float, design: CatDesign) -> None:
        design.check_fits(len(bank), bank.highest_score)
        self.bank, self.design = bank, design
        self.curves = bank.curves(scale)
        self._tables = ScoreTables(self.curves, design)
        self._rule = rule_for(design.rule, self.curves, POINTS)
        distance = np.abs(bank.b)
        nearest = np.sort(distance)[:_FEWEST_OPENERS].max()
        self._openers = np.flatnonzero(distance <= max(_MEDIUM_B, nearest))

    def administer(self, thetas: Array, rng: np.random.Generator) -> Sittings:
        """Test examinees of these true abilities."""
        # Freeing one large block makes glibc keep the smaller ones that every step reuses,
        # instead of returning them to the system and faulting them in again.
        np.empty(16 * _GROUP_VALUES, np.float32)
        size = max(_GROUP_VALUES // max(len(self.bank), 256), 64)
        groups = [self._group(thetas[at : at + size], rng) for at in range(0, len(thetas), size)]
        return Sittings(*map(np.concatenate, zip(*groups, strict=True)))

    def select(self, score: RunningScore, given: NDArray[np.intp]) -> NDArray[np.intp]:
        """Each examinee's best item among those not in their column of `given`."""
        values = self._rule(score.theta, score.weights)
        values.ravel()[given + np.arange(len(values)) * len(self.bank)] = -np.inf
        return np.asarray(values.argmax(axis=1))

    def _group(self, thetas: Array, rng: np.random.Generator) -> Sittings:
        shape = self.design.length, len(thetas)
        (items, scores), estimates = np.empty((2, *shape), np.intp), np.empty(shape)
        score = RunningScore(self._tables, rng.uniform(-0.5, 0.5, len(thetas)))
        for position, luck in enumerate(rng.random(shape)):
            if position == 0 and self.design.first_item == "random":
                item = rng.choice(self._openers, len(thetas))
            else:
                item = self.select(score, items[:position])
            earned = self.curves.draw(thetas, item, luck)
            score.add(item, earned)
            items[position], scores[position], estimates[position] = item, earned, score.theta
        if self.design.scoring == "eap":
            se = score.posterior_sd()
        else:
            total = self.curves.information(score.theta, items)
            se = np.maximum(total.sum(axis=0), 1e-12) ** -0.5
        return Sittings(items.T, scores.T, estimates.T, se)
