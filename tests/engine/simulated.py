"""Examinees with normal likelihoods, whose marginal likelihood is easy to work out another way."""

import numpy as np

from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.inputs import OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.irt.grid import GRID
from calibrant.irt.response import probability


def measured(rng, thetas, se=0.3):
    observed = thetas + se * rng.normal(size=len(thetas))
    return [Ability(-0.5 * ((GRID - each) / se) ** 2, each) for each in observed]


def sample_of(abilities, scores):
    pairs = enumerate(zip(abilities, scores, strict=True))
    return Sample((k, ability, int(score), None) for k, (ability, score) in pairs)


def answers(seed, count, a, b, c=0.0, scale=1.0):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=count)
    return sample_of(measured(rng, thetas), rng.random(count) < probability(thetas, a, b, c, scale))


def bank_of(a, b, scale=1.0):
    bank = Bank(scale)
    pairs = enumerate(zip(a, b, strict=True))
    bank.revise([OperationalItem(id=f"op{k}", a=slope, b=place) for k, (slope, place) in pairs])
    return bank
