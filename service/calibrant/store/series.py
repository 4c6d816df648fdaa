"""Work that takes several turns in a calibration's queue."""

from collections.abc import Callable
from typing import TypeVar

from calibrant.errors import NotFound
from calibrant.store.append import THE_SERVICE, Author
from calibrant.store.commit import Transaction
from calibrant.store.writer import Writer

T = TypeVar("T")


class Series:
    """Keeps to the calibration that it began on, even if that is deleted and its id reused."""

    def __init__(self, writer: Writer, calibration_id: str) -> None:
        self._writer = writer
        self._id = calibration_id
        self._number: int | None = None

    async def submit(self, work: Callable[[Transaction], T], author: Author = THE_SERVICE) -> T:
        def checked(transaction: Transaction) -> T:
            if self._number not in (None, transaction.number):
                raise NotFound("calibration_not_found", f"{self._id!r} was deleted meanwhile.")
            self._number = transaction.number
            return work(transaction)

        return await self._writer.submit(self._id, checked, author=author)
