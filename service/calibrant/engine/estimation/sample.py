"""The responses that count for one item."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.examinees.ability import Ability

# The examinee's arrival number, ability, score and group: a plain tuple, which is quickest to make.
Observation = tuple[int, Ability, int, str | None]

_Scalar = TypeVar("_Scalar", bound=np.generic)


class Sample:
    """Observations in the order they were answered, and arrays made from them on demand."""

    __slots__ = ("_arrays", "observations")

    def __init__(self, observations: Iterable[Observation] = ()) -> None:
        self.observations = list(observations)
        self._arrays: dict[object, tuple[NDArray[Any], int]] = {}

    def __len__(self) -> int:
        return len(self.observations)

    def array(self, rows: Callable[[Sequence[Observation]], NDArray[_Scalar]]) -> NDArray[_Scalar]:
        """`rows(observations)`, computing only the rows added since the last call.

        `rows` must be a module-level function that gives each observation a row of its own.
        """
        size = len(self.observations)
        held = self._arrays.get(rows)
        if held is None:
            buffer = rows(self.observations)
        else:
            buffer, filled = held
            if size > len(buffer):
                grown = np.empty((size + size // 2, *buffer.shape[1:]), buffer.dtype)
                grown[:filled] = buffer[:filled]
                buffer = grown
            if filled < size:
                buffer[filled:size] = rows(self.observations[filled:])
        self._arrays[rows] = buffer, size
        return buffer[:size]

    def find(self, examinee: int) -> Observation | None:
        # From the end, where examinees in mid-test are.
        return next((each for each in reversed(self.observations) if each[0] == examinee), None)

    def replace(self, old: Observation, new: Observation) -> None:
        index = self.observations.index(old)
        self.observations[index] = new
        self._arrays = {
            rows: (buffer, min(filled, index)) for rows, (buffer, filled) in self._arrays.items()
        }

    def rescored(self, scores: Mapping[int, int | None]) -> "Sample":
        """A copy with some examinees' scores changed or, where they are None, left out."""
        return Sample(
            (examinee, ability, score, group)
            for examinee, ability, old, group in self.observations
            if (score := scores.get(examinee, old)) is not None
        )


def scores(observations: Sequence[Observation]) -> NDArray[np.float64]:
    return np.array([observation[2] for observation in observations], dtype=np.float64)


def likelihoods(observations: Sequence[Observation]) -> NDArray[np.float32]:
    """Each examinee's operational likelihood on the grid."""
    logs = np.array([observation[1].log_likelihood for observation in observations])
    # The floor keeps products clear of subnormal numbers, which are slow.
    floored: NDArray[np.float32] = np.maximum(logs, np.float32(-40))
    return np.exp(floored, floored)
