"""Pydantic's errors as one sentence that names the field, the value and the cause."""

from collections.abc import Mapping, Sequence
from typing import Any

_SHOWN = 5


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    # A default that depends on an invalid field is not a second fault.
    errors = [error for error in errors if error["type"] != "default_factory_not_called"]
    causes = [_cause(error) for error in errors[:_SHOWN]]
    if len(errors) > _SHOWN:
        causes.append(f"and {len(errors) - _SHOWN} more")
    return "; ".join(causes)


def _cause(error: Mapping[str, Any]) -> str:
    place = ".".join(str(part)[:64] for part in error["loc"])
    cause = error["msg"].removeprefix("Value error, ")
    value = error.get("input")
    if error["type"] == "string_pattern_mismatch":
        cause = "Should hold only printable characters, and an id no '/'"
    if error["type"] == "extra_forbidden":
        cause = "Unknown field"
    elif error["type"] != "json_invalid" and isinstance(value, str | int | float):
        cause += f", not {value!r:.64}"
    text = f"{place}: {cause}" if place else cause
    # A lone surrogate in a field's name would make the message itself unsendable.
    return text.encode(errors="backslashreplace").decode()
