"""The history of a calibration and of its items."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from calibrant.engine.inputs.fields import Input
from calibrant.schemas.base import Reply

MOST_ITEMS_LISTED = 100

# Why an admin did something. It may run over several lines.
Note = Annotated[
    str, StringConstraints(max_length=2000, pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$")
]


class Noted(Input):
    note: Note | None = None
    """Why, for the history. It outlives an erasure, so name no examinee in it."""


class ItemValues(Reply):
    item: str
    before: dict[str, Any]
    after: dict[str, Any]


class Event(Reply):
    id: int
    """Rises with each event of the calibration, and serves as `after`."""
    at: datetime
    kind: str
    """Of the calibration: `created`, `settings_changed`, `closed`, `opened`, `random_phase_ended`
    and `bank_revised`. Of an item: `added`, `changed`, `queued`, `admitted`, `paused`, `resumed`,
    `retired`, `stopped_early`, `withdrawn`, `reopened`, `approved`, `unapproved`, `flagged`,
    `unflagged`, `key_confirmed`, `key_doubted` and `key_mended`. Of responses: `responses_loaded`,
    `responses_placed` (by a higher N), `corrected`, `undone` and `erased`."""
    item: str | None
    """Null for an event of the whole calibration, or of several items."""
    key_id: str | None
    """The key that asked for it. Null where the service acted on its own."""
    key_label: str | None
    note: str | None
    before: dict[str, Any]
    """The earlier values of what changed."""
    after: dict[str, Any]
    """The new values, or else the event's details."""
    items: list[ItemValues] = Field(default_factory=list)
    """For an event of several items, the first 100. Each item's own history has its values."""


class EventPage(Reply):
    events: list[Event]
    next: int | None
    """Pass this back as `after`, now or at the next poll. Null when there was nothing new."""
