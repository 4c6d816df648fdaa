"""One item's responses as estimators and checks see them, and the curves that fit them best."""

from functools import cached_property

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.sample import Sample, likelihoods, scores
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID
from calibrant.irt.marginal import Marginal
from calibrant.irt.models import ResponseModel
from calibrant.irt.optimize import Maximum
from calibrant.irt.penalties import phantom_responses

_LARGEST_VARIANCE = 1e2  # of a slope or intercept: past this, a fit shows nothing
_STEEPEST_START = 3.0


class ItemResponses:
    """An item's scores, conditional on each examinee's operational test.

    Items are assigned on that same evidence, so conditioning on it removes any bias from adaptive
    assignment. Ability is measured from `origin`, the population's mean.
    """

    # A starting point for `bayes`, where the responses are so many that the prior hardly matters.
    settled: Estimate | None = None

    def __init__(self, model: ResponseModel, sample: Sample, population: Population) -> None:
        self.model = model
        self.sample = sample
        self.population = population
        self.count = len(sample)

    @property
    def origin(self) -> float:
        return self.population.mean

    @cached_property
    def scores(self) -> Indices:
        return self.sample.array(scores)

    @cached_property
    def counts(self) -> Indices:
        """How many earned each score."""
        return np.bincount(self.scores, minlength=self.model.max_score + 1)

    @property
    def all_alike(self) -> bool:
        return bool(self.counts.max() == self.count)

    @cached_property
    def marginal(self) -> Marginal:
        sample = self.sample
        sample.rebuild_by(self.population.rebuilder)
        posteriors = self.population.posteriors(
            sample.array(likelihoods), sample.examinees, sample.groups
        )
        return Marginal(posteriors, self.scores, GRID - self.origin)

    @cached_property
    def ignoring_groups(self) -> "ItemResponses":
        """The same responses, with all examinees of a period taken to come from one population."""
        return ItemResponses(self.model, self.sample, self.population.without_groups())

    @cached_property
    def theta(self) -> Array:
        """Each examinee's expected ability, without this item's answer."""
        return self.marginal.expect(self.marginal.points)

    def trend(self, trait: Array) -> tuple[float, float]:
        """A score test of whether scores rise with `trait`: its gradient and information.

        Their ratio is a rough slope, and gradient / √information is a z.
        """
        centred = trait - trait.sum() / self.count
        mean = self.scores.sum() / self.count
        variance = self.scores @ self.scores / self.count - mean**2
        return float(centred @ self.scores), float(centred @ centred * variance) + 1e-12

    @cached_property
    def plain_fit(self) -> Maximum | None:
        """The likeliest curve with a free slope and no guessing, if there is one."""
        if self.all_alike:
            return None
        gradient, information = self.trend(self.theta)
        slope = min(max(gradient / information, -_STEEPEST_START), _STEEPEST_START)
        counts = self.counts + phantom_responses(self.counts)
        start = self.model.plain.start(slope, counts / counts.sum())
        start[1:-1] -= slope * self.theta.mean()
        return _usable(self.marginal.likeliest(self.model.plain, start))

    @cached_property
    def own_fit(self) -> Maximum | None:
        """The likeliest curve under the item's own model, if there is one."""
        if self.plain_fit is None or self.model == self.model.plain:
            return self.plain_fit
        start = self.model.start(self.plain_fit.parameters[0])
        start[1:-1] = self.plain_fit.parameters[1:-1]
        return _usable(self.marginal.likeliest(self.model, start))

    @property
    def free_slope_fit(self) -> tuple[ResponseModel, Maximum] | None:
        """The likeliest curve whose slope is estimated, and the model that it is of.

        That is the item's own model, unless it fixes the slope or its fit fails.
        """
        if self.model.fixed_a is None and self.own_fit:
            return self.model, self.own_fit
        return (self.model.plain, self.plain_fit) if self.plain_fit else None


def _usable(best: Maximum) -> Maximum | None:
    # A badly fitting item converges slowly, and is the last that should go unchecked.
    return best if best.covariance.max() < _LARGEST_VARIANCE else None
