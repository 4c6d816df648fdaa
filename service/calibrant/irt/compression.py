"""Many examinees' posteriors as weights on a few shapes, which are their principal components.

Posteriors are smooth, so some 20 to 50 shapes give them back to within single precision. Every
sum over the grid is then that many terms long, in place of 129.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Singles
from calibrant.irt.grid import GRID

# A shape is dropped if its weight is below this for every examinee, even an outlier.
_NEGLIGIBLE = 1e-5
# It is also dropped if its typical weight is within the rounding of single precision.
_ROUNDING = 1e-7


class Compressed(NamedTuple):
    """`weights @ shapes` gives the posteriors."""

    weights: Singles  # a row for each examinee
    shapes: Singles  # a row for each shape, on the grid


def compress(blocks: Callable[[], Iterable[Singles]]) -> Compressed:
    """`blocks` gives the posteriors, some examinees at a time. It is called twice."""
    products, count = np.zeros((GRID.size, GRID.size)), 0
    for block in blocks():
        exact = block.astype(np.float64)
        products += exact.T @ exact
        count += len(block)
    sizes, directions = np.linalg.eigh(products)  # each size is its weights' sum of squares
    kept = directions[:, sizes > max(_NEGLIGIBLE**2, count * _ROUNDING**2)].astype(np.float32)
    weights, done = np.empty((count, kept.shape[1]), np.float32), 0
    for block in blocks():
        np.matmul(block, kept, out=weights[done : done + len(block)])
        done += len(block)
    return Compressed(weights, kept.T.copy())
