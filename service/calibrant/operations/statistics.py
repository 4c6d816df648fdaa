"""Items' statistics, worked out from the stored responses and outside the calibration's queue."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from sqlalchemy import Connection

from calibrant.engine.corrections.survey import Scope
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.learning.population import Population
from calibrant.engine.review.reference import representatives
from calibrant.engine.review.summary import Statistics
from calibrant.irt.models import ResponseModel
from calibrant.operations.paging import by_weight
from calibrant.operations.service import Service
from calibrant.operations.stored_responses import StoredResponses
from calibrant.store import statistics as reads
from calibrant.store.commit import Transaction
from calibrant.store.history import History, chunks

_RESPONSES_A_READ = 20_000  # no read holds a connection for long
_EXAMINEES_A_READ = 1_000  # not even where they took many more items than the rest
_MOST_WITHOUT_WAITING = 100_000  # responses. Larger reads take turns, which bounds the memory.
_RESPONSES_A_QUERY = 100  # what a query costs, even for an item with no response


class Snapshot(NamedTuple):
    """What statistics need of a calibration's memory. Taking one is quick."""

    number: int
    version: int
    score: Scorer
    population: Population
    arrivals: int
    models: dict[str, ResponseModel]  # of the items asked for
    sizes: dict[str, int]  # the responses of every item

    @classmethod
    def of(cls, transaction: Transaction, item_ids: Iterable[str]) -> Self:
        state = transaction.calibration
        return cls(
            transaction.number,
            transaction.cache.version,
            state.score_snapshot(),
            state.population,
            state.next_number,
            {item_id: state.item(item_id).model for item_id in item_ids},
            {item.id: item.responses for item in state.items.values()},
        )


async def read(service: Service, snapshot: Snapshot) -> dict[str, Statistics]:
    is_large = sum(map(snapshot.sizes.__getitem__, snapshot.models)) > _MOST_WITHOUT_WAITING
    async with service.reporting if is_large else nullcontext():
        stored = await stored_responses(service, snapshot)
        return await asyncio.to_thread(_of_every_item, stored, snapshot.models)


def _of_every_item(stored: StoredResponses, item_ids: Iterable[str]) -> dict[str, Statistics]:
    return {key: stored.statistics(key, stored.responses(key)) for key in item_ids}


async def stored_responses(service: Service, snapshot: Snapshot) -> StoredResponses:
    """The snapshot's items' responses. Use them in a thread."""
    number, up_to = snapshot.number, snapshot.version

    reader = reads.AnswersReader(snapshot.models, snapshot.score.rules, up_to)

    history: History | None = None

    def through(db: Connection) -> History:
        """One for all the reads, since it looks up only once when each file came to count."""
        nonlocal history
        history = history or History(db, number)
        history.use(db)
        return history

    def answers_in(scope: Scope, db: Connection) -> None:
        reader.read(through(db), scope)

    def takers(numbers: Sequence[int], db: Connection) -> reads.Takers:
        return reads.takers(through(db), snapshot.score, numbers, up_to)

    def scores_of(numbers: Sequence[int], db: Connection) -> list[tuple[int, str, int]]:
        return reads.scores_of(through(db), snapshot.score.rules, numbers, up_to)

    for scope in _scopes(snapshot):
        await service.database.read(partial(answers_in, scope))
    answers = await asyncio.to_thread(reader.answers)
    respondents = [each.examinees for each in answers.values() if each.examinees.size]
    version, population, reference = service.references.get(number, (None, None, None))
    is_known = version == up_to and population is snapshot.population
    standing_in = representatives(snapshot.arrivals if respondents and not is_known else 0)
    needed = await asyncio.to_thread(lambda: np.unique(np.concatenate([standing_in, *respondents])))
    parts = [await service.database.read(partial(takers, some)) for some in chunks(needed.tolist())]
    stored = await asyncio.to_thread(
        StoredResponses,
        snapshot.score.bank,
        snapshot.population,
        snapshot.models,
        answers,
        parts,
        standing_in,
    )
    if is_known:
        stored.reference = reference
    elif respondents and (reference := await asyncio.to_thread(lambda: stored.reference)):
        service.references[number] = up_to, snapshot.population, reference
    if any(size for item_id, size in snapshot.sizes.items() if item_id not in answers):
        on_one_form = await asyncio.to_thread(stored.on_one_operational_form)
        for some in chunks(on_one_form):
            stored.add_other_scores(await service.database.read(partial(scores_of, some)))
    return stored


def _scopes(snapshot: Snapshot) -> Iterator[Scope]:
    """Short reads that cover the responses to the snapshot's items."""
    sizes = snapshot.sizes
    wanted = sum(map(sizes.__getitem__, snapshot.models))
    # Rows lie in the order of their examinees, in which they are read three times as fast.
    if wanted > max(_RESPONSES_A_READ, snapshot.arrivals, sum(sizes.values()) / 2):
        step = min(_RESPONSES_A_READ * snapshot.arrivals // wanted + 1, _EXAMINEES_A_READ)
        for first in range(0, snapshot.arrivals, step):
            yield Scope(examinees=range(first, first + step))
    else:
        weights = {key: sizes[key] + _RESPONSES_A_QUERY for key in snapshot.models}
        for item_ids in by_weight(weights, weights.__getitem__, _RESPONSES_A_READ):
            yield Scope(items=item_ids)
