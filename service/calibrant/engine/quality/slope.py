"""`flat_slope`: the item hardly tells abler examinees from weaker ones."""

import math

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.optimize import Maximum
from calibrant.irt.special import expit

FLAG = "flat_slope"

# In logits per unit of θ, which is D × a, on a 0/1 item.
_FLAT = 0.3
_USEFUL = 0.5
_CRITICAL = 2.5
_MOST_FROM_TWO_SCORES = 0.25  # information, per squared slope


def check(responses: ItemResponses) -> Finding | None:
    """The slope must be estimated as flat, and be clearly below a useful one."""
    best, model = responses.plain_fit, responses.model
    if best is None:
        return None
    slope, error = best.parameters[0], math.sqrt(best.covariance[0, 0])
    worth = _worth(responses, best)
    flat, useful = _FLAT / worth, _USEFUL / worth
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


def _worth(responses: ItemResponses, best: Maximum) -> float:
    """How much steeper a 0/1 item must be to tell as much: more scores tell more."""
    information = responses.model.ability_terms(best.parameters[1:-1], 0.0, 1.0, 0).information
    return max(math.sqrt(information / _MOST_FROM_TWO_SCORES), 1.0)


def _rises_from_guessing(responses: ItemResponses) -> bool:
    """Whether the ablest leave a floor of guessing that the item's model allows for."""
    if not responses.model.guessing:
        return False
    marginal = responses.marginal
    ablest = expit(2 * (marginal.points / responses.population.sd - 2))
    gradient, information = responses.trend(marginal.expect(ablest))
    return gradient > 2 * math.sqrt(information)
