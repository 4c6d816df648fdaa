"""An item's key: the right option, or a list of them."""

import re
from collections.abc import Iterable, Sequence

from calibrant.engine.estimation.estimate import Finding

# Spreadsheets and pandas may write the option 2 as 2.0 or 2,00. Three zeros may mean thousands.
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")


def folded(option: str) -> str:
    """The form in which options are compared: `b ` is `B`, and `2.0` is `2`."""
    plain = option.strip().casefold()
    whole = plain.endswith("0") and _WHOLE_NUMBER.fullmatch(plain)
    return whole[1] if whole else plain


def options_of(key: str | Sequence[str] | None) -> list[str]:
    return [key] if isinstance(key, str) else list(key or ())


def key_of(options: Sequence[str]) -> str | list[str] | None:
    """The inverse of `options_of`."""
    return options[0] if len(options) == 1 else list(options) or None


def suggested_by(findings: Iterable[Finding]) -> str | list[str] | None:
    return key_of([option for finding in findings for option in finding.key])
