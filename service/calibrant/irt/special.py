"""The few of SciPy's special functions that every fit needs, under their names there.

Importing `scipy.special` takes 0.12 s, which is a seventh of `calibrant fit` on 26,000 examinees.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_erfc = np.vectorize(math.erfc, [float])


@np.errstate(over="ignore")
def expit(x: ArrayLike) -> Any:
    """The logistic function."""
    return 1 / (1 + np.exp(np.negative(x)))


def log_expit(x: ArrayLike) -> Any:
    return -np.logaddexp(0, np.negative(x))


@np.errstate(divide="ignore", invalid="ignore")
def logit(p: ArrayLike) -> Any:
    return np.log(np.divide(p, np.subtract(1, p)))


def ndtr(z: ArrayLike) -> Any:
    """The standard normal distribution function."""
    return _erfc(np.divide(z, -math.sqrt(2))) / 2


def ndtri(p: ArrayLike) -> Any:
    """Its inverse."""
    from statistics import NormalDist

    return np.vectorize(NormalDist().inv_cdf, [float])(p)[()]


def chdtrc(degrees: int, x: float) -> float:
    """The chance that a chi-square is above `x`, as a finite sum."""
    if x <= 0:
        return 1.0
    powers = (degrees % 2 / 2 + k for k in range(degrees // 2))
    terms = (math.exp(k * math.log(x / 2) - x / 2 - math.lgamma(k + 1)) for k in powers)
    return sum(terms, degrees % 2 * math.erfc(math.sqrt(x / 2)))
