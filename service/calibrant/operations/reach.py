"""Holding items against the latest arrivals, away from the queue that exams wait in."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple, Self

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.sets import in_units
from calibrant.engine.selection.constraints import enemies_of
from calibrant.engine.selection.reach import LATEST_ARRIVALS, Reach, reach_of
from calibrant.engine.settings import Settings
from calibrant.operations.service import Service
from calibrant.store import views
from calibrant.store.commit import Transaction
from calibrant.store.history import History


class Offer(NamedTuple):
    """A copy of what decides who can get some active items, with the rest of their sets."""

    number: int
    settings: Settings
    enemies: dict[str, set[str]]
    items: list[PretestItem]
    arrivals: int = 0

    @classmethod
    def of(cls, transaction: Transaction, items: Iterable[PoolItem]) -> Self:
        state = transaction.calibration
        whole = dict.fromkeys(mate for item in items for mate in state.unit_of(item))
        wanted = [item.definition for item in whole if item.status.is_wanted]
        return cls(
            transaction.number, state.settings, enemies_of(state), wanted, state.tally.arrivals
        )

    async def reach(self, service: Service) -> Reach:
        most = min(LATEST_ARRIVALS, self.arrivals) if self.items else 0
        arrivals = await service.database.read(
            lambda db: views.latest_evidence(History(db, self.number), most)
        )
        return await asyncio.to_thread(
            lambda: reach_of(in_units(self.items), arrivals, self.enemies, self.settings)
        )
