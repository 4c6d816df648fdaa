"""Real examinees from a response file, each answering as they really did."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibrant.batch.responses import Responses
from calibrant.engine.inputs import Arrival, OperationalItem, PretestItem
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
        if not self.pretest:
            raise Invalid(
                "no_pretest_items", "Every item in the responses is in the bank: none to calibrate."
            )
        if len(self.pretest) == len(responses.items) and not responses.abilities:
            raise Invalid(
                "no_operational_items",
                "No item in the responses is in the bank, so nothing shows the examinees' ability.",
            )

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
                arrival = Arrival.model_validate(
                    {kind: evidence, "group": responses.groups.get(number)}
                )
                yield Examinee(responses.examinees[number], arrival, scores)
