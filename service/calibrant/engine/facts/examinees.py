"""Facts about one examinee.

`update` is a fact's effect on the examinee alone, which is how one is brought back into memory;
`apply` adds its effect on the pool.
"""

from dataclasses import dataclass
from typing import Literal

from calibrant.engine.examinees.ability import Ability
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.inputs import Arrival
from calibrant.engine.state import State


@dataclass(slots=True)
class Arrived:
    examinee: int
    id: str
    arrival: Arrival
    bank_version: int
    ability: Ability | None = None  # not stored: it follows from the rest

    def new_examinee(self, state: State) -> Examinee:
        arrival = self.arrival
        return Examinee(
            self.examinee,
            self.id,
            self.bank_version,
            [arrival],
            self.ability or state.score(arrival, self.bank_version),
            arrival.person_id,
            arrival.group,
            arrival.prefetch,
        )

    def apply(self, state: State) -> None:
        examinee = self.new_examinee(state)
        state.remember(examinee)
        tally = state.tally
        tally.arrivals += 1
        tally.clock += tally.assigned_since / (state.statuses["active"] or 1)
        tally.assigned_since = 0
        if state.learns and not self.arrival.provisional:
            state.unlearned[self.examinee] = examinee.ability


@dataclass(slots=True)
class EvidenceReplaced:
    examinee: int
    arrival: Arrival

    def update(self, examinee: Examinee, state: State) -> None:
        examinee.arrivals.append(self.arrival)
        examinee.ability = state.score(self.arrival, examinee.bank_version)
        examinee.group = self.arrival.group or examinee.group
        examinee.prefetch |= self.arrival.prefetch

    def apply(self, state: State) -> None:
        examinee = state.by_number[self.examinee]
        self.update(examinee, state)
        if state.learns and not self.arrival.provisional:
            state.unlearned[self.examinee] = examinee.ability
        for item_id in examinee.answers:
            sample = state.items[item_id].sample
            if sample is not None and (old := sample.find(self.examinee)):
                sample.replace(old, (old[0], examinee.ability, old[2], examinee.group))


@dataclass(slots=True)
class Assigned:
    examinee: int
    item: str
    expires: float

    def update(self, examinee: Examinee, state: State) -> None:
        examinee.given.append(self.item)
        examinee.pending.append(self.item)

    def apply(self, state: State) -> None:
        examinee, item = state.by_number[self.examinee], state.items[self.item]
        if not examinee.given:
            state.tally.examinees += 1
        self.update(examinee, state)
        if examinee.person_id is not None:
            state.met.setdefault(examinee.person_id, set()).add(self.item)
        state.reservations[self.examinee, self.item] = self.expires
        state.tally.assigned_since += 1
        item.given += 1
        item.reserved += 1
        state.active.recount(item)


@dataclass(slots=True)
class Answered:
    examinee: int
    item: str
    score: int | None
    seconds: float | None
    counted_score: int | None  # None where the response doesn't count

    def update(self, examinee: Examinee, state: State) -> None:
        examinee.answers[self.item] = self.score, self.seconds
        if self.item in examinee.pending:
            examinee.pending.remove(self.item)

    def apply(self, state: State) -> None:
        examinee, item = state.by_number[self.examinee], state.items[self.item]
        self.update(examinee, state)
        state.tally.answers += 1
        reserved = state.reservations.pop((self.examinee, self.item), None) is not None
        item.reserved -= reserved
        score = self.counted_score
        if score is not None:
            item.responses += 1
            if item.sample is not None:
                item.sample.observations.append(
                    (self.examinee, examinee.ability, score, examinee.group)
                )
        elif self.score is None:
            item.omitted += 1
        if score is None or not reserved:
            state.active.recount(item)


@dataclass(slots=True)
class Released:
    """A reservation ends unanswered. An expired item stays the examinee's; a recalled one not."""

    examinee: int
    item: str
    cause: Literal["expired", "recalled"]

    def update(self, examinee: Examinee, state: State) -> None:
        if self.cause == "recalled":
            examinee.pending.remove(self.item)

    def apply(self, state: State) -> None:
        self.update(state.by_number[self.examinee], state)
        if state.reservations.pop((self.examinee, self.item), None) is not None:
            item = state.items[self.item]
            item.reserved -= 1
            state.active.recount(item)


@dataclass(slots=True)
class Stopped:
    examinee: int
    reason: Literal["no_items", "voided"]

    def update(self, examinee: Examinee, state: State) -> None:
        examinee.stopped = self.reason

    def apply(self, state: State) -> None:
        self.update(state.by_number[self.examinee], state)


ExamineeFact = EvidenceReplaced | Assigned | Answered | Released | Stopped
