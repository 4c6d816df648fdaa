"""Samples whose true curves are known, made without the simulator."""

import numpy as np
from scipy.special import expit

from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality import inspect
from calibrant.irt.grid import GRID

STANDARD = Population(0.0, 1.0)


def ogive(a=1.0, b=0.0, c=0.0):
    return lambda theta: c + (1 - c) * expit(a * (theta - b))


def sample_of(thetas, chances, rng, se=0.3, groups=None, keep=None):
    """Abilities are measured with normal error, and `keep` selects on the measurement."""
    measured = thetas + se * rng.normal(size=len(thetas))
    right = rng.random(len(thetas)) < chances
    return Sample(
        (
            k,
            Ability(-0.5 * ((GRID - measured[k]) / se) ** 2, measured[k]),
            int(right[k]),
            None if groups is None else groups[k],
        )
        for k in (range(len(thetas)) if keep is None else np.flatnonzero(keep(measured)))
    )


def draw(curve, count, seed=0, **options):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=count)
    return sample_of(thetas, curve(thetas), rng, **options)


def findings(sample, previous=(), final=True, omitted=0, population=STANDARD, **settings):
    """The evidence, by flag."""
    settings = MethodSettings(**{"scale": 1} | settings)
    return dict(inspect(sample, omitted, previous, population, settings, final))
