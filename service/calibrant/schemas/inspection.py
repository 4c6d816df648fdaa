"""How an item file would be read."""

from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.schemas.base import Reply


class Inspection(Reply):
    layout: str
    """The one found, or the one asked for."""
    count: int
    """Of the items in the file. The lists hold the first `limit`."""
    operational_items: list[OperationalItem]
    pretest_items: list[PretestItem]
    left_out_columns: list[str]
    extra_columns: list[str]
    """Those kept as text, under each item's `extra`."""
    left_out_rows: dict[str, list[str]]
    """By the reason: each row's item, or else its place."""
    warnings: list[str]
    """All of that in sentences, and any doubts."""
