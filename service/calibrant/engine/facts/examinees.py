"""Facts about one examinee.

`update` is a fact's effect on the examinee alone, which the store replays to bring one back into
memory. `apply` is its whole effect, on the pool too.
"""

from dataclasses import dataclass
from typing import Literal

from calibrant.engine.corrections.rules import LeftOut, Response
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability, Scorer
from calibrant.engine.examinees.attributes import with_levels
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.selection import turnout
from calibrant.engine.state import State


@dataclass(slots=True)
class Arrived:
    examinee: int
    id: str
    arrival: Arrival
    bank_version: int
    ability: Ability | None = None  # not stored: it follows from the rest

    def new_examinee(self, score: Scorer) -> Examinee:
        arrival = self.arrival
        return Examinee(
            self.examinee,
            self.id,
            self.bank_version,
            [arrival],
            self.ability or score(arrival, self.bank_version, self.examinee),
            arrival.person_id,
            arrival.group,
            arrival.prefetch,
            with_levels((), arrival.attributes),
            voided=self.examinee in score.rules.voided,
        )

    def apply(self, state: State) -> None:
        examinee = self.new_examinee(state.score)
        state.remember(examinee)
        tally = state.tally
        tally.arrivals += 1
        tally.note_factors(examinee.attributes)
        tally.even_share += tally.assigned_since / (len(state.active) or 1)
        tally.assigned_since = 0
        if tally.audiences:
            turnout.count_arrival(state, examinee)
        if state.learns and examinee.teaches:
            state.unlearned[self.examinee] = examinee.evidence


@dataclass(slots=True)
class EvidenceReplaced:
    examinee: int
    arrival: Arrival  # without its `person_id`, which only the examinee's own row may hold
    names_person: bool = False

    def update(self, examinee: Examinee, score: Scorer) -> None:
        sent = self.arrival
        if self.names_person:
            sent = sent.model_copy(update={"person_id": examinee.person_id})
        examinee.replace_evidence(sent)
        examinee.ability = score(self.arrival, examinee.bank_version, self.examinee)
        examinee.group = self.arrival.group or examinee.group
        examinee.attributes = with_levels(examinee.attributes, self.arrival.attributes)
        examinee.prefetch |= self.arrival.prefetch

    def apply(self, state: State) -> None:
        examinee = state.by_number[self.examinee]
        self.update(examinee, state.score)
        state.tally.note_factors(examinee.attributes)
        if state.tally.audiences:
            turnout.count_new_evidence(state, examinee)
        if state.learns and examinee.teaches:
            state.unlearned[self.examinee] = examinee.evidence
        for item_id in examinee.answers:
            sample = state.items[item_id].sample
            if sample is not None:
                self.amend(sample, item_id, state)

    def amend(self, sample: Sample, item_id: str, state: State) -> None:
        """The fact's effect on one item's sample."""
        sample.replace_evidence(state.by_number[self.examinee])


@dataclass(slots=True)
class Assigned:
    examinee: int
    item: str
    expires: float

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.given.append(self.item)
        examinee.assigned.append(self.item)

    def apply(self, state: State) -> None:
        examinee, item = state.by_number[self.examinee], state.items[self.item]
        if not examinee.given:
            state.tally.examinees += 1
        self.update(examinee, state.score)
        if examinee.person_id is not None:
            state.met.setdefault(examinee.person_id, set()).add(self.item)
        state.reserve(self.examinee, item, self.expires)
        if state.tally.audiences:
            turnout.count_assignment(state, examinee)
        else:
            state.tally.assigned_since += 1
        item.given += 1
        state.active.recount(item)


@dataclass(slots=True)
class Answered:
    examinee: int
    item: str
    score: int | None
    seconds: float | None
    left_out: LeftOut | None  # why the response doesn't count
    corrected_score: int | None = None  # by release 0.1
    option: str | None = None

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.take_answer(self.item, Sent(self.score, self.seconds, self.option))

    def apply(self, state: State) -> None:
        examinee, item = state.by_number[self.examinee], state.items[self.item]
        if self.item in examinee.late:
            item.unscored -= examinee.late[self.item] == "holds_place"
        else:
            state.tally.answers += 1
        state.tally.options += self.option is not None
        self.update(examinee, state.score)
        reserved = state.reservations.pop((self.examinee, self.item), None) is not None
        item.reserved -= reserved
        response = self._response(state)
        if state.ledger:
            state.ledger.keep(response)
        score = state.rules.counted(response)
        if score is not None:
            item.responses += 1
            if item.sample is not None:
                item.sample.add_response(examinee, score, self.option)
        elif self.score is None:
            item.omitted += 1
        if score is None or not reserved:
            state.active.recount(item)

    def amend(self, sample: Sample, item_id: str, state: State) -> None:
        """The fact's effect on one item's sample."""
        score = state.rules.counted(self._response(state)) if item_id == self.item else None
        if score is not None:
            sample.add_response(state.by_number[self.examinee], score, self.option)

    def _response(self, state: State) -> Response:
        score = self.score if self.corrected_score is None else self.corrected_score
        sent = self.score, score, self.seconds, self.option
        return Response(state.version, self.examinee, self.item, *sent, None, self.left_out)


@dataclass(slots=True)
class ScoreAwaited:
    """An answer has come without its score. A second such fact takes its place away."""

    examinee: int
    item: str
    seconds: float | None
    holds_place: bool
    option: str | None = None

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.take_answer(self.item, Sent(None, self.seconds, self.option))
        examinee.late[self.item] = "holds_place" if self.holds_place else "no_place"

    def apply(self, state: State) -> None:
        examinee, item = state.by_number[self.examinee], state.items[self.item]
        if self.item not in examinee.late:
            state.tally.answers += 1
            state.tally.late_answers += 1
            state.tally.options += self.option is not None
        item.unscored += self.holds_place - (examinee.late.get(self.item) == "holds_place")
        item.reserved -= state.reservations.pop((self.examinee, self.item), None) is not None
        self.update(examinee, state.score)
        state.active.recount(item)


@dataclass(slots=True)
class Released:
    """A reservation ends unanswered. An expired item stays the examinee's; a recalled one not."""

    examinee: int
    item: str
    cause: Literal["expired", "recalled"]

    def update(self, examinee: Examinee, score: Scorer) -> None:
        if self.cause == "recalled":
            examinee.assigned.remove(self.item)

    def apply(self, state: State) -> None:
        self.update(state.by_number[self.examinee], state.score)
        if state.reservations.pop((self.examinee, self.item), None) is not None:
            item = state.items[self.item]
            item.reserved -= 1
            state.active.recount(item)


@dataclass(slots=True)
class Stopped:
    examinee: int
    reason: Literal["no_items", "closed", "voided"]

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.stopped = self.reason

    def apply(self, state: State) -> None:
        self.update(state.by_number[self.examinee], state.score)
        if self.reason == "voided":
            state.unlearned.pop(self.examinee, None)
