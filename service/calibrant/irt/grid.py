"""The ability grid on which likelihoods and populations are held."""

import numpy as np

from calibrant.irt.arrays import Array

# Wide enough for abilities of ±6, and fine enough to integrate a likelihood with an SE of 0.1.
GRID: Array = np.linspace(-8.0, 8.0, 129)
GRID.flags.writeable = False


def normal_weights(mean: Array | float, sd: Array | float, points: Array = GRID) -> Array:
    """A normal distribution as weights that sum to one. Columns of means and SDs give rows."""
    log_density = -0.5 * ((points - mean) / sd) ** 2
    density = np.exp(log_density - log_density.max(axis=-1, keepdims=True))
    return np.asarray(density / density.sum(axis=-1, keepdims=True))
