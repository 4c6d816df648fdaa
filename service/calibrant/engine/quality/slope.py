"""`flat_slope`: the item hardly tells abler examinees from weaker ones."""

import math

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.optimize import Maximum
from calibrant.irt.special import expit

FLAG = "flat_slope"

# Slopes of a 0/1 item, as D·a. One is flagged below `_FLAT`, if it is also `_CRITICAL` standard
# errors below `_USEFUL`.
_FLAT = 0.3
_USEFUL = 0.5
_CRITICAL = 2.5
_MOST_FROM_TWO_SCORES = 0.25  # a 0/1 item's greatest information, over its squared slope


def check(responses: ItemResponses) -> Finding | None:
    """The slope must be estimated as flat, and be clearly below a useful one."""
    best, model = responses.plain_fit, responses.model
    if best is None:
        return None
    slope, error = best.parameters[0], math.sqrt(best.covariance[0, 0])
    steeper = _steepness_needed(responses, best)
    flat, useful = _FLAT / steeper, _USEFUL / steeper
    if slope >= min(flat, useful - _CRITICAL * error) or _rises_from_guessing(responses):
        return None
    scale = model.scale
    cause = "the scale is reversed" if model.max_score > 1 else "the key names a distractor"
    return Finding(
        FLAG,
        f"Ability hardly helps on this item. From {responses.count:,} responses alone, its "
        f"{'' if model.polytomous else '2PL '}slope is a = {slope / scale:.2f} (standard error "
        f"{error / scale:.2f}), clearly below {useful / scale:.2f}."
        + (f" A negative slope suggests that {cause}." if slope < -error else ""),
    )


def _steepness_needed(responses: ItemResponses, best: Maximum) -> float:
    """How many times steeper a 0/1 item must be to give this item's information."""
    information = responses.model.ability_terms(best.parameters[1:-1], 0.0, 1.0, 0).information
    return max(math.sqrt(information / _MOST_FROM_TWO_SCORES), 1.0)


def _rises_from_guessing(responses: ItemResponses) -> bool:
    """Whether the ablest do clearly better, as on a hard item that the rest can only guess."""
    if not responses.model.guessing:
        return False
    marginal = responses.marginal
    # A smooth indicator of being more than 2 SDs above the mean.
    ablest = expit(2 * (marginal.points / responses.population.sd - 2))
    gradient, information = responses.trend(marginal.expect(ablest))
    return gradient > 2 * math.sqrt(information)
