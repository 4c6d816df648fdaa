"""`flat_slope`: the item hardly tells abler examinees from weaker ones."""

import math

from calibrant.engine.estimate import Finding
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
    if slope >= min(_FLAT, _USEFUL - _CRITICAL * error) or responses.rises_from_guessing:
        return None
    scale = responses.settings.scale
    return Finding(
        FLAG,
        f"Ability hardly helps on this item. From {responses.count:,} responses alone, its 2PL "
        f"slope is a = {slope / scale:.2f} (standard error {error / scale:.2f}), clearly below "
        f"{_USEFUL / scale:.2f}."
        + (" A negative slope suggests that the key names a distractor." if slope < -error else ""),
    )
