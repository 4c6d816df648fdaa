"""A running calibration: examinees arrive, get items and answer them."""

from collections.abc import Sequence
from typing import Self

from calibrant.engine.estimation.refit import refit
from calibrant.engine.examinees import answers
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.facts.examinees import Arrived, EvidenceReplaced, Released
from calibrant.engine.facts.pool import Created, RandomPhaseEnded
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem, refuse_repeats
from calibrant.engine.items import lifecycle, revising
from calibrant.engine.items.bank_models import with_common_slope
from calibrant.engine.learning import blocks
from calibrant.engine.loading import dropping
from calibrant.engine.refitting.deferred import refit_later
from calibrant.engine.selection import constraints
from calibrant.engine.selection.assignment import assign
from calibrant.engine.settings import Settings
from calibrant.engine.state import State
from calibrant.errors import Conflict, Invalid

MAX_EVIDENCE_UPDATES = 500


class Calibration(State):
    """Each method checks first and then records, so a refusal leaves nothing changed."""

    @classmethod
    def create(
        cls,
        settings: Settings,
        operational_items: Sequence[OperationalItem],
        pretest_items: Sequence[PretestItem],
    ) -> Self:
        refuse_repeats(operational_items)
        bank_ids = {item.id for item in operational_items}
        if clash := next((item.id for item in pretest_items if item.id in bank_ids), None):
            raise Invalid("repeated_item", lifecycle.in_the_bank(clash)).about(clash)
        operational_items = with_common_slope(operational_items)
        calibration = cls(settings.following(operational_items))
        calibration.settings.require_support(
            str(calibration.settings.model), ", which is the bank's"
        )
        calibration.record(Created(calibration.settings.model_dump(mode="json")))
        revising.revise(calibration, operational_items)
        blocks.start(calibration)
        lifecycle.add_items(calibration, pretest_items)
        return calibration

    def arrive(
        self, examinee_id: str, arrival: Arrival, now: float, ability: Ability | None = None
    ) -> Examinee:
        """Take an examinee's evidence. Pass `ability` only if it is what `score` would give."""
        examinee = self.by_id.get(examinee_id)
        if examinee is None or examinee.stopped == "staged":
            ability = ability or self.score(arrival, self.bank.version)
            if examinee is not None:
                dropping.make_way(self, examinee)
            if self.random_phase:
                self._end_random_phase_if_full()
            self.record(Arrived(self.next_number, examinee_id, arrival, self.bank.version, ability))
            examinee = self.by_id[examinee_id]
        elif examinee.has_sent(arrival):
            return examinee
        else:
            self._replace_evidence(examinee, arrival)
        blocks.learn_if_due(self)
        assign(self, examinee, now)
        return examinee

    def answer(
        self,
        examinee: Examinee,
        item_id: str,
        score: int | None,
        now: float,
        seconds: float | None = None,
        pending: bool = False,
        option: str | None = None,
    ) -> None:
        """Take a pretest answer, and assign the next item.

        A score of None is an omission or, if it is `pending`, is still to come.
        """
        if not answers.take(self, examinee, item_id, Sent(score, seconds, option), pending):
            return
        if not examinee.assigned:
            assign(self, examinee, now)
        if self.random_phase and not self.reservations:
            self._end_random_phase_if_full()

    def expire(self, now: float) -> None:
        """Free the places of assignments that have gone unanswered too long."""
        while self.reservations:
            (examinee, item_id), expires = next(iter(self.reservations.items()))
            if expires > now:
                return
            self.record(Released(examinee, item_id, "expired"))

    def _end_random_phase_if_full(self) -> None:
        if self.random_phase_is_full:
            self.record(RandomPhaseEnded())
            for item in self.items.values():
                if item.status.is_open and item.responses:
                    refit(self, item)

    def _replace_evidence(self, examinee: Examinee, arrival: Arrival) -> None:
        if examinee.is_final:
            raise Conflict(
                "evidence_differs",
                f"Examinee {examinee.id!r} already has different, final evidence.",
            )
        if arrival.person_id not in (None, examinee.person_id):
            raise Conflict("person_differs", "`person_id` must be what was first sent.")
        if arrival.items_per_examinee not in (None, examinee.arrivals[0].items_per_examinee):
            raise Conflict("turns_differ", "`items_per_examinee` must be what was first sent.")
        if arrival.provisional and len(examinee.replaced) + 1 >= MAX_EVIDENCE_UPDATES:
            raise Invalid(
                "too_many_updates",
                f"Provisional evidence can be sent at most {MAX_EVIDENCE_UPDATES} times.",
            )
        self.score(arrival, examinee.bank_version)  # refuses bad evidence while nothing has changed

        dropping.drop_if_staged(self, [examinee])
        nameless = arrival.model_copy(update={"person_id": None})
        self.record(EvidenceReplaced(examinee.number, nameless, arrival.person_id is not None))
        # An open item takes the new evidence in at its next refit.
        scored = (key for key, (score, *_) in examinee.answers.items() if score is not None)
        closed = (item for item in map(self.item, scored) if not item.status.is_open)
        refit_later(self, closed, "changed")
        for item_id in constraints.to_recall(self, examinee):
            self.record(Released(examinee.number, item_id, "recalled"))
