"""What is learned from: examinees whose evidence of ability is final."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibrant.engine.examinees.ability import Ability
from calibrant.irt.arrays import Array, Singles

_LEAST_LOG = -200.0


class Evidence(NamedTuple):
    examinee: int  # by arrival number
    ability: Ability
    group: str | None = None


def likelihoods_of(block: Sequence[Evidence]) -> Array:
    """The examinees' likelihoods on the grid, a row for each."""
    return from_logs(np.array([each.ability.log_likelihood for each in block]))


def from_logs(logs: Singles) -> Array:
    """Likelihoods in double precision, kept above 0."""
    floored: Array = np.maximum(logs, _LEAST_LOG, dtype=np.float64)
    return np.exp(floored, out=floored)
