"""What the engine asks of an estimator."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from calibrant.engine.estimation.estimate import Estimate, FitError
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.prior import Prior
from calibrant.irt.models import MODELS


class Estimator(ABC):
    """Holds no state, so that a restart or another replica gives the same estimate."""

    models: ClassVar[Collection[str]] = MODELS.keys()
    needs_se: ClassVar[bool] = True
    has_prior: ClassVar[bool] = False
    uses_population: ClassVar[bool] = True

    @abstractmethod
    def fit(self, responses: ItemResponses, last: Estimate | None, prior: Prior) -> Estimate:
        """Estimate one item from at least one response, or raise FitError."""


def refuse_if_all_alike(responses: ItemResponses) -> None:
    if responses.all_alike:
        score = int(responses.scores[0])
        word = f"scored {score}" if responses.model.max_score > 1 else ("wrong", "right")[score]
        raise FitError(f"Every answer so far is {word}, so the difficulty has no estimate.")
