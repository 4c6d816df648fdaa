"""How far a drifting item's b has moved, by maximum likelihood.

The sums that raise the flag understate a large shift, and mix a late one with the time before it.
So an item under suspicion also gathers its marginal log-likelihood at several shifts, a stretch of
responses at a time.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

FURTHEST = 4.0
# Whole steps of the grid, so that a shifted curve is the bank's own table moved along.
_SHIFTS = np.array([-FURTHEST, -3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, FURTHEST])
_SHIFTED = np.abs(GRID - (GRID - _SHIFTS[:, None])[..., None]).argmin(axis=2)
_FINE = np.linspace(-FURTHEST, FURTHEST, 1601)
_LEAST_LOG = -30.0  # keeps a ratio of chances finite

_STRETCH = 100  # responses
_MOST_STRETCHES = 12
# A change of shift is accepted where it raises the log-likelihood by this much.
_CHANGE = 3.0
_TWO_ERRORS = 2.0  # how far a log-likelihood falls over two standard errors


class Stretch(NamedTuple):
    """Consecutive responses to one item, and their log-likelihood at each shift."""

    responses: int
    log_likelihoods: tuple[float, ...]


class Shift(NamedTuple):
    """The change in b, its standard error, and the number of responses that it rests on."""

    size: float
    error: float
    responses: int


def log_likelihoods(log_curves: Array, posteriors: Array) -> Array:
    """The log-likelihood of each shift against none, for examinees who earned one score.

    `log_curves` is that score's log-probability on the grid, and `posteriors` has their rows.
    """
    chances = np.exp(np.maximum(log_curves, _LEAST_LOG))
    return np.asarray(np.log(posteriors @ (chances[_SHIFTED] / chances).T).sum(axis=0))


def extended(stretches: Sequence[Stretch], responses: int, added: Array) -> tuple[Stretch, ...]:
    """The stretches after one more block's responses. Only the latest are kept."""
    kept = list(stretches)
    if kept and kept[-1].responses < _STRETCH:
        last = kept.pop()
        responses, added = responses + last.responses, added + last.log_likelihoods
    # Rounded, since every checkpoint stores them.
    kept.append(Stretch(responses, tuple(added.round(2).tolist())))
    return tuple(kept[-_MOST_STRETCHES:])


def likeliest_shift(stretches: Sequence[Stretch]) -> Shift:
    """The maximum-likelihood shift, from the stretches since it last changed."""
    counts: Indices = np.array([stretch.responses for stretch in stretches])
    profiles = np.array([stretch.log_likelihoods for stretch in stretches]) @ _interpolation()
    first = _last_change(profiles)
    # The first stretch may have begun before the change, and was picked for looking extreme.
    if counts[first + 1 :].sum() >= _STRETCH:
        first += 1
    profile = profiles[first:].sum(axis=0)
    best = _FINE[profile.argmax()]
    reach = np.abs(_FINE[profile >= profile.max() - _TWO_ERRORS] - best).max()
    return Shift(float(best), float(reach / 2), int(counts[first:].sum()))


def _last_change(profiles: Array) -> int:
    """The first stretch after the last clear change, by binary segmentation."""
    first = 0
    for _ in range(len(profiles) - 1):
        before = profiles[first:].cumsum(axis=0)
        whole = before[-1]
        gains = before.max(axis=1) + (whole - before).max(axis=1) - whole.max()
        if gains.max() < _CHANGE:
            break
        first += int(gains.argmax()) + 1
    return first


@cache
def _interpolation() -> Array:
    """The matrix that interpolates from `_SHIFTS` to `_FINE`, by a natural cubic spline."""

    def basis(points: Array) -> Array:
        return np.vstack([np.abs(points - _SHIFTS[:, None]) ** 3, points**0, points])

    at_knots = basis(_SHIFTS)
    straight_at_the_ends = np.vstack([at_knots[-2:].T, np.zeros((2, 2))])
    return np.linalg.solve(np.hstack([at_knots, straight_at_the_ends]), basis(_FINE))[:-2]
