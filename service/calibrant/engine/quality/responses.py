"""One item's responses, as the checks see them."""

import numpy as np

from calibrant.engine.population import Population
from calibrant.engine.sample import Sample, likelihoods, scores
from calibrant.irt.grid import GRID

_POWERS = np.stack([np.ones_like(GRID), GRID], axis=1)


class Responses:
    """Scores, and each examinee's expected ability given the operational test alone.

    Items are assigned on that same evidence, so conditioning on it undoes adaptive assignment.
    """

    def __init__(self, sample: Sample, population: Population) -> None:
        self.count = len(sample)
        self.scores = sample.array(scores)
        self.right = int(self.scores.sum())
        self.likelihoods = sample.array(likelihoods)
        self.population = population
        # The floor keeps an examinee far outside the population from dividing by zero.
        weights = np.maximum(population.weights, 1e-15)[:, None]
        mass, first = (self.likelihoods @ (weights * _POWERS).astype(np.float32)).T
        self.theta = np.divide(first, mass, dtype=np.float64)
