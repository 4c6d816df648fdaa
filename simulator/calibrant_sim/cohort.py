"""The distribution of the simulated examinees' true abilities."""

import numpy as np
from pydantic import Field

from calibrant.engine.methods import Normal
from calibrant.irt.arrays import Array


class Cohort(Normal):
    """Normal, or with `skew` a gamma distribution of the same mean and SD."""

    skew: float = Field(default=0.0, ge=-3, le=3)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        if abs(self.skew) < 1e-6:
            return rng.normal(self.mean, self.sd, count)
        shape = 4 / self.skew**2
        return self.mean + self.sd * (rng.standard_gamma(shape, count) - shape) * self.skew / 2

    def __str__(self) -> str:
        shape = f"skewness {self.skew:g}" if self.skew else "normal"
        return f"mean {self.mean:g}, SD {self.sd:g}, {shape}"
