"""One test taken, as a calibration holds it."""

from dataclasses import dataclass, field
from functools import reduce
from typing import Literal, NamedTuple

from calibrant.engine.examinees.ability import Ability
from calibrant.engine.examinees.attributes import Attributes
from calibrant.engine.examinees.provisional import fingerprint, merged
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.learning.evidence import Evidence

# Where an answer stands that came without its score. Until it is scored, it may hold a place.
Late = Literal["holds_place", "no_place", "scored"]


class Sent(NamedTuple):
    """An answer as it came."""

    score: int | None
    seconds: float | None = None
    option: str | None = None

    def filled_from(self, other: "Sent") -> "Sent":
        """With the other's time and option, where this has none."""
        seconds = other.seconds if self.seconds is None else self.seconds
        return Sent(self.score, seconds, self.option or other.option)


@dataclass(slots=True, eq=False)
class Examinee:
    number: int  # in order of arrival
    id: str
    bank_version: int
    # The present evidence is last. If it replaced any, those are merged into one arrival before it.
    arrivals: list[Arrival]
    ability: Ability
    person_id: str | None
    group: str | None
    prefetch: bool
    attributes: Attributes = ()

    replaced: tuple[bytes, ...] = ()  # fingerprints of the earlier evidence
    given: list[str] = field(default_factory=list)
    assigned: list[str] = field(default_factory=list)  # the items not yet answered
    answers: dict[str, Sent] = field(default_factory=dict)  # by item
    late: dict[str, Late] = field(default_factory=dict)  # the answers that came with no score yet
    # Why no more items will be assigned, other than that the examinee has had enough. A staged
    # examinee is from a file that doesn't count yet.
    stopped: Literal["no_items", "closed", "voided", "staged"] | None = None
    voided: bool = False  # by a correction in force. Release 0.1 set `stopped` instead.
    # Answers from a file that doesn't count yet.
    staged: dict[str, Sent] = field(default_factory=dict)

    @property
    def is_final(self) -> bool:
        return not self.arrivals[-1].provisional

    @property
    def teaches(self) -> bool:
        """Whether the population is learned from this examinee."""
        return self.could_teach and not self.voided

    @property
    def could_teach(self) -> bool:
        """Whether they would be learned from if no correction voided them."""
        return self.is_final and self.stopped not in ("voided", "staged")

    def has_sent(self, arrival: Arrival) -> bool:
        """Whether this evidence came before. A late retry must not replace newer evidence."""
        if arrival == self.arrivals[-1]:
            return True
        return fingerprint(arrival) in (*self.replaced, fingerprint(self.arrivals[-1]))

    def replace_evidence(self, arrival: Arrival) -> None:
        self.replaced += (fingerprint(self.arrivals[-1]),)
        self.arrivals = [reduce(merged, self.arrivals), arrival]

    def awaits_score(self, item_id: str) -> bool:
        return self.late.get(item_id, "scored") != "scored"

    def take_answer(self, item_id: str, sent: Sent) -> None:
        self.answers[item_id] = sent
        if item_id in self.assigned:
            self.assigned.remove(item_id)
        elif item_id in self.late:
            self.late[item_id] = "scored"

    def take_staged(self) -> None:
        """Make the staged answers real, now that their file counts."""
        if self.stopped == "staged":
            self.stopped = None
        for item_id, sent in self.staged.items():
            self.take_answer(item_id, sent)
        self.staged.clear()

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.number, self.ability, self.group)
