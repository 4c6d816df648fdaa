"""One item's responses as the checks see them, and the curves that fit them best."""

import math
from functools import cached_property

import numpy as np
from scipy.special import logit

from calibrant.engine.estimation.sample import Sample, likelihoods, scores
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID
from calibrant.irt.marginal import Marginal, Maximum, beta_prior_on_c
from calibrant.irt.response import Array

_LARGEST_VARIANCE = 1e2  # of a slope or intercept: past this, the likelihood is a plateau


class Responses:
    """Scores, given the operational test, with ability measured from the population's mean.

    Items are assigned on that same evidence, so conditioning on it undoes adaptive assignment.
    """

    def __init__(self, sample: Sample, population: Population, settings: MethodSettings) -> None:
        self.population = population
        self.settings = settings
        self.scores = sample.array(scores)
        self.count = len(sample)
        self.right = int(self.scores.sum())
        self.points = GRID - population.mean
        self.marginal = Marginal(
            sample.array(likelihoods), population.weights, self.scores, self.points
        )
        # Each examinee's expected ability, without this item's answer.
        self.theta = self.marginal.expect(self.points[None])[0].astype(np.float64)

    def trend(self, trait: Array) -> tuple[float, float]:
        """The score and information of a test that right answers go with `trait`."""
        centred = trait - trait.mean()
        spread = self.right * (self.count - self.right) / self.count**2
        return float(centred @ self.scores), float(centred @ centred) * spread + 1e-12

    @cached_property
    def ogive(self) -> Maximum | None:
        """The 2PL curve of greatest likelihood, under any model, if there is one."""
        if self.right in (0, self.count):
            return None
        score, information = self.trend(self.theta)
        slope = min(max(score / information, -3.0), 3.0)
        intercept = logit(self.right / self.count) - slope * self.theta.mean()
        return _finite(self.marginal.maximise(np.array([slope, intercept, -math.inf])))

    @cached_property
    def modelled(self) -> Maximum | None:
        """The same under the calibration's own model. A free c has its usual prior."""
        settings = self.settings
        if self.ogive is None or settings.model == "2pl":
            return self.ogive
        start = self.ogive.parameters.copy()
        if settings.model == "1pl":
            start[0] = settings.scale
            return _finite(self.marginal.maximise(start, (1,)))
        if settings.fixed_c is not None:
            start[2] = logit(settings.fixed_c)
            return _finite(self.marginal.maximise(start))
        start[2] = logit(0.2)
        return _finite(self.marginal.maximise(start, (0, 1, 2), beta_prior_on_c))


def _finite(best: Maximum) -> Maximum | None:
    # A badly fitting item converges slowly, and is the last that should go unchecked.
    return best if best.covariance.max() < _LARGEST_VARIANCE else None
