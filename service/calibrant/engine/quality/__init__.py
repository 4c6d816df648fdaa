"""Checks of item quality. Each judges the likelihood, never the shrunken estimate."""

from calibrant.engine.estimate import Estimate, Finding
from calibrant.engine.methods import MethodSettings
from calibrant.engine.population import Population
from calibrant.engine.quality import miskey, omission
from calibrant.engine.quality.responses import Responses
from calibrant.engine.sample import Sample


def inspect(
    sample: Sample,
    omitted: int,
    estimate: Estimate | None,
    previous: tuple[Finding, ...],
    population: Population,
    settings: MethodSettings,
    final: bool,
) -> tuple[Finding, ...]:
    """An item's findings now."""
    standing = {finding.flag: finding for finding in previous}
    found = [omission.check(len(sample), omitted)]
    if len(sample):
        found.append(miskey.check(Responses(sample, population), standing.get(miskey.FLAG)))
    return tuple(filter(None, found))
