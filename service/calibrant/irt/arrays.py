"""The array types, and derivatives by differences."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Singles = NDArray[np.float32]  # for the large tables, where single precision doubles the speed
Indices = NDArray[np.intp]

_STEP = 1e-5


def derivatives(function: Callable[[Array], Array], point: Array, directions: Array) -> Array:
    """A function's rate of change along each column of `directions`, by central differences.

    `function` takes points as columns. A coordinate that it leaves infinite has the rate 0.
    """
    steps = _STEP * directions
    found = function(point[:, None] + np.concatenate([steps, -steps], axis=1))
    ahead, behind = found[..., : steps.shape[1]], found[..., steps.shape[1] :]
    change = np.subtract(ahead, behind, out=np.zeros(ahead.shape), where=ahead != behind)
    return np.asarray(change / (2 * _STEP))
