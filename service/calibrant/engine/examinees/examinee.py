"""One test taken, as a calibration holds it."""

from dataclasses import dataclass, field
from typing import Literal

from calibrant.engine.examinees.ability import Ability
from calibrant.engine.inputs import Arrival
from calibrant.engine.learning.evidence import Evidence

# Why a stored response doesn't count. With no place, the item was full or closed when it came.
LeftOut = Literal["omitted", "voided", "rapid", "no_place", "wrong_key"]


@dataclass(slots=True, eq=False)
class Examinee:
    number: int  # in order of arrival
    id: str
    bank_version: int
    arrivals: list[Arrival]  # provisional evidence first, and last the evidence that holds
    ability: Ability
    person_id: str | None
    group: str | None
    prefetch: bool

    given: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    # The score and the response time as they were sent, by item.
    answers: dict[str, tuple[int | None, float | None]] = field(default_factory=dict)
    # Why no more items will be assigned, where that is not for want of turns.
    stopped: Literal["no_items", "voided"] | None = None

    @property
    def is_final(self) -> bool:
        return not self.arrivals[-1].provisional

    @property
    def teaches(self) -> bool:
        """Whether the population is learned from this examinee."""
        return self.is_final and self.stopped != "voided"

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.number, self.ability, self.group)
