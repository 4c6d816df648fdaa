"""A calibration at one fact, to be read from another thread while exams go on."""

from collections.abc import Callable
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
        return cls(transaction.number, state.version, state.score_snapshot())

    def read(self, database: Database, work: Callable[[StoredPast], T]) -> T:
        """Blocks for as long as `work` takes. Examinees who are erased meanwhile may be missing."""
        with outage_as_unavailable(), database.reader.connect() as connection:
            history = History(connection, self.calibration, database.scrubbing)
            return work(StoredPast(history, self.score, self.version))
