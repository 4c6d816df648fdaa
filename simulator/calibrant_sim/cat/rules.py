"""Selection rules: each values every item for every examinee, and the highest value is given.

A rule is built once for a bank and a grid. It takes the estimates θ̂, of shape (examinees,), and
the weights W, of shape (examinees, points). Single precision doubles the speed.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import factorial

from calibrant.irt.arrays import Array
from calibrant.irt.curves import Curves
from calibrant_sim.cat.design import RuleName
from calibrant_sim.cat.scoring import POINTS, STEP, Floats

Rule = Callable[[Array, Floats], Floats]

_LOGIT_LIMIT = 25.0  # the cube of such odds still fits single precision


def point_information(bank: Curves, points: Array) -> Rule:
    """Fisher information at θ̂."""
    odds_against = _odds_against(bank)
    peak = (bank.slopes**2 * (1 - bank.c)).astype(np.float32)
    c = bank.c.astype(np.float32)
    guessing = c.any()

    def rule(theta: Array, weights: Floats) -> Floats:
        odds = odds_against(theta)
        below = odds + 1
        below *= below
        if guessing:
            lucky = odds * c
            lucky += 1
            below *= lucky
        odds *= peak
        odds /= below
        return odds

    return rule


def kullback_leibler(bank: Curves, points: Array) -> Rule:
    """Σ W(θ) KL(θ̂‖θ)."""
    odds_against = _odds_against(bank)
    mean_log_wrong, mean_log_right = map(_mean_of, _log_curves(bank, points))
    c = bank.c.astype(np.float32)

    def rule(theta: Array, weights: Floats) -> Floats:
        odds = odds_against(theta)
        known = 1 / (1 + odds)
        right, wrong = c + (1 - c) * known, (1 - c) * odds * known
        right *= np.log(right) - mean_log_right(weights)
        right += wrong * (np.log(wrong) - mean_log_wrong(weights))
        return np.asarray(right, np.float32)

    return rule


def double_kullback_leibler(bank: Curves, points: Array) -> Rule:
    """Σ Σ W(θ₁) W(θ₂) KL(θ₁‖θ₂), which reduces to the covariance of P and logit P under W."""
    log_wrong, log_right = _log_curves(bank, points)
    return _covariance(np.exp(log_right), log_right - log_wrong)


def discrimination_index(bank: Curves, points: Array) -> Rule:
    """The variance of P under W."""
    right = np.exp(_log_curves(bank, points)[1])
    return _covariance(right, right)


RULES: dict[RuleName, Callable[[Curves, Array], Rule]] = {
    "pfi": point_information,
    "kl": kullback_leibler,
    "dkl": double_kullback_leibler,
    "gdi": discrimination_index,
}


def rule_for(name: RuleName, bank: Curves, points: Array) -> Rule:
    """A bank with polytomous items allows only Fisher information, interpolated from a table."""
    if bank.max_scores.max() == 1:
        return RULES[name](bank, points)
    table = bank.information(points[:, None], np.arange(len(bank))).astype(np.float32)
    rises = np.diff(table, axis=0, append=table[-1:])

    def rule(theta: Array, weights: Floats) -> Floats:
        beyond, below = np.modf((theta - points[0]) / STEP)
        values: Floats = rises.take(below.astype(np.intp), axis=0)
        values *= beyond[:, None].astype(np.float32)
        values += table.take(below.astype(np.intp), axis=0)
        return values

    return rule


def _odds_against(bank: Curves) -> Callable[[Array], Floats]:
    """exp(D·a·(b − θ)), as its value at the nearest point times a Taylor series for the rest.

    That is as exact as single precision allows, at a third of the cost of the exponential.
    """
    slope = bank.slopes
    logits = np.clip(slope * (bank.locations - POINTS[:, None]), -_LOGIT_LIMIT, _LOGIT_LIMIT)
    table = np.exp(logits).astype(np.float32)
    # A series that ends on an even power stays positive, and the limit keeps it small.
    orders = np.arange(7)[:, None]
    series = (np.clip(-slope, -40, 40) ** orders / factorial(orders)).astype(np.float32)

    def odds(theta: Array) -> Floats:
        nearest = ((theta - POINTS[0]) / STEP + 0.5).astype(np.intp)
        result: Floats = np.vander(theta - POINTS[nearest], 7, True).astype(np.float32) @ series
        result *= table.take(nearest, axis=0)
        return result

    return odds


def _log_curves(bank: Curves, points: Array) -> tuple[Array, Array]:
    table = np.maximum(bank.log_table(points), -_LOGIT_LIMIT)
    return table[bank.first_code].T, table[bank.first_code + 1].T


def _covariance(first: Array, second: Array) -> Rule:
    mean_product, mean_first, mean_second = map(_mean_of, (first * second, first, second))

    def rule(theta: Array, weights: Floats) -> Floats:
        means = mean_first(weights)
        means *= means if first is second else mean_second(weights)
        return np.subtract(mean_product(weights), means, out=means)

    return rule


def _mean_of(curves: Array) -> Callable[[Floats], Floats]:
    """The weighted mean of each column. Curves are smooth, so a few basis curves span them all."""
    basis, sizes, loadings = np.linalg.svd(curves, full_matrices=False)
    kept = sizes * np.abs(basis).max(axis=0) * np.abs(loadings).max(axis=1) > 1e-5
    left = (basis * sizes)[:, kept].astype(np.float32)
    right = loadings[kept].astype(np.float32)
    return lambda weights: (weights @ left) @ right
