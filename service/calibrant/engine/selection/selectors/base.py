"""What the engine asks of a selector."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import MODELS, ResponseModel


class Candidates(Protocol):
    """The active items, one to a row."""

    table: Array  # what `Selector.describe` said of each item's present estimate
    places_left: Array  # N, less counted responses and live reservations
    units: Indices  # the row of the first item of each one's set, or else its own
    salts: NDArray[np.uint64]  # random numbers fixed by the seed and the item


class Selector(ABC):
    """Holds no state, so that a restart or another replica makes the same choice."""

    models: ClassVar[Collection[str]] = MODELS.keys()
    uses_population: ClassVar[bool] = True

    def __init__(self, settings: MethodSettings, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    def probe(self, responses: ItemResponses) -> float | None:
        """An ability that the item's next examinees should be far from, or None.

        It is asked at each refit, and comes back as `probe_from`.
        """
        return None

    @abstractmethod
    def describe(
        self, model: ResponseModel, estimate: Estimate, probe_from: float | None
    ) -> Sequence[float] | Array:
        """Whatever `priorities` needs of one item, worked out once per refit."""

    @abstractmethod
    def priorities(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        """A new array of finite numbers; the examinee gets the highest that they may take.

        The order of any two items must not depend on a third, so that assigning items one at a
        time and all at once give the same ones.
        """

    def weigh_sets(self, candidates: Candidates, priorities: Array) -> Array:
        """Give every item of a set the mean priority of those that have a place left.

        A set uses a turn for each item, so it is the mean that compares with a lone item's.
        """
        units, has_place = candidates.units, candidates.places_left > 0
        sizes = np.maximum(np.bincount(units, has_place), 1)
        return np.asarray((np.bincount(units, priorities * has_place) / sizes)[units])
