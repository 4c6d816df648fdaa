"""The examinees' ability distribution, learned a block at a time by online EM."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.se_trend import SeTrend
from calibrant.engine.methods import MethodSettings
from calibrant.irt.arrays import Array, Singles
from calibrant.irt.grid import GRID, normal_weights

_START_WEIGHT = 3  # the starting distribution counts as this many examinees
_MEMORY = 5_000  # the most that the past counts for, so that a changing cohort is followed
_NORMAL_WEIGHT = 50  # the examinees' worth of normal distribution mixed into a histogram
_LEAST_SD = 0.1
_CYCLES = 30
_LEAST_WEIGHT = 1e-12  # keeps single-precision products clear of subnormal numbers


@dataclass(frozen=True)
class Population:
    mean: float
    sd: float
    examinees: int = 0
    histogram: tuple[float, ...] | None = None
    se_trend: SeTrend | None = None

    @classmethod
    def start(cls, settings: MethodSettings) -> "Population":
        return cls(settings.population.mean, settings.population.sd)

    @cached_property
    def distribution(self) -> Array:
        """On the grid."""
        normal = normal_weights(self.mean, self.sd)
        if self.histogram is None:
            return normal
        # EM can never refill a bar that has emptied.
        share = _NORMAL_WEIGHT / (_NORMAL_WEIGHT + min(self.examinees, _MEMORY))
        return np.asarray(share * normal + (1 - share) * np.array(self.histogram))

    @cached_property
    def weights(self) -> Array:
        """What to multiply an examinee's likelihood by, for their posterior."""
        if self.se_trend is None:
            return self.distribution
        weights = self.distribution * self.se_trend.factors()
        return np.asarray(weights / weights.sum())

    def posteriors(self, likelihoods: Singles) -> Singles:
        """From examinees' likelihoods on the grid, a row each."""
        weights = np.maximum(self.weights, _LEAST_WEIGHT).astype(np.float32)
        posteriors: Singles = likelihoods * weights
        posteriors /= (likelihoods @ weights)[:, None]
        return posteriors

    @property
    def block(self) -> int:
        """How many examinees to collect before the next update."""
        return min(max(20, self.examinees // 5), 250)

    def updated(self, abilities: Sequence[Ability], settings: MethodSettings) -> "Population":
        if not abilities:
            return self
        # Earlier posteriors came from a worse population, so they count for less than new ones.
        memory = min(self.examinees / 2, _MEMORY)
        se_trend = SeTrend.learn(self.se_trend, abilities, memory)
        present = replace(self, examinees=self.examinees + len(abilities), se_trend=se_trend)
        kind = settings.population.kind
        if kind == "fixed":
            return present
        logs = np.array([ability.log_likelihood for ability in abilities], dtype=np.float64)
        likelihoods = np.exp(np.maximum(logs, -200.0))
        past = self.distribution if self.histogram is None else np.array(self.histogram)
        past = past * (memory or _START_WEIGHT)
        for _ in range(_CYCLES):
            weights = present.weights
            counts = past + weights * ((1 / (likelihoods @ weights)) @ likelihoods)
            shares = counts / counts.sum()
            mean = float(shares @ GRID)
            sd = max(math.sqrt(shares @ (GRID - mean) ** 2), _LEAST_SD)
            moved = abs(mean - present.mean) + abs(sd - present.sd)
            histogram = tuple(shares.tolist()) if kind == "empirical" else None
            present = replace(present, mean=mean, sd=sd, histogram=histogram)
            if moved < 1e-3:
                break
        return present
