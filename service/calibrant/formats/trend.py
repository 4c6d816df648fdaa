"""The trend contrast, in which flexMIRT gives a partial credit item's intercepts."""

from functools import cache

import numpy as np

from calibrant.irt.arrays import Array

TREND = 0  # flexMIRT's number for it


@cache
def trend_contrast(steps: int) -> Array:
    """The matrix from its parameters to the intercepts of the scores 1 to `steps`."""
    scores = np.arange(1, steps + 1)
    matrix: Array = np.sin(np.pi * np.outer(scores, np.arange(steps)) / steps)
    matrix[:, 0] = scores
    return matrix
