"""`too_easy` and `too_hard`: the item lies beyond these examinees, so b can't be placed."""

import math

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses

_FEWEST = 20
# Limits for the share of the points missed on an easy item, or earned on a hard one. Below the
# first the item is flagged at once, and above the others never.
_VANISHING = 0.02
_UNCOMMON = 0.2
_UNCOMMON_WITH_GUESSING = 0.35
# In between, b must be estimated `_BEYOND` this many SDs from the population's mean, and be
# `_CRITICAL` standard errors outside `_WITHIN`.
_BEYOND = 3.5
_WITHIN = 2.0
_CRITICAL = 2.0


def check(responses: ItemResponses) -> Finding | None:
    """Nearly all answers are alike, or b is estimated far out and is clearly not within reach."""
    count, highest = responses.count, responses.model.max_score
    points, possible = int(responses.scores.sum()), count * highest
    rarer = min(points, possible - points) / possible
    easy = 2 * points > possible
    guessed = not easy and responses.model.guessing
    if count < _FEWEST or rarer > (_UNCOMMON_WITH_GUESSING if guessed else _UNCOMMON):
        return None
    flag, side = ("too_easy", -1) if easy else ("too_hard", 1)
    if highest == 1:
        tally = f"{points:,} of {count:,} examinees ({points / count:.0%}) got this item right"
        missing = "are wrong" if easy else "are right"
    else:
        tally = f"{count:,} examinees scored {points / count:.2f} out of {highest} on average"
        missing = "miss points" if easy else "earn points"
    if rarer <= _VANISHING:
        return Finding(flag, f"{tally}: too few answers {missing} to place its difficulty.")
    # Under the item's own model, so that the evidence speaks of the b that is reported.
    best = responses.own_fit
    if best is None:
        return None
    # A narrow cohort still places items a few logits away.
    unit = side * max(responses.population.sd, 1.0)
    # `line` times `beyond` or `within` is the item's mean logit at that ability. It is 0 at b.
    line, covariance = best.parameters[:-1], best.covariance[:-1, :-1]
    beyond, within = (np.array([at * unit, *[1 / highest] * highest]) for at in (_BEYOND, _WITHIN))
    error = math.sqrt(within @ covariance @ within)
    if side * line @ beyond > 0 or -side * line @ within < _CRITICAL * error:
        return None
    if line[0] <= 0:
        return Finding(flag, f"{tally}, and abler ones did no better: its difficulty has no place.")
    return Finding(
        flag,
        f"{tally}. The responses alone put its difficulty {'below' if easy else 'above'} "
        f"{responses.population.mean + _BEYOND * unit:.1f}, where there are almost no examinees.",
    )
