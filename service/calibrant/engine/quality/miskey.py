"""`miskeyed`: abler examinees score lower, as under a wrong key or a reversed scale.

A sequential score test of the slope, whose limits are lines in the information (Wald, 1947).
"""

import math
from typing import NamedTuple

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses

FLAG = "miskeyed"


class _Line(NamedTuple):
    """A limit for the slope's gradient: it is crossed below −margin − rate × information."""

    margin: float
    rate: float

    def is_crossed(self, gradient: float, information: float) -> bool:
        return gradient < -self.margin - self.rate * information


# `python -m benchmarks.quality.keys` measures what these limits find, and how often they err. A
# hard item is flat among those who guess, and must not be paused for that. So crossing `_USUAL`
# also takes a clear z. Crossing `_BEYOND_GUESSING` takes none, but weak examinees must then score
# better than guessing would give.
_USUAL = _Line(3.0, 0.2)
_CRITICAL_Z = 3.0
# Under the 3PL, a hard item's curve may even dip, where a distractor draws middling examinees.
_CRITICAL_Z_AT_FLOOR = 3.5
_BEYOND_GUESSING = _Line(4.0, 0.3)
_WEAK = -0.3  # examinees below this many SDs from the mean are weak
_GUESSING = 0.3  # the most that weak examinees get right by guessing


def check(responses: ItemResponses, standing: Finding | None) -> Finding | None:
    """A flag that stands is kept until the slope turns positive, so that it can't flicker."""
    if responses.all_alike:
        return standing
    gradient, information = responses.trend(responses.theta)
    if gradient >= 0:
        return None
    z = gradient / math.sqrt(information)
    if not (
        standing
        or (_USUAL.is_crossed(gradient, information) and z < -_critical_z(responses))
        or (_BEYOND_GUESSING.is_crossed(gradient, information) and _weak_beat_guessing(responses))
    ):
        return None
    return Finding(FLAG, f"Abler examinees do worse. {_evidence(responses, z)}")


def _critical_z(responses: ItemResponses) -> float:
    at_floor = responses.model.guessing and not _weak_beat_guessing(responses)
    return _CRITICAL_Z_AT_FLOOR if at_floor else _CRITICAL_Z


def _evidence(responses: ItemResponses, z: float) -> str:
    high = responses.scores > responses.scores.mean()
    gap = responses.theta[~high].mean() - responses.theta[high].mean()
    if responses.model.max_score == 1:
        words, cause = ("right", "wrong"), "The key may be reversed or name a distractor."
    else:
        words = f"{responses.scores[high].min()} or more", "less"
        cause = "The scale may be reversed."
    return (
        f"The {high.sum():,} scored {words[0]} are on average {gap:.2f} lower in ability than the "
        f"{(~high).sum():,} scored {words[1]} (z = {z:.1f}). {cause}"
    )


def _weak_beat_guessing(responses: ItemResponses) -> bool:
    weak = responses.scores[responses.theta < _WEAK * responses.population.sd]
    excess = weak.sum() / responses.model.max_score - _GUESSING * weak.size
    return bool(excess > 2 * math.sqrt(_GUESSING * (1 - _GUESSING) * weak.size))
