"""The technical report of a calibration. Only a quick copy is made in the exams' queue."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from calibrant.engine.items.item import PoolItem
from calibrant.engine.quality.drift import Drift
from calibrant.engine.refitting.mark import REFITTING
from calibrant.engine.review.cases import ItemCopies
from calibrant.engine.review.verdict import Review
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.operations.statistics import Snapshot, stored_responses
from calibrant.operations.stored_responses import StoredResponses
from calibrant.report import decisions
from calibrant.report.decisions import Decision
from calibrant.report.description import DescribedItem, Description, Examinees, Observed, bank_items
from calibrant.report.page import render
from calibrant.store import audit, feed, views
from calibrant.store.commit import Transaction

_PATIENCE = 3.0  # seconds that a report waits for refits; those still due are marked in it
_EVENTS_A_READ = 2_000


class _Copied(NamedTuple):
    description: Description  # without its bank, items, examinees and decisions
    drift: Drift
    items: ItemCopies
    snapshot: Snapshot
    files: list[range]  # the arrival numbers that went to files


async def read(service: Service, caller: Caller, calibration_id: str) -> bytes:
    def copy(transaction: Transaction) -> _Copied:
        state = transaction.calibration
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, what="report")
        snapshot, settings = Snapshot.of(transaction, state.items), state.settings
        return _Copied(
            Description(
                calibration_id, settings, settings.estimator, state.population, state.warnings
            ),
            state.drift,
            ItemCopies(state, state.items.values()),
            snapshot,
            list(state.loads.numbers.values()),
        )

    await service.refitter.finish(calibration_id, _PATIENCE)
    async with service.reporting:
        copied = await service.writer.submit(calibration_id, copy)
        stored = await stored_responses(service, copied.snapshot)
        history = await _history(service, copied.snapshot)
        arrivals = await service.database.read(
            lambda db: views.arrival_times(db, copied.snapshot.number, 1, copied.files)
        )
        times = [at for _, at in arrivals]
        return await asyncio.to_thread(lambda: render(_whole(copied, stored, history, times)))


def _whole(
    copied: _Copied, stored: StoredResponses, history: list[feed.Entry], times: Sequence[float]
) -> Description:
    return replace(
        copied.description,
        bank=bank_items(copied.snapshot.score.bank, copied.drift),
        items=[_described(item, judged, stored) for item, judged in copied.items.judged()],
        examinees=_examinees(stored, copied.snapshot.models, copied.files, times),
        decisions=decisions.gathered(list(filter(None, map(_decision, history)))),
    )


def _described(item: PoolItem, judged: Review, stored: StoredResponses) -> DescribedItem:
    responses = stored.responses(item.id)
    return DescribedItem(
        item.described,
        item.model,
        item.responses,
        item.estimate,
        [each for each in item.all_findings if each != REFITTING],
        judged,
        stored.statistics(item.id, responses),
        Observed.of(responses, item.estimate),
        {reason: len(numbers) for reason, numbers in stored.left_out(item.id).items()},
        status=item.status,
        target=item.target,
        pending=item.unscored,
        awaits_refit=REFITTING in item.all_findings,
    )


def _examinees(
    stored: StoredResponses, item_ids: Iterable[str], files: list[range], times: Sequence[float]
) -> Examinees:
    voided = {n for item_id in item_ids for n in stored.left_out(item_id).get("voided", ())}
    numbers, lengths = stored.respondents()
    ends = np.searchsorted(numbers, [(each.start, each.stop) for each in files])
    return Examinees.of(lengths)._replace(
        voided=len(voided),
        from_files=int(np.diff(ends).sum()),
        arrivals=(_utc(times[0]), _utc(times[-1])) if times else None,
    )


async def _history(service: Service, snapshot: Snapshot) -> list[feed.Entry]:
    def some(after: int, db: Connection) -> list[feed.Entry]:
        return list(islice(feed.entries(db, snapshot.number, after), _EVENTS_A_READ))

    entries: list[feed.Entry] = []
    while page := await service.database.read(partial(some, entries[-1].seq if entries else -1)):
        entries += page
        if page[-1].seq >= snapshot.version:
            break
    return [each for each in entries if each.seq <= snapshot.version]


def _decision(entry: feed.Entry) -> Decision | None:
    kind, item, before, after, others = entry.shown
    items = [item] if item else [each.item for each in others]
    by = entry.key_label or entry.key_id
    return decisions.of_event(_utc(entry.at), by, kind, items, before, after, entry.note)


def _utc(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
