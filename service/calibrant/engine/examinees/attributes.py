"""An examinee's level of each further factor for DIF."""

from collections.abc import Mapping
from functools import lru_cache

Attributes = tuple[tuple[str, str], ...]  # pairs of factor and level, in the factors' order
NO_ATTRIBUTES: Attributes = ()

# Arrivals need not all name the same factors, and none is refused for naming a new one.
MOST_FACTORS_EXPORTED = 50


def with_levels(known: Attributes, sent: Mapping[str, str | None] | None) -> Attributes:
    """A factor that is not sent, or is null, keeps the level it had."""
    if not sent:
        return known
    levels = dict(known) | {factor: level for factor, level in sent.items() if level}
    return _shared(tuple(sorted(levels.items())))


@lru_cache(maxsize=4096)
def _shared(attributes: Attributes) -> Attributes:
    """One object for all examinees who are alike, which saves their memory."""
    return attributes
