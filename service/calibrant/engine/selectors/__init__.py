"""Pretest-item selectors, by the name that settings use."""

from calibrant.engine.selectors.base import Selector
from calibrant.engine.selectors.information import BayesianDOptimal, DOptimal, Mfi
from calibrant.engine.selectors.min_variance import MinVariance
from calibrant.engine.selectors.random import Random

SELECTORS: dict[str, type[Selector]] = {
    "random": Random,
    "mfi": Mfi,
    "d-optimal": DOptimal,
    "bayesian-d-optimal": BayesianDOptimal,
    "min-variance": MinVariance,
}
