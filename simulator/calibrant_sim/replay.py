"""Real examinees from a response file, each answering as they really did."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from calibrant.batch.responses import Responses
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.fields import MAX_VECTOR
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.sets import in_units
from calibrant.errors import Invalid
from calibrant_sim.scenario import Examinee


class Recording:
    """Every item in the responses that is not in the bank is a pretest item."""

    def __init__(
        self,
        bank: Sequence[OperationalItem],
        responses: Responses,
        described: Sequence[PretestItem] = (),
    ) -> None:
        self._responses = responses
        self._operational = {item.id for item in bank}
        self.pretest = responses.pretest_items(bank, described)
        if any(item.set for item in self.pretest):
            # A set's order is that of the list of items, and not of the responses.
            place = {item.id: at for at, item in enumerate(described)}
            self.pretest.sort(key=lambda item: place.get(item.id, len(place)))
        self._units = [[item.id for item in unit] for unit in in_units(self.pretest)]
        if not self.pretest:
            raise Invalid(
                "no_pretest_items", "Every item in the responses is in the bank: none to calibrate."
            )
        if len(self.pretest) == len(responses.items) and not responses.abilities:
            raise Invalid(
                "no_operational_items",
                "No item in the responses is in the bank, so nothing shows the examinees' ability.",
            )

    @property
    def largest_set(self) -> int:
        return max(map(len, self._units))

    def examinees(self, seed: int) -> Iterator[Examinee]:
        """In random order, since files are often sorted by school or score.

        Those with no evidence of ability are left out.
        """
        responses = self._responses
        for number in np.random.default_rng(seed).permutation(len(responses.examinees)).tolist():
            scores = responses.of(number)
            vector = [
                {"item_id": item, "score": score}
                for item, score in scores.items()
                if item in self._operational
            ]
            if evidence := vector or responses.abilities.get(number):
                kind = "responses" if vector else "ability"
                terms = {"group": responses.groups.get(number), "exclude": self._not_held(scores)}
                attributes = dict(responses.attributes.get(number, ())) or None
                arrival = Arrival.model_validate(
                    {kind: evidence, "attributes": attributes, **terms}
                )
                yield Examinee(responses.examinees[number], arrival, scores)

    def _not_held(self, scores: Mapping[str, int]) -> list[str] | None:
        """The items that an examinee's booklet didn't hold. It held a set if any part is scored."""
        absent = [id_ for unit in self._units if scores.keys().isdisjoint(unit) for id_ in unit]
        return absent[:MAX_VECTOR] or None
