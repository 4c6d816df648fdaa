"""Examinees with normal likelihoods, whose marginal likelihood is easy to work out another way."""

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID
from calibrant.irt.models import model_for
from tests.curves import chances, draw_scores, probability


def measured(rng, thetas, se=0.3):
    observed = thetas + se * rng.normal(size=len(thetas))
    return [Ability(-0.5 * ((GRID - each) / se) ** 2, each) for each in observed]


def sample_of(abilities, scores):
    count = len(scores)
    return Sample(list(range(count)), list(abilities), list(map(int, scores)), [None] * count)


def estimate_of(responses, a, b, c, se_a, se_b, se_c=0.0, r_ab=0.0, r_ac=0.0, r_bc=0.0):
    """Of a 0/1 item, from standard errors and correlations."""
    errors = np.array([se_a, se_b, se_c])
    covariance = np.outer(errors, errors) * [[1, r_ab, r_ac], [r_ab, 1, r_bc], [r_ac, r_bc, 1]]
    model = model_for("3pl" if c else "2pl", fixed_c=None if se_c else c)
    return Estimate.of(model, responses, np.array([a, b, c]), covariance)


def scored(seed, count, model, a, thresholds, scale=1.0):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=count)
    scores = draw_scores(rng, chances(model, thetas, a, thresholds, scale=scale))
    return sample_of(measured(rng, thetas), scores)


def answers(seed, count, a, b, c=0.0, scale=1.0):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=count)
    return sample_of(measured(rng, thetas), rng.random(count) < probability(thetas, a, b, c, scale))


def bank_of(a, b, scale=1.0):
    bank = Bank(scale)
    pairs = enumerate(zip(a, b, strict=True))
    bank.revise([OperationalItem(id=f"op{k}", a=slope, b=place) for k, (slope, place) in pairs])
    return bank


def fit(estimator, sample, last=None, b_guess=None, item=None, **options):
    """For an N(0, 1) population, under the prior of an empty bank."""
    chosen = MethodSettings(**{"scale": 1} | options)
    model = chosen.model_of(PretestItem(id="new", **item or {}))
    prior = Prior.start(chosen, Bank(chosen.scale), model.family).for_item(b_guess)
    return estimator().fit(ItemResponses(model, sample, Population(0.0, 1.0)), last, prior)


def numbers(estimate):
    return (*estimate.values, *np.sqrt(np.diagonal(estimate.covariance)))


def block_of(abilities, groups=None, first=0):
    groups = [None] * len(abilities) if groups is None else groups
    return list(map(Evidence, range(first, first + len(abilities)), abilities, groups))
