"""`too_easy` and `too_hard`: the item lies beyond these examinees, so b can't be placed."""

import math

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.quality.responses import Responses

_FEWEST = 20
# Shares of the rarer answer.
_VANISHING = 0.02
_UNCOMMON = 0.2
_UNCOMMON_WITH_GUESSING = 0.35
# Distances from the population's mean, in its SDs.
_BEYOND = 3.5
_WITHIN = 2.0
_CRITICAL = 2.0


def check(responses: Responses) -> Finding | None:
    """Nearly all answers are alike, or b is estimated far out and is clearly not within reach."""
    count, right = responses.count, responses.right
    rarer = min(right, count - right) / count
    easy = 2 * right > count
    guessed = not easy and responses.settings.model == "3pl"
    if count < _FEWEST or rarer > (_UNCOMMON_WITH_GUESSING if guessed else _UNCOMMON):
        return None
    flag, side = ("too_easy", -1) if easy else ("too_hard", 1)
    tally = f"{right:,} of {count:,} examinees ({right / count:.0%}) got this item right"
    if rarer <= _VANISHING:
        missing = "wrong" if easy else "right"
        return Finding(flag, f"{tally}: too few answers are {missing} to place its difficulty.")
    best = responses.modelled if guessed else responses.ogive
    if best is None:
        return None
    # A narrow cohort still places items a few logits away.
    unit = side * max(responses.population.sd, 1.0)
    line, covariance = best.parameters[:2], best.covariance[:2, :2]
    beyond, within = np.array([_BEYOND * unit, 1]), np.array([_WITHIN * unit, 1])
    error = math.sqrt(within @ covariance @ within)
    if side * line @ beyond > 0 or -side * line @ within < _CRITICAL * error:
        return None
    return Finding(
        flag,
        f"{tally}. The responses alone put its difficulty {'below' if easy else 'above'} "
        f"{responses.population.mean + _BEYOND * unit:.1f}, where there are almost no examinees.",
    )
