"""Ids that are refused for new things. The type `Id` admits them, since older ones are stored."""

from collections.abc import Container, Iterable

from calibrant.errors import Invalid

# Browsers, proxies and most HTTP clients resolve these in a path, even when percent-encoded.
_DOT_SEGMENTS = (".", "..")


def check_new_ids(ids: Iterable[str], stored: Container[str] = ()) -> None:
    for each in ids:
        if each in _DOT_SEGMENTS and each not in stored:
            raise Invalid(
                "invalid_request",
                f"An id may not be {each!r}, which most clients can't send in a URL.",
            )
