"""What the engine asks of an estimator."""

from abc import ABC, abstractmethod
from typing import ClassVar

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.methods import MethodSettings, Model


class Estimator(ABC):
    """Holds no state, so that a restart or another replica gives the same estimate."""

    models: ClassVar[tuple[Model, ...]] = ("1pl", "2pl", "3pl")
    needs_se: ClassVar[bool] = True
    has_prior: ClassVar[bool] = False
    uses_population: ClassVar[bool] = True

    def __init__(self, settings: MethodSettings) -> None:
        self.settings = settings

    @abstractmethod
    def fit(
        self, sample: Sample, last: Estimate | None, population: Population, prior: Prior
    ) -> Estimate:
        """Estimate one item from a non-empty sample, or raise FitError."""
