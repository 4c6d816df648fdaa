"""Files that go to and come from the service. It imports nothing heavy, for the commands' sake."""

from typing import Literal, NamedTuple

ItemFormat = Literal["csv", "xlsx", "json", "catr", "mirt", "irtq", "qti"]
ItemSet = Literal["items", "bank"]
ResponseLayout = Literal["long", "wide"]


class Upload(NamedTuple):
    data: bytes
    name: str
    """Only for messages: the layout is recognised from the content."""
