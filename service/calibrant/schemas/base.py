"""What all replies share."""

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    """Unknown fields are ignored, so that a client outlives additions to the service."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Problem(Reply):
    """An error, as in RFC 9457."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    """Stable, for programs."""
    detail: str
    """The cause, for people."""


class Health(Reply):
    status: str = "ok"
