"""Nodes and weights for integrating over a standard normal distribution."""

from functools import cache
from itertools import product

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.special import ndtri

# Gauss–Hermite nodes in each direction, by the number of dimensions.
_GAUSS_HERMITE = {1: 7, 2: 5, 3: 5}
# The 3PL's posterior has a long tail along its ridge, which nodes at their usual places miss.
_SPREAD = {3: 1.15}
# In more dimensions a full grid is far too large, so use this many pairs of points a dimension.
_PAIRS_A_DIMENSION = 16


@cache
def normal_rule(dimensions: int) -> tuple[Array, Array]:
    """Nodes (columns), and their log-weights with the normal density divided out."""
    if dimensions in _GAUSS_HERMITE:
        points, weights = np.polynomial.hermite_e.hermegauss(_GAUSS_HERMITE[dimensions])
        nodes = np.array(list(product(points, repeat=dimensions))).T.copy()
        log_weights = np.log(list(product(weights, repeat=dimensions))).sum(axis=1)
    else:
        nodes = _scattered(dimensions)
        log_weights = np.zeros(nodes.shape[1])
    return nodes * _SPREAD.get(dimensions, 1.0), log_weights + 0.5 * (nodes**2).sum(axis=0)


@cache
def log_normal_total(dimensions: int) -> float:
    """The log of the rule's sum for exp(−z² / 2), which scales its sums to integrals."""
    nodes, log_weights = normal_rule(dimensions)
    return float(np.logaddexp.reduce(log_weights - 0.5 * (nodes**2).sum(axis=0)))


def _scattered(dimensions: int) -> Array:
    """Evenly scattered points in mirrored pairs, whose first three moments are exactly normal."""
    primes = [n for n in range(2, 100) if all(n % factor for factor in range(2, n))]
    turns = np.outer(np.sqrt(primes[:dimensions]), np.arange(_PAIRS_A_DIMENSION * dimensions) + 1)
    rough = ndtri(turns % 1)
    half = np.linalg.solve(np.linalg.cholesky(rough @ rough.T / rough.shape[1]), rough)
    return np.concatenate([half, -half], axis=1, dtype=np.float64)
