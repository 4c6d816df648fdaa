"""`dif`: equally able examinees do differently on the item according to their group.

A score test of a shift in the logit, each group against all others. Where groups differ in
ability, the group says something about θ that the operational test left open, and so goes with
the answer even on a fair item. The test subtracts that covariance. It needs only the chance of
each group given ability, which adaptive assignment leaves as it is.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array

FLAG = "dif"

_FEWEST = 20  # in a group, and outside it
_MOST_GROUPS = 64
_LEAST_INFORMATION = 3.0  # about the rarer answers expected of a group, for the normal to hold
_SMALLEST = 0.25  # the log odds ratio worth a flag
_REACH = 2.5  # SDs of ability, where the chance of a group levels off
_DELTA = -2.35  # from a log odds ratio to the ETS delta scale, with "harder" negative


def check(responses: ItemResponses, alpha: float) -> Finding | None:
    """Test the largest groups. Examinees without a group are left out."""
    responses, groups = (
        responses.ignoring_groups if responses.population.groups else responses,
        responses.sample.groups,
    )
    sizes = Counter(groups)
    grouped = len(groups) - sizes.pop(None, 0)
    ranked = sorted(sizes, key=lambda name: (-sizes[name], name))[:_MOST_GROUPS]
    names = [name for name in ranked if _FEWEST <= sizes[name] <= grouped - _FEWEST]
    if not names or responses.plain_fit is None:
        return None
    if len(sizes) == 2:
        names = names[1:]  # one comparison, told from the smaller group's side
    index = {None: -2} | {name: column for column, name in enumerate(names)}
    codes = np.array([index.get(group, -1) for group in groups])
    members = (codes[:, None] == np.arange(len(names))).astype(np.float64)
    gradient, information, variance = _shift_terms(
        responses, responses.plain_fit.parameters, members, codes > -2
    )
    tested = information >= _LEAST_INFORMATION
    harder = -gradient / np.maximum(information, _LEAST_INFORMATION)
    chances = 2 * tested.sum() * ndtr(-np.abs(gradient) / np.sqrt(variance + 1e-12))
    flagged = np.flatnonzero(tested & (chances <= alpha) & (np.abs(harder) >= _SMALLEST))
    if not flagged.size:
        return None
    slope = _rise_per_logit(responses, responses.plain_fit.parameters)
    return Finding(
        FLAG,
        " ".join(
            f"The item is {'harder' if harder[k] > 0 else 'easier'} for group {names[k]!r} "
            f"({sizes[names[k]]:,} of {grouped:,} responses) than for equally able others: "
            f"{_effect(harder[k], slope)}, p = {chances[k]:.1g}."
            for k in sorted(flagged, key=lambda k: chances[k])[:3]
        ),
    )


def _shift_terms(
    responses: ItemResponses, parameters: Array, members: Array, counted: NDArray[np.bool_]
) -> tuple[Array, Array, Array]:
    """For each column of `members`: the gradient of its shift, its information and its variance."""
    marginal = responses.marginal
    curves = responses.model.curves(parameters, marginal.points)
    mean, square = np.arange(len(curves)) ** np.array([[1], [2]]) @ curves
    standard = marginal.points / responses.population.sd
    bounded = np.tanh(standard / _REACH)
    shapes = np.array([np.ones_like(standard), standard, bounded**2, bounded**3])
    means = marginal.expect(np.vstack([shapes, shapes * mean, square])) * counted
    ability, joint = np.split(means[:-1], 2)
    expected = joint[0]
    weights = means[-1] - expected**2
    inverse = np.linalg.pinv((ability * weights) @ ability.T, hermitian=True)
    # Each group's chance as a curve in θ, and each examinee's departure from it.
    chance = inverse @ (ability * weights) @ members
    surprise = members - ability.T @ chance
    shared = (joint - ability * expected).sum(axis=1)
    gradient = (responses.scores - expected) @ surprise - shared @ chance
    # What the error in `chance` adds.
    leverage = weights * (shared @ inverse @ ability)
    surprise **= 2
    return gradient, weights @ surprise, (weights + leverage**2) @ surprise


def _rise_per_logit(responses: ItemResponses, parameters: Array) -> float:
    """The log odds of each further point that a unit of θ adds. For a 0/1 item, it is the slope."""
    points = responses.marginal.points
    curves = responses.model.curves(parameters, points)
    rises = curves * responses.model.log_curve_gradients(parameters, points)[1:-1].sum(axis=0)
    scores, weights = np.arange(len(curves)), responses.population.distribution
    variance = scores**2 @ curves - (scores @ curves) ** 2
    return float(parameters[0] * (scores @ rises @ weights) / (variance @ weights + 1e-12))


def _effect(harder: float, slope: float) -> str:
    delta = _DELTA * harder
    size = "small" if abs(delta) < 1 else "moderate" if abs(delta) < 1.5 else "large"
    shift = f", about {harder / slope:+.2f} in b" if slope > 0.3 else ""
    return f"ETS delta {delta:+.2f} ({size}){shift}"
