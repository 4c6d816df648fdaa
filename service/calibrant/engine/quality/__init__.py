"""Checks of item quality. Each judges the likelihood, never the shrunken estimate."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.quality import (
    dependence,
    dif,
    difficulty,
    misfit,
    miskey,
    omission,
    slope,
    steps,
    suggested_key,
)
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.quality.dif_references import References

# The engine checks an item after this many responses. The false-alarm rates depend on it.
CHECK_EVERY = 10
# Nearly all of the chance of a false flag is kept for the last look, which has the most power.
_INTERIM_ALPHA = 0.001
_FINAL_ALPHA = 0.035
_FIRST_MILESTONE = 50
_EVERY_TIME = (steps.UNUSED, omission.FLAG)  # these are cheap, and so never carried over


class Inspection(NamedTuple):
    findings: tuple[Finding, ...]
    dif: tuple[Comparison, ...] | None = None  # None where the last comparisons stand


def inspect(
    responses: ItemResponses,
    omitted: int,
    previous: tuple[Finding, ...],
    final: bool,
    references: References,
    mates: Callable[[], Mapping[str, dependence.Residuals | None]] | None = None,
    full: bool = False,
) -> Inspection:
    """An item's findings. Those whose check is not due are carried over from `previous`.

    `mates` gives the residuals of the other items of its set, if it is in one.
    """
    count = responses.count
    standing = {finding.flag: finding for finding in previous if finding.flag not in _EVERY_TIME}
    key = standing.pop(miskey.FLAG, None)
    others: list[Finding | None] = list(standing.values())
    full = full or final or _is_milestone(count)
    comparisons: tuple[Comparison, ...] | None = () if full or not count else None
    if count and (full or _key_is_due(count)):
        key = suggested_key.check(responses, miskey.check(responses, key), key)
        if key:
            others, comparisons = [], ()  # a wrong key explains the rest
        elif full:
            alpha = _FINAL_ALPHA if final else _INTERIM_ALPHA
            unfair, comparisons = dif.check(responses, alpha, references)
            others = [
                slope.check(responses),
                difficulty.check(responses),
                steps.check_order(responses, alpha),
                misfit.check(responses, alpha),
                unfair,
                dependence.check(responses, mates()) if mates else None,
            ]
    unused = steps.check_use(responses) if final or count >= _FIRST_MILESTONE else None
    findings = filter(None, [key, *others, unused, omission.check(count, omitted)])
    return Inspection(tuple(findings), comparisons)


def _is_milestone(count: int) -> bool:
    """Whether 50, 100, 200, 500, 1,000, 2,000 and so on was passed since the last call."""
    leading = str(count // CHECK_EVERY).rstrip("0")
    return count >= _FIRST_MILESTONE and leading in ("1", "2", "5")


def _key_is_due(count: int) -> bool:
    """Every 10 responses while a wrong key is likeliest to show, then every 50, then 500."""
    return count % (CHECK_EVERY if count < 200 else 50 if count < 1000 else 500) < CHECK_EVERY
