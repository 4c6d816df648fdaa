"""Pretest-item selectors, by the name that settings use."""

from calibrant.engine.selection.selectors.base import Selector
from calibrant.engine.selection.selectors.information import BayesianDOptimal, DOptimal, Mfi
from calibrant.engine.selection.selectors.min_variance import MinVariance
from calibrant.engine.selection.selectors.random import Random

SELECTORS: dict[str, type[Selector]] = {
    "random": Random,
    "mfi": Mfi,
    "d-optimal": DOptimal,
    "bayesian-d-optimal": BayesianDOptimal,
    "min-variance": MinVariance,
}
