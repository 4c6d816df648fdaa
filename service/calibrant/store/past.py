"""A calibration's examinees and responses as they were stored at one fact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from calibrant.engine.corrections.rules import NOW, Response
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.examinees.examinee import Examinee
from calibrant.store import recall, responses
from calibrant.store import tables as t
from calibrant.store.history import History, chunks


@dataclass(frozen=True)
class StoredPast:
    history: History
    score: Scorer
    up_to: int = NOW

    def responses(self, scope: Scope) -> Iterator[Response]:
        return responses.in_scope(self.history, scope, self.up_to)

    def examinees(self, numbers: Iterable[int]) -> Iterator[Examinee]:
        for chunk in chunks(numbers):
            self.history.renew()
            arrivals = self.history.among(t.examinee, "number", chunk)
            found = recall.examinees(self.history, self.score, arrivals, self.up_to, False)
            by_number = {examinee.number: examinee for examinee in found}
            yield from (by_number[number] for number in chunk if number in by_number)
