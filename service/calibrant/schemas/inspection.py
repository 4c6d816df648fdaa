"""How a file would be read."""

from pydantic import Field

from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.schemas.base import Reply


class ReadResponse(Reply):
    examinee_id: str
    item_id: str
    score: int
    response: str | None
    """The option chosen."""
    group: str | None


class Inspection(Reply):
    layout: str
    """The one found, or the one asked for."""
    count: int
    """Of the items in the file. The lists hold the first `limit`."""
    operational_items: list[OperationalItem] = Field(default=[])
    pretest_items: list[PretestItem] = Field(default=[])
    responses: list[ReadResponse] = Field(default=[])
    examinees: int = 0
    """In a response file."""
    response_count: int = 0
    """In a response file. `responses` holds the first `limit`."""
    left_out_columns: list[str] = Field(default=[])
    extra_columns: list[str] = Field(default=[])
    """Those kept as text, under each item's `extra`."""
    left_out_rows: dict[str, list[str]] = Field(default={})
    """By the reason: each row's item, or else its place."""
    warnings: list[str]
    """All of that in sentences, any doubts, and what is left out of a response file."""
