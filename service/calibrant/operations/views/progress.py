"""How far a calibration has come, its traffic, and when it should finish."""

import asyncio
import time
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from calibrant.engine.items.bank import Bank
from calibrant.engine.items.status import Status
from calibrant.engine.quality.drift import Drift
from calibrant.operations.reach import Offer
from calibrant.operations.service import Service
from calibrant.operations.views.forecast import Counts, examinees_needed
from calibrant.schemas.views import Progress, Traffic
from calibrant.store import views
from calibrant.store.commit import Transaction

_HOUR, _DAY = 3600, 86_400
_STEPS = (2, 5, 10, 30, 60, 300, 900, _HOUR, 3 * _HOUR, 6 * _HOUR, _DAY, 7 * _DAY, 28 * _DAY)
_MOST_STEPS = 60
_SAMPLED_ARRIVALS = 500
# A whole week, so that nights and weekends weigh on the forecast as they will on the traffic.
_PACE_WINDOW = 7 * _DAY


class _Copied(NamedTuple):
    offer: Offer
    examinees: int
    items: list[Counts]
    flagged: int
    bank: Bank
    drift: Drift
    pending: list[int]  # of each item
    files: list[range]  # the arrival numbers that went to files


def _copy(transaction: Transaction) -> _Copied:
    state = transaction.calibration
    pool = state.items.values()
    return _Copied(
        Offer.of(transaction, pool),
        # With files, the responses no longer show how many an examinee yields.
        0 if state.tally.responses_from_files else state.examinees,
        list(map(attrgetter("id", "status", "responses", "target"), pool)),
        sum(not item.status.is_settled for item in pool if item.all_findings),
        state.bank.snapshot(),
        state.drift,
        [item.unscored for item in pool],
        list(state.loads.numbers.values()),
    )


async def read(service: Service, calibration_id: str) -> Progress:
    copied = await service.writer.submit(calibration_id, _copy)
    offer, examinees, items, flagged, bank, drift, pending, files = copied
    times = await service.database.read(
        lambda db: (
            views.arrival_times(db, offer.number, _SAMPLED_ARRIVALS, files)
            if offer.arrivals
            else []
        )
    )
    seen = traffic(times, time.time()) if times else None
    reach = await offer.reach(service)
    # A pending answer needs a score, and no further examinee.
    filled = [
        (key, status, count + more, n)
        for (key, status, count, n), more in zip(items, pending, strict=True)
    ]
    needed = await asyncio.to_thread(examinees_needed, filled, examinees, offer, reach)
    per_hour = seen.per_hour if seen and not reach.starved else 0
    return Progress(
        responses=sum(count for _, status, count, _ in items if status != Status.WITHDRAWN),
        responses_needed=sum(max(n - count, 0) for _, status, count, n in items if status.is_open),
        flagged=flagged,
        drifting=len(await asyncio.to_thread(drift.findings, bank)),
        starved=reach.starved,
        examinees_needed=needed,
        seconds_left=needed / per_hour * _HOUR if needed and per_hour else None,
        traffic=seen,
    )


def traffic(arrivals: Sequence[tuple[int, float]], now: float) -> Traffic:
    """From some arrivals' numbers and times, the first and the last among them."""
    numbers, times = np.array(arrivals).T
    counts = numbers - numbers[0] + 1
    # Replicas' clocks differ a little.
    times = np.maximum.accumulate(times)
    now = max(now, times[-1])

    def arrived_before(moments: Sequence[float]) -> list[float]:
        # The sampled arrivals count at their own times; those between are spread evenly.
        skipped = np.interp(moments, times, counts - np.arange(1, len(counts) + 1))
        return list(np.searchsorted(times, moments) + skipped)

    age = now - times[0]
    step = next((step for step in _STEPS if age / step < _MOST_STEPS), _STEPS[-1])
    start = times[0] // step * step
    edges = [start + step * k for k in range(int((now - start) // step) + 2)]
    window = min(max(age, _STEPS[0]), _PACE_WINDOW)
    recent = counts[-1] - (arrived_before([now - window])[0] if age > window else 0)
    return Traffic(
        start=start,
        step_seconds=step,
        arrivals=np.diff(arrived_before(edges)).round(2).tolist(),
        last_arrival=times[-1],
        per_hour=recent / window * _HOUR,
    )
