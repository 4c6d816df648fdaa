"""Checks of item quality. Each judges the likelihood, never the shrunken estimate."""

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality import dif, difficulty, misfit, miskey, omission, slope
from calibrant.engine.quality.responses import Responses

_INTERVAL = 10  # responses between the engine's calls
# Nearly all of the chance of a false flag is kept for the last look, which has the most power.
_INTERIM_ALPHA = 0.001
_FINAL_ALPHA = 0.035


def inspect(
    sample: Sample,
    omitted: int,
    previous: tuple[Finding, ...],
    population: Population,
    settings: MethodSettings,
    final: bool,
) -> tuple[Finding, ...]:
    """An item's findings. Those whose check is not due are carried over from `previous`."""
    count = len(sample)
    standing = {finding.flag: finding for finding in previous}
    standing.pop(omission.FLAG, None)
    key = standing.pop(miskey.FLAG, None)
    others: list[Finding | None] = list(standing.values())
    full = final or _is_milestone(count)
    if count and (full or _key_is_due(count)):
        responses = Responses(sample, population, settings)
        key = miskey.check(responses, key)
        if key:
            others = []  # a wrong key explains the rest
        elif full:
            alpha = _FINAL_ALPHA if final else _INTERIM_ALPHA
            others = [
                slope.check(responses),
                difficulty.check(responses),
                misfit.check(responses, alpha),
                dif.check(responses, [each[3] for each in sample.observations], alpha),
            ]
    return tuple(filter(None, [key, *others, omission.check(count, omitted)]))


def _is_milestone(count: int) -> bool:
    """Whether 50, 100, 200, 500, 1,000, 2,000 and so on was passed since the last call."""
    leading = str(count // _INTERVAL).rstrip("0")
    return count >= 50 and leading in ("1", "2", "5")


def _key_is_due(count: int) -> bool:
    """At every call while a wrong key is most likely to show, then ever more rarely."""
    return count % (_INTERVAL if count < 200 else 50 if count < 1000 else 500) < _INTERVAL
