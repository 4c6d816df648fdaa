"""How well the options chosen fit the idea that certain options are the right ones.

The right options together follow a 3PL curve, and the others share the rest by the nominal model
(Bock, 1972). Each function integrates the parameters out over a prior, and so gives the log of a
marginal likelihood. `counts` is options by `POINTS`.
"""

from functools import cache

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.optimize import Expansion, maximise
from calibrant.irt.special import expit

POINTS: Array = np.linspace(-3.0, 3.0, 13)  # of ability, in SDs from the mean

# The prior of the right options' 3PL curve: a mean and an SD for log a and for b, and values of c.
_LOG_SLOPE, _DIFFICULTY, _FLOORS = (0.15, 0.5), (0.0, 1.5), (0.01, 0.1, 0.2, 0.3)
_CEILING = 0.995  # even the ablest slip
# The prior SDs of an option's intercept and slope in the nominal model: among distractors, and
# among options that are all right.
_DISTRACTORS, _EQUALLY_RIGHT = (0.8, 0.3), (0.7, 0.1)
_LURE = (1.0, 0.7)  # the prior means of both for a lure, a distractor that draws the able
_LURE_CHANCE = 0.3


def if_right(counts: Array, right: list[int]) -> float:
    """The log marginal likelihood if the options numbered in `right` are the right ones."""
    others = np.delete(counts, right, axis=0)
    shares = _nominal(counts[right], _EQUALLY_RIGHT) + _nominal(others, _DISTRACTORS)
    return _curve(counts[right].sum(axis=0), others.sum(axis=0)) + shares


def if_first_is_right(counts: Array, lure: int) -> float:
    """The same for option 0, allowing that option `lure` draws unusually able examinees."""
    plain, lured = (_nominal(counts[1:], _DISTRACTORS, each) for each in (None, lure - 1))
    shares = np.logaddexp(plain + np.log1p(-_LURE_CHANCE), lured + np.log(_LURE_CHANCE))
    return _curve(counts[0], counts[1:].sum(axis=0)) + float(shares)


def _curve(right: Array, wrong: Array) -> float:
    log_prior, log_right, log_wrong = _curves()
    return float(np.logaddexp.reduce(log_prior + log_right @ right + log_wrong @ wrong))


@cache
def _curves() -> tuple[Array, Array, Array]:
    axes = np.linspace(-1.0, 1.2, 7), np.linspace(-4.0, 4.0, 25), np.array(_FLOORS)
    log_a, b, c = (each.reshape(-1, 1) for each in np.meshgrid(*axes))
    departures = (log_a - _LOG_SLOPE[0]) / _LOG_SLOPE[1], (b - _DIFFICULTY[0]) / _DIFFICULTY[1]
    log_prior = -0.5 * np.square(departures).sum(axis=0).ravel()
    chances = c + (1 - c) * _CEILING * expit(np.exp(log_a) * (POINTS - b))
    return log_prior - np.logaddexp.reduce(log_prior), np.log(chances), np.log1p(-chances)


def _nominal(counts: Array, sds: tuple[float, float], lure: int | None = None) -> float:
    """The nominal model's log marginal likelihood, by Laplace's approximation.

    The parameters are every option's intercept, and then every option's slope.
    """
    options, totals = len(counts), counts.sum(axis=0)
    if options < 2:
        return 0.0
    design = np.array([np.ones(len(POINTS)), POINTS])
    precisions, means = np.repeat(np.array(sds) ** -2, options), np.zeros(2 * options)
    if lure is not None:
        means[[lure, options + lure]] = _LURE

    def expand(parameters: Array) -> Expansion:
        logits, departures = parameters.reshape(2, -1).T @ design, parameters - means
        log_shares = logits - np.logaddexp.reduce(logits)
        shares = np.exp(log_shares)
        spread = (np.eye(options)[..., None] - shares[:, None]) * shares * totals
        information = np.einsum("ijp,xp,yp->xiyj", spread, design, design)
        return Expansion(
            float((counts * log_shares).sum() - precisions @ departures**2 / 2),
            (design @ (counts - totals * shares).T).ravel() - precisions * departures,
            information.reshape(len(means), -1) + np.diag(precisions),
        )

    best = maximise(expand, means)
    return best.value + float(np.linalg.slogdet(best.covariance * precisions).logabsdet) / 2
