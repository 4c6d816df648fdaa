"""Refusals: errors whose cause is the caller's to fix. Nothing has changed when one is raised."""

from typing import Self


class Refusal(Exception):
    """`code` is stable, for programs; `detail` names the cause, for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.item_id: str | None = None

    def about(self, item_id: str) -> Self:
        """Say which of the items sent is at fault, so that an upload can name its row."""
        self.item_id = item_id
        return self

    def __str__(self) -> str:
        return self.detail


class Invalid(Refusal):
    """A value or a file is wrong in itself."""


class NotFound(Refusal):
    """The thing named does not exist."""


class Conflict(Refusal):
    """The request is sound, but clashes with what is stored."""


class Unauthorized(Refusal):
    """No valid key."""


class Forbidden(Refusal):
    """A valid key that may not do this."""


class Unavailable(Refusal):
    """The service can't do it now; the request is safe to repeat."""


class TooLarge(Refusal):
    """Past a stated limit of size."""
