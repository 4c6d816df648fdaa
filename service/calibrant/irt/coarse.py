"""Every fourth point of the grid, for functions of ability that are smooth."""

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID

COARSE: Array = GRID[::4]


def coarse_shares(thetas: Array) -> Array:
    """Weights for linear interpolation: a row for each point, and a column for each ability."""
    distances = np.abs(np.clip(thetas, COARSE[0], COARSE[-1]) - COARSE[:, None])
    return np.asarray(np.maximum(1 - distances / (COARSE[1] - COARSE[0]), 0))
