"""`miskeyed`: abler examinees get the item right less often."""

import math

from calibrant.engine.estimate import Finding
from calibrant.engine.methods import MethodSettings
from calibrant.engine.population import Population
from calibrant.engine.quality.responses import Responses
from calibrant.engine.sample import Sample

FLAG = "miskeyed"
EARLY = 200  # the responses within which nearly every wrong key shows

# Wald's sequential test: the score must fall below a line in the information. The line's tilt
# keeps a flat item, or a hard one answered by guessing, from reaching it however long it runs.
_START = 5.5
_TILT = 0.15
# Doubt ends when the score has risen this far, or the slope's sign has been measured this well.
_CONFIRMED = 1.5
_ENOUGH_INFORMATION = 60.0


def check(responses: Responses, standing: Finding | None) -> Finding | None:
    """A flag that stands is kept until the slope turns positive, so that it can't flicker."""
    count, right = responses.count, responses.right
    if right in (0, count):
        return standing
    score, information = responses.trend(responses.theta)
    if score >= (0 if standing else -_START - _TILT * information):
        return None
    gap = -score * count / (right * (count - right))
    return Finding(
        FLAG,
        f"Abler examinees do worse. The {right:,} scored right are on average {gap:.2f} lower in "
        f"ability than the {count - right:,} scored wrong (z = "
        f"{score / math.sqrt(information):.1f}). The key may be reversed or name a distractor.",
    )


def doubt(sample: Sample, population: Population, settings: MethodSettings) -> float | None:
    """While the slope may yet be negative: the ability that the next examinees should be far from.

    A selector that trusts the estimate gives a reversed item examinees of one ability, from whom
    the sign of its slope can't be told.
    """
    if len(sample) >= EARLY:
        return None
    responses = Responses(sample, population, settings)
    score, information = responses.trend(responses.theta)
    if score >= _CONFIRMED or information >= _ENOUGH_INFORMATION:
        return None
    return float(responses.theta.mean()) + population.mean
