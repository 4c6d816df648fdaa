"""What a fit and a quality check produce."""

import math
from typing import Any, NamedTuple, Self

from calibrant.irt.arrays import Array
from calibrant.irt.models import ResponseModel, model_for

_LEAST_VARIANCE = 1e-24  # a variance of exactly 0 marks a fixed value


class Estimate(NamedTuple):
    """An item's values (a, its thresholds, c) on the calibration's scale, with their covariance."""

    model: str
    responses: int
    values: tuple[float, ...]
    covariance: tuple[tuple[float, ...], ...]
    at_bound: bool = False
    flat_chance: float = 0.0  # that the item is flat or reversed, where the prior allows for that
    audience: float = 0.0  # how much abler than all examinees are the groups that take the item

    @classmethod
    def of(cls, model: ResponseModel, responses: int, values: Array, covariance: Array) -> Self:
        """From arrays. A value that the model fixes is set exactly, with no variance."""
        numbers, size = values.tolist(), len(values)
        for at, fixed in ((0, model.fixed_a), (-1, model.fixed_c)):
            numbers[at] = numbers[at] if fixed is None else fixed
        free = model.free_directions
        rows = (free @ covariance[model.free, model.free] @ free.T).tolist()
        for at in range(size)[model.free]:
            rows[at][at] = max(rows[at][at], _LEAST_VARIANCE)
        return cls(model.name, responses, tuple(numbers), tuple(map(tuple, rows)))

    @property
    def family(self) -> str:
        return model_for(self.model, len(self.values) - 2).family

    @property
    def a(self) -> float:
        return self.values[0]

    @property
    def thresholds(self) -> tuple[float, ...]:
        return self.values[1:-1]

    @property
    def b(self) -> float:
        """The mean of the thresholds."""
        return sum(self.values[1:-1]) / (len(self.values) - 2)

    @property
    def c(self) -> float:
        return self.values[-1]

    @property
    def se_a(self) -> float | None:
        """None for a value that the model fixes."""
        return math.sqrt(self.covariance[0][0]) or None

    @property
    def se_thresholds(self) -> tuple[float, ...]:
        return tuple(math.sqrt(self.covariance[at][at]) for at in range(1, len(self.values) - 1))

    @property
    def se_b(self) -> float:
        variance = sum(sum(row[1:-1]) for row in self.covariance[1:-1])
        return math.sqrt(max(variance, _LEAST_VARIANCE)) / (len(self.values) - 2)

    @property
    def se_c(self) -> float | None:
        return math.sqrt(self.covariance[-1][-1]) or None

    @property
    def largest_se(self) -> float:
        """The largest standard error of a and the thresholds, which `target_se` limits."""
        return max(self.se_a or 0.0, *self.se_thresholds)

    @property
    def is_finite(self) -> bool:
        return math.isfinite(sum(self.values) + sum(map(sum, self.covariance)))

    def reported(self) -> dict[str, Any]:
        """The values and standard errors, under the names that replies and files use."""
        single = {name: getattr(self, name) for name in ("a", "b", "c", "se_a", "se_b", "se_c")}
        lists = {"thresholds": list(self.thresholds), "se_thresholds": list(self.se_thresholds)}
        return single | lists


class FitError(Exception):
    """The data allow no estimate. The message says why, in words fit for an admin."""


class Finding(NamedTuple):
    """A flag, with its evidence in plain words."""

    flag: str
    evidence: str
    key: tuple[str, ...] = ()  # for `miskeyed`: the options that look right, if they can be named
