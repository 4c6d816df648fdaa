"""A calibration at one fact, to be read from another thread while exams go on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Self, TypeVar

from calibrant.engine.examinees.ability import Scorer
from calibrant.store.commit import Transaction
from calibrant.store.database import Database, outage_as_unavailable
from calibrant.store.history import History
from calibrant.store.past import StoredPast

T = TypeVar("T")


class Moment(NamedTuple):
    calibration: int
    version: int
    score: Scorer

    @classmethod
    def of(cls, transaction: Transaction) -> Self:
        state = transaction.calibration
        score = replace(state.score, bank=state.bank.snapshot())
        return cls(transaction.number, state.version, score)

    def read(self, database: Database, work: Callable[[StoredPast], T]) -> T:
        """Blocks for as long as `work` takes."""
        with outage_as_unavailable(), database.reader.begin() as connection:
            return work(StoredPast(History(connection, self.calibration), self.score, self.version))
