"""Naming items in a message, however many there are."""

from collections.abc import Mapping, Sequence

_NAMED = 10


def naming(found: Mapping[str, Sequence[str]]) -> list[str]:
    """A sentence for each doubt that has any ids."""
    return [f"{doubt}: {some(ids)}." for doubt, ids in found.items() if ids]


def some(ids: Sequence[str], most: int = _NAMED) -> str:
    more = f" and {len(ids) - most} more" if len(ids) > most else ""
    return ", ".join(ids[:most]) + more
