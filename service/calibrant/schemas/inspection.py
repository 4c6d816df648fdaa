"""How a file would be read."""

from pydantic import Field

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.schemas.base import Reply

MOST_OUTLINED = 100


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


class OutlinedColumn(Reply):
    heading: str
    """As the options `columns` and `ignore` take it: `#3` where the third has none of its own."""
    field: str | None
    """What it is read as. Null for an item's column of responses, and for one that is not read."""
    cells: list[str]
    """The start of its first few."""


class Outline(Reply):
    layout: str | None
    """The one found, or the one asked for."""
    layouts: list[str]
    """Those that can be asked for."""
    columns: list[OutlinedColumn]
    """The first 100. Empty where the layout has no headings, or no table is found."""
