"""A pretest item's statuses, and the actions that move it between them."""

from enum import StrEnum
from typing import Literal, NamedTuple

Action = Literal["pause", "resume", "withdraw", "reopen", "retire", "approve", "unapprove"]


class Status(StrEnum):
    QUEUED = "queued"  # waiting for room under `max_items_in_field`
    ACTIVE = "active"
    PAUSED = "paused"
    RETIRED = "retired"
    WITHDRAWN = "withdrawn"
    APPROVED = "approved"

    @property
    def is_wanted(self) -> bool:
        """Being given out, or about to be."""
        return self in _WANTED

    @property
    def is_open(self) -> bool:
        """Still taking responses."""
        return self in _OPEN

    @property
    def is_settled(self) -> bool:
        """An admin has decided on it, so its flags call for no more work."""
        return self in (Status.APPROVED, Status.WITHDRAWN)

    @property
    def shown(self) -> str:
        """Its name outside the engine, where a queued item is an active one."""
        return "active" if self.is_wanted else self.value

    @property
    def actions(self) -> list[Action]:
        return [action for action, move in MOVES.items() if self in move.sources]


_WANTED = frozenset({Status.QUEUED, Status.ACTIVE})
_OPEN = _WANTED | {Status.PAUSED}


class Move(NamedTuple):
    sources: frozenset[Status]
    results: frozenset[Status]
    participle: str


MOVES: dict[Action, Move] = {
    "approve": Move(frozenset({Status.RETIRED}), frozenset({Status.APPROVED}), "approved"),
    "pause": Move(_WANTED, frozenset({Status.PAUSED}), "paused"),
    "resume": Move(frozenset({Status.PAUSED}), _WANTED, "resumed"),
    "reopen": Move(frozenset({Status.RETIRED, Status.WITHDRAWN}), _WANTED, "reopened"),
    "retire": Move(_OPEN | {Status.WITHDRAWN}, frozenset({Status.RETIRED}), "retired"),
    "unapprove": Move(frozenset({Status.APPROVED}), frozenset({Status.RETIRED}), "unapproved"),
    "withdraw": Move(_OPEN | {Status.RETIRED}, frozenset({Status.WITHDRAWN}), "withdrawn"),
}
