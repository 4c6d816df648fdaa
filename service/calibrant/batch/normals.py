"""The normal populations of `mem`, one for each stratum: their M-step and their information."""

import numpy as np
from scipy.sparse import csr_array

from calibrant.irt.arrays import Array, Indices, Singles
from calibrant.irt.grid import GRID, normal_weights

POWERS = np.stack([GRID, GRID**2])  # a normal distribution is an exponential family in these

_WIDEST_LOG_SD = 2.5
_LEAST_VARIANCE = 1e-12


class Normals:
    """Parameters have a row for each stratum: its mean and its log SD."""

    def __init__(self, strata: Indices) -> None:
        self.strata, self.count = strata, int(strata.max()) + 1

    def members(self, block: slice) -> csr_array:
        """A row for each examinee, with 1 in the column of their stratum."""
        own = self.strata[block]
        parts = np.ones(len(own), np.float32), own, np.arange(len(own) + 1)
        return csr_array(parts, shape=(len(own), self.count))

    @staticmethod
    def weights(parameters: Array) -> Array:
        """Each population on the grid."""
        means, log_sds = parameters.T[..., None]
        sds = np.exp(np.clip(log_sds, -_WIDEST_LOG_SD, _WIDEST_LOG_SD))
        return normal_weights(means, sds)

    def improved(self, parameters: Array, people: Array) -> tuple[Array, float]:
        """The M-step: the new parameters, and the step's squared length in standard errors.

        `people` has each stratum's expected counts on the grid. The step moves the grid's moments
        toward theirs. Setting the parameters to their moments would ignore the tails that the grid
        cuts off.
        """
        weights = self.weights(parameters)
        sizes = people.sum(axis=1)
        seen, seen_square = POWERS @ people.T / sizes
        held, held_square = POWERS @ weights.T
        variance = np.maximum(held_square - held**2, _LEAST_VARIANCE)
        seen_variance = np.maximum(seen_square - seen**2, _LEAST_VARIANCE)
        shift, stretch = seen - held, np.log(seen_variance / variance) / 2
        before = np.clip(parameters[:, 1], -_WIDEST_LOG_SD, _WIDEST_LOG_SD)
        after = np.clip(before + stretch, -_WIDEST_LOG_SD, _WIDEST_LOG_SD)
        gain = sizes @ (shift**2 / variance + 2 * (after - before) ** 2)
        return np.column_stack([parameters[:, 0] + shift, after]), float(gain)


def covariances(distributions: Array | Singles) -> Array:
    """The 2 × 2 covariance of θ and θ² under each distribution, which is a row on the grid."""
    means = distributions @ POWERS.T
    products = distributions @ (POWERS[:, None] * POWERS).reshape(4, -1).T
    return np.asarray(products.reshape(-1, 2, 2) - means[:, :, None] * means[:, None])
