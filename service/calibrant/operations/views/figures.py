"""Items' statistics for a table. They take reading every response, so they are kept between reads.

A closed item's are always current, and so are any item's after a correction. Those that new
responses have outdated are renewed a few at a time, which bounds the cost of a page that polls.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.learning.population import Population
from calibrant.engine.state import State
from calibrant.operations import statistics
from calibrant.operations.paging import by_weight
from calibrant.operations.service import Service
from calibrant.schemas.views import Figures
from calibrant.store.commit import Transaction

# In responses: how many a read renews of outdated items, and what an item costs even without any.
_RENEWED = 5_000
_AN_ITEM = 200


class _Basis(NamedTuple):
    """What an item's statistics were worked out from."""

    version: int
    responses: int
    estimate: Estimate | None
    rules: Rulebook
    population: Population


_Kept = dict[str, tuple[_Basis, Figures]]
# They last as long as their calibration stays in memory.
_KEPT: WeakKeyDictionary[State, _Kept] = WeakKeyDictionary()
# By calibration. A page that tires of waiting asks again, and must not start the work afresh.
_READING: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def read(
    service: Service, calibration_id: str, item_ids: Sequence[str]
) -> dict[str, Figures]:
    """Of those among the items that have responses."""

    def look(
        transaction: Transaction,
    ) -> tuple[_Kept, list[str], dict[str, _Basis], statistics.Snapshot]:
        state = transaction.calibration
        kept = _KEPT.setdefault(state, {})
        answered = [item_id for item_id in item_ids if state.item(item_id).responses]
        due = _due(state, answered, kept)
        return kept, answered, due, statistics.Snapshot.of(transaction, due)

    async with _READING.setdefault(calibration_id, asyncio.Lock()):
        kept, answered, due, snapshot = await service.writer.submit(calibration_id, look)
        found = await statistics.read(service, snapshot) if due else {}
        for item_id, own in found.items():
            kept[item_id] = due[item_id], Figures.model_validate(vars(own))
    return {item_id: kept[item_id][1] for item_id in answered}


def _due(state: State, item_ids: Sequence[str], kept: _Kept) -> dict[str, _Basis]:
    rules, population = state.rules, state.population
    needed, outdated = [], []
    for item in map(state.item, item_ids):
        was = kept[item.id][0] if item.id in kept else None
        has_moved = was and (was.responses != item.responses or was.estimate is not item.estimate)
        if was is None or was.rules is not rules or (has_moved and not item.status.is_open):
            needed.append(item)
        elif has_moved or was.population is not population:
            outdated.append(item)
    outdated.sort(key=lambda item: kept[item.id][0].version)
    renewed = next(by_weight(outdated, lambda item: item.responses + _AN_ITEM, _RENEWED), [])
    return {
        item.id: _Basis(state.version, item.responses, item.estimate, rules, population)
        for item in (*needed, *renewed)
    }
