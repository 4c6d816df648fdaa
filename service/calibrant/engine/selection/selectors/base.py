"""What the engine asks of a selector."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.response import Array


class Candidates(Protocol):
    """The items in the field, one to a row."""

    table: Array  # what `Selector.describe` said of each item's present estimate
    places_left: Array  # N, less counted responses and live reservations
    salts: NDArray[np.uint64]  # random numbers fixed by the seed and the item


class Selector(ABC):
    """Holds no state, so that a restart or another replica makes the same choice."""

    uses_population: ClassVar[bool] = True
    probes: ClassVar[bool] = False  # whether it reads `Estimate.doubt`

    def __init__(self, settings: MethodSettings, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    @abstractmethod
    def describe(self, estimate: Estimate) -> Sequence[float] | Array:
        """Whatever `scores` needs of one item, worked out once per refit."""

    @abstractmethod
    def scores(
        self, candidates: Candidates, examinee: int, ability: Ability, population: Population
    ) -> Array:
        """A new array of finite scores; the examinee gets the highest that they may take.

        The order of any two items must not depend on a third, so that assigning items one at a
        time and all at once give the same ones.
        """
