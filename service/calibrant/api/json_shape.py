"""Refusing, without parsing it, JSON whose shape would make parsing or checking it slow.

Pydantic builds an error for every unknown field, and a parser an object for every `[]`.
"""

import re
from typing import NamedTuple

from calibrant.errors import Invalid

_HARMLESS_BYTES = 4096
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"{}[:'))
_BRACES_AND_COLONS = re.compile(rb"[{}]|:+")


class ShapeLimits(NamedTuple):
    containers: int
    """Objects and lists in the whole body."""
    fields: int
    """Fields in any one object."""


def check_shape(body: bytes, limits: ShapeLimits) -> None:
    if len(body) <= _HARMLESS_BYTES:
        return
    outline = _outline(body)
    containers = outline.count(b"{") + outline.count(b"[")
    if containers > limits.containers:
        raise Invalid(
            "invalid_request",
            f"The body has {containers:,} objects and lists, "
            f"and may have at most {limits.containers:,}.",
        )
    if outline.count(b":") > limits.fields and (fields := _most_fields(outline)) > limits.fields:
        raise Invalid(
            "invalid_request",
            f"An object in the body has {fields:,} fields, and may have at most {limits.fields:,}.",
        )


def _outline(body: bytes) -> bytes:
    """The braces, opening brackets and colons that stand outside strings."""
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings are empty by now, and dropping those first leaves little to split.
    punctuation = unescaped.translate(None, _NOT_PUNCTUATION).replace(b'""', b"")
    return b"".join(punctuation.split(b'"')[::2])


def _most_fields(outline: bytes) -> int:
    """The number of fields in the largest object. Each field has one colon."""
    most = 0
    open_objects: list[int] = []
    for match in _BRACES_AND_COLONS.finditer(outline.replace(b"[", b"")):
        token = match[0]
        if token == b"{":
            open_objects.append(0)
        elif not open_objects:
            break  # not JSON, as the parser will say
        elif token == b"}":
            most = max(most, open_objects.pop())
        else:
            open_objects[-1] += len(token)
    return most
