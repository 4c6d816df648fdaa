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
from calibrant.engine.review.cases import review_of
from calibrant.engine.state import State
from calibrant.operations.keyring import Caller
from calibrant.operations.reading import short_pauses
from calibrant.operations.service import Service
from calibrant.operations.statistics import Snapshot, stored_responses
from calibrant.operations.stored_responses import StoredResponses
from calibrant.report import decisions
from calibrant.report.decisions import Decision
from calibrant.report.description import DescribedItem, Description, Examinees, Observed
from calibrant.report.page import render
from calibrant.store import audit, feed, views
from calibrant.store.commit import Transaction

_PATIENCE = 3.0  # seconds that a report waits for refits; those still due are marked in it
_EVENTS_A_READ = 2_000


class _Copied(NamedTuple):
    description: Description  # without what only the store knows
    snapshot: Snapshot
    files: list[range]  # the arrival numbers that went to files


async def read(service: Service, caller: Caller, calibration_id: str) -> bytes:
    def copy(transaction: Transaction) -> _Copied:
        state = transaction.calibration
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, what="report")
        snapshot = Snapshot.of(transaction, state.items)
        description = Description(
            calibration_id,
            state.settings,
            state.settings.estimator,
            snapshot.score.bank,
            state.drift,
            [_described(item, state) for item in state.items.values()],
            Examinees(),
            state.population,
            state.warnings,
        )
        return _Copied(description, snapshot, list(state.loads.numbers.values()))

    async with service.reporting:
        await service.refitter.finish(calibration_id, _PATIENCE)
        with short_pauses():
            description, snapshot, files = await service.writer.submit(calibration_id, copy)
            stored = await stored_responses(service, snapshot)
            changed = await service.writer.submit(calibration_id, partial(_changed, description))
            arrivals = await service.database.read(
                lambda db: views.arrival_times(db, snapshot.number, 1, files)
            )
            history = await _decisions(service, snapshot)

            def write() -> bytes:
                items = [_completed(item, stored, item.id in changed) for item in description.items]
                examinees = _examinees(stored, snapshot.models, files, [at for _, at in arrivals])
                made = decisions.gathered(history)
                return render(
                    replace(description, items=items, examinees=examinees, decisions=made)
                )

            return await asyncio.to_thread(write)


def _described(item: PoolItem, state: State) -> DescribedItem:
    return DescribedItem(
        item.described,
        item.model,
        item.responses,
        item.estimate,
        replace(item, mark=None).all_findings if item.mark else item.all_findings,
        review_of(item, state),
        status=item.status,
        target=item.target,
        pending=item.unscored,
        awaits_refit=item.mark is not None,
    )


def _changed(description: Description, transaction: Transaction) -> set[str]:
    """The closed items that were corrected since the copy, and so may have been read half-way."""
    now = transaction.calibration.items
    closed = (item for item in description.items if not item.is_provisional)
    return {i.id for i in closed if now[i.id].mark or now[i.id].estimate != i.estimate}


def _completed(item: DescribedItem, stored: StoredResponses, changed: bool) -> DescribedItem:
    responses, left_out = stored.responses(item.id), stored.left_out(item.id)
    return replace(
        item,
        statistics=stored.statistics(item.id, responses),
        observed=Observed.of(responses, item.estimate),
        left_out={reason: len(numbers) for reason, numbers in left_out.items()},
        awaits_refit=item.awaits_refit or changed,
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


async def _decisions(service: Service, snapshot: Snapshot) -> list[Decision]:
    def some(after: int, db: Connection) -> list[feed.Entry]:
        return list(islice(feed.entries(db, snapshot.number, after), _EVENTS_A_READ))

    entries: list[feed.Entry] = []
    while page := await service.database.read(partial(some, entries[-1].seq if entries else -1)):
        entries += page
        if page[-1].seq >= snapshot.version:
            break
    past = (each for each in entries if each.seq <= snapshot.version)
    return await asyncio.to_thread(lambda: list(filter(None, map(_decision, past))))


def _decision(entry: feed.Entry) -> Decision | None:
    kind, item, before, after, others = entry.shown
    items = [item] if item else [each.item for each in others]
    by = entry.key_label or entry.key_id
    return decisions.of_event(_utc(entry.at), by, kind, items, before, after, entry.note)


def _utc(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
