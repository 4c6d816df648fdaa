"""Telling a method that doesn't apply from a mistake in the command."""

from pydantic import ValidationError

from calibrant.errors import Invalid
from calibrant.validation import explain


def why_unsupported(error: ValidationError) -> str:
    """Why settings that are each valid can't go together. A wrong value is refused instead."""
    first = error.errors()[0]
    if first["loc"]:
        raise Invalid("invalid_option", explain([first])) from None
    return explain([first])
