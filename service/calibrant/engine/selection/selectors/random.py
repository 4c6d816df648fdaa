"""`random`: every item equally likely, in an order fixed by the seed and the arrival number."""

from hashlib import blake2b

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.selection.selectors.base import Candidates, Selector
from calibrant.irt.arrays import Array
from calibrant.irt.models import ResponseModel


def keyed_bits(seed: int, stream: bytes, number: int) -> int:
    """64 random bits. A hash costs a tenth of what a fresh generator does."""
    return int.from_bytes(blake2b(b"%d %s %d" % (seed, stream, number), digest_size=8).digest())


def lots(seed: int, candidates: Candidates, examinee: int) -> Array:
    """A random number from 0 to 1 for each item."""
    # Multiplying by a random odd number, modulo 2⁶⁴, shuffles the items' salts.
    multiplier = np.uint64(keyed_bits(seed, b"examinee", examinee) | 1)
    return (candidates.salts * multiplier).astype(np.float64) * 2.0**-64


class Random(Selector):
    uses_population = False

    def describe(
        self, model: ResponseModel, estimate: Estimate, probe_from: float | None
    ) -> tuple[()]:
        return ()

    def priorities(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        return lots(self.seed, candidates, examinee)

    def weigh_sets(self, candidates: Candidates, priorities: Array) -> Array:
        """One lot for a set, since a mean of several would seldom be the highest."""
        return priorities[candidates.units]
