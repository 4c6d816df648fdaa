"""Samples whose true curves are known, made without the simulator."""

import numpy as np
from scipy.special import expit

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality import inspect
from calibrant.engine.quality.dif_references import References
from calibrant.irt.grid import GRID
from tests.curves import draw_scores
from tests.findings import by_flag

STANDARD = Population(0.0, 1.0)


def ogive(a=1.0, b=0.0, c=0.0):
    return lambda theta: c + (1 - c) * expit(a * (theta - b))


def sample_of(thetas, chances, rng, se=0.3, groups=None, keep=None):
    """Abilities are measured with normal error, and `keep` selects on the measurement.

    `chances` are those of a right answer, or a row of each score's.
    """
    measured = thetas + se * rng.normal(size=len(thetas))
    scores = (
        draw_scores(rng, chances) if np.ndim(chances) == 2 else rng.random(len(thetas)) < chances
    )
    kept = range(len(thetas)) if keep is None else np.flatnonzero(keep(measured)).tolist()
    return Sample(
        list(kept),
        [Ability(-0.5 * ((GRID - measured[k]) / se) ** 2, measured[k]) for k in kept],
        [int(scores[k]) for k in kept],
        [None if groups is None else groups[k] for k in kept],
    )


def draw(curve, count, seed=0, **options):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=count)
    return sample_of(thetas, curve(thetas), rng, **options)


def findings(
    sample, previous=(), final=True, omitted=0, population=STANDARD, item=None, **settings
):
    """The evidence, by flag."""
    model = MethodSettings(**{"scale": 1} | settings).model_of(PretestItem(id="new", **item or {}))
    responses = ItemResponses(model, sample, population)
    return by_flag(inspect(responses, omitted, previous, final, References()).findings)
