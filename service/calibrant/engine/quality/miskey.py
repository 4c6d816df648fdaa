"""`miskeyed`: abler examinees get the item right less often."""

import math

from calibrant.engine.estimate import Finding
from calibrant.engine.quality.responses import Responses

FLAG = "miskeyed"

_FEWEST = 20
_START = 4.0
_STEP = 0.1


def check(responses: Responses, standing: Finding | None) -> Finding | None:
    """A sequential score test of a negative slope against a flat one."""
    count, right = responses.count, responses.right
    if count < _FEWEST or right in (0, count):
        return standing
    score, information = responses.trend(responses.theta)
    if score >= (0 if standing else -_START - _STEP * information):
        return None
    gap = -score * count / (right * (count - right))
    return Finding(
        FLAG,
        f"Abler examinees do worse. The {right:,} scored right are on average {gap:.2f} lower in "
        f"ability than the {count - right:,} scored wrong (z = "
        f"{score / math.sqrt(information):.1f}). The key may be reversed or name a distractor.",
    )
