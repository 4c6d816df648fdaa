"""Naming items in a message, however many there are, and the parts of settings that changed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

_NAMED = 10


def naming(found: Mapping[str, Sequence[str]]) -> list[str]:
    """A sentence for each doubt that has any ids."""
    return [f"{doubt}: {some(ids)}." for doubt, ids in found.items() if ids]


def some(ids: Sequence[str], most: int = _NAMED) -> str:
    more = f" and {len(ids) - most} more" if len(ids) > most else ""
    return ", ".join(ids[:most]) + more


def changed_parts(name: str, before: Any, after: Any) -> Iterator[tuple[str, Any, Any]]:
    """A setting with both its values or, if it has parts, each `name.part` that differs."""
    if not isinstance(before, Mapping) and not isinstance(after, Mapping):
        yield name, before, after
        return
    before, after = before or {}, after or {}
    for part in {**before, **after}:
        old, new = (None if each.get(part) == [] else each.get(part) for each in (before, after))
        if old != new:
            yield f"{name}.{part}", old, new
