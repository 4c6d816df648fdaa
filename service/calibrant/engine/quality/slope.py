"""`flat_slope`: the item hardly tells abler examinees from weaker ones."""

import math

import numpy as np
from scipy.special import expit

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.quality.responses import Responses

FLAG = "flat_slope"

# In logits per unit of θ, which is D × a.
_FLAT = 0.3
_USEFUL = 0.5
_CRITICAL = 2.5


def check(responses: Responses) -> Finding | None:
    """The slope must be estimated as flat, and be clearly below a useful one."""
    if responses.ogive is None:
        return None
    slope, error = responses.ogive.parameters[0], math.sqrt(responses.ogive.covariance[0, 0])
    if slope >= min(_FLAT, _USEFUL - _CRITICAL * error) or _rises_from_guessing(responses):
        return None
    scale = responses.settings.scale
    return Finding(
        FLAG,
        f"Ability hardly helps on this item. From {responses.count:,} responses alone, its 2PL "
        f"slope is a = {slope / scale:.2f} (standard error {error / scale:.2f}), clearly below "
        f"{_USEFUL / scale:.2f}."
        + (" A negative slope suggests that the key names a distractor." if slope < -error else ""),
    )


def _rises_from_guessing(responses: Responses) -> bool:
    """Whether the ablest leave a floor of guessing that the calibration's model allows for."""
    if responses.settings.model != "3pl":
        return False
    ablest = expit(2 * (responses.points / responses.population.sd - 2))
    score, information = responses.trend(
        responses.marginal.expect(ablest[None])[0].astype(np.float64)
    )
    return score > 2 * math.sqrt(information)
