"""`miskeyed`: abler examinees get the item right less often.

A sequential score test of the slope, whose limits are lines in the information (Wald, 1947).
"""

import math

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality.responses import Responses

FLAG = "miskeyed"

# A hard item is flat over those who guess, and a flat item must not be paused. So an item that
# guessing could explain needs a z as well as a line.
_CRITICAL = 3.0
_WEAK = -0.3  # in SDs from the mean
_GUESSING = 0.3


def check(responses: Responses, standing: Finding | None) -> Finding | None:
    """A flag that stands is kept until the slope turns positive, so that it can't flicker."""
    count, right = responses.count, responses.right
    if right in (0, count):
        return standing
    score, information = responses.trend(responses.theta)
    if score >= 0:
        return None
    z = score / math.sqrt(information)
    if not (
        standing
        or (score < -3 - 0.2 * information and z < -_CRITICAL)
        or (score < -4 - 0.3 * information and _weak_beat_guessing(responses))
    ):
        return None
    gap = -score * count / (right * (count - right))
    return Finding(
        FLAG,
        f"Abler examinees do worse. The {right:,} scored right are on average {gap:.2f} lower in "
        f"ability than the {count - right:,} scored wrong (z = {z:.1f}). The key may be reversed "
        "or name a distractor.",
    )


def doubt(sample: Sample, population: Population, settings: MethodSettings) -> float | None:
    """While the slope may be flat or negative: the ability that examinees should be far from.

    A selector that trusts the estimate gives such an item examinees of one ability, from whom its
    slope can't be told.
    """
    responses = Responses(sample, population, settings)
    score, information = responses.trend(responses.theta)
    if score >= 1 + 0.25 * information:
        return None
    return float(responses.theta.mean()) + population.mean


def _weak_beat_guessing(responses: Responses) -> bool:
    weak = responses.scores[responses.theta < _WEAK * responses.population.sd]
    excess = weak.sum() - _GUESSING * weak.size
    return bool(excess > 2 * math.sqrt(_GUESSING * (1 - _GUESSING) * weak.size))
