"""`dif`: a group does differently on the item than equally able members of the reference group."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.population import Population
from calibrant.engine.quality.group_contrasts import GroupContrasts
from calibrant.irt.arrays import Array

FLAG = "dif"
_DELTA = 2.35  # from a log odds ratio to the ETS delta scale, on which "harder" is negative

_FEWEST = 20  # in a group
_MOST_GROUPS = 64
_LEAST_INFORMATION = 3.0  # about the rarer answers expected of a group, for the normal to hold
_SMALLEST = 0.25  # the log odds ratio worth a flag
_NAMED = 3


def check(responses: ItemResponses, alpha: float, wanted: str | None) -> Finding | None:
    """Test each of the largest groups against the `wanted` reference, or else the largest."""
    groups = responses.sample.groups
    sizes = Counter(groups)
    ranked = _ranked(sizes, responses.population, wanted)
    if len(ranked) < 2:
        return None
    pooled = responses.ignoring_groups if responses.population.groups else responses
    if pooled.plain_fit is None:
        return None
    (reference, *names), parameters = ranked, pooled.plain_fit.parameters
    contrasts = GroupContrasts(pooled, parameters, _members(groups, reference, names))
    log_odds, variance, information = (each[: len(names)] for each in contrasts.first_step)
    tested = information >= _LEAST_INFORMATION
    chances = 2 * tested.sum() * ndtr(-np.abs(log_odds) / np.sqrt(variance))
    flagged = np.flatnonzero(tested & (chances <= alpha) & (np.abs(log_odds) >= _SMALLEST))
    if not flagged.size:
        return None
    slope, (log_odds, variance, _) = _rise_per_logit(pooled, parameters), contrasts.fitted
    said = [
        f"The item is {'easier' if log_odds[k] > 0 else 'harder'} for group {names[k]!r} "
        f"({sizes[names[k]]:,} responses) than for equally able examinees of {reference!r} "
        f"({sizes[reference]:,}): {_effect(log_odds[k], variance[k], slope)}, p = {chances[k]:.1g}."
        for k in sorted(flagged, key=lambda k: chances[k])[:_NAMED]
    ]
    if flagged.size > _NAMED:
        said.append(f"Further groups that differ: {flagged.size - _NAMED}.")
    if wanted not in (None, reference):
        said.append(f"The reference group {wanted!r} has too few responses to compare with.")
    return Finding(FLAG, " ".join(said))


def _members(groups: Sequence[str | None], reference: str, names: Sequence[str]) -> Array:
    """A column for each name, and a last for all others, who must not count as the reference."""
    index: dict[str | None, int] = {name: column for column, name in enumerate(names)}
    index[reference] = -1
    codes = np.array([index.get(group, len(names)) for group in groups])
    return np.asarray(codes[:, None] == np.arange(codes.max() + 1), np.float64)


def _ranked(sizes: Counter[str | None], population: Population, wanted: str | None) -> list[str]:
    """The groups that are large enough to compare, with the reference first."""
    names = [name for name, size in sizes.items() if name is not None and size >= _FEWEST]
    # Sizes in the whole cohort come first, so that all items have the same reference.
    overall = Counter({name: group.examinees for name, group in population.groups.items()})
    names.sort(key=lambda name: (name != wanted, -overall[name], -sizes[name], name))
    return names[:_MOST_GROUPS]


def _rise_per_logit(responses: ItemResponses, parameters: Array) -> float:
    """The log odds of each further point that a unit of θ adds. For a 0/1 item, it is the slope."""
    points = responses.marginal.points
    curves = responses.model.curves(parameters, points)
    rises = curves * responses.model.log_curve_gradients(parameters, points)[1:-1].sum(axis=0)
    scores, weights = np.arange(len(curves)), responses.population.distribution
    variance = scores**2 @ curves - (scores @ curves) ** 2
    return float(parameters[0] * (scores @ rises @ weights) / (variance @ weights + 1e-12))


def _effect(log_odds: float, variance: float, slope: float) -> str:
    delta = _DELTA * log_odds
    size = "small" if abs(delta) < 1 else "moderate" if abs(delta) < 1.5 else "large"
    shift = f", about {-log_odds / slope:+.2f} in b" if slope > 0.3 else ""
    return f"ETS delta {delta:+.2f} ({size}; standard error {_DELTA * variance**0.5:.2f}){shift}"
