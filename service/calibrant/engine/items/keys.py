"""An item's key: the right option, or a list of them."""

from collections.abc import Iterable, Sequence

from calibrant.engine.estimation.estimate import Finding


def folded(option: str) -> str:
    """Options are compared without case or surrounding spaces: `b ` is `B`."""
    return option.strip().casefold()


def options_of(key: str | Sequence[str] | None) -> list[str]:
    return [key] if isinstance(key, str) else list(key or ())


def key_of(options: Sequence[str]) -> str | list[str] | None:
    """The inverse of `options_of`."""
    return options[0] if len(options) == 1 else list(options) or None


def suggested_by(findings: Iterable[Finding]) -> str | list[str] | None:
    return key_of([option for finding in findings for option in finding.key])
