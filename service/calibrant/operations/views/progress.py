"""How far a calibration has come, its traffic, and when it should finish."""

import asyncio
import math
import time
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from calibrant.engine.items.bank import Bank
from calibrant.engine.items.status import Status
from calibrant.engine.quality.drift import Drift
from calibrant.engine.settings import Settings
from calibrant.operations.service import Service
from calibrant.schemas.views import Progress, Traffic
from calibrant.store import views
from calibrant.store.commit import Transaction

_HOUR, _DAY = 3600, 86_400
_STEPS = (2, 5, 10, 30, 60, 300, 900, _HOUR, 3 * _HOUR, 6 * _HOUR, _DAY, 7 * _DAY, 28 * _DAY)
_MOST_STEPS = 60
_SAMPLED_ARRIVALS = 500
# A whole week, so that nights and weekends weigh on the forecast as they will on the traffic.
_PACE_WINDOW = 7 * _DAY
_FEWEST_FOR_YIELD = 200

_Item = tuple[Status, int, int]  # with its responses and its target


class _Copied(NamedTuple):
    number: int
    settings: Settings
    examinees: int
    items: list[_Item]
    flagged: int
    bank: Bank
    drift: Drift


def _copy(transaction: Transaction) -> _Copied:
    state = transaction.calibration
    pool = state.items.values()
    return _Copied(
        transaction.number,
        state.settings,
        state.examinees,
        list(map(attrgetter("status", "responses", "target"), pool)),
        sum(not item.status.is_settled for item in pool if item.all_findings),
        state.bank.snapshot(),
        state.drift,
    )


async def read(service: Service, calibration_id: str) -> Progress:
    copied = await service.writer.submit(calibration_id, _copy)
    number, settings, examinees, items, flagged, bank, drift = copied
    times = await service.database.read(
        lambda db: views.arrival_times(db, number, _SAMPLED_ARRIVALS)
    )
    seen = traffic(times, time.time()) if times else None
    needed = examinees_needed(items, examinees, settings)
    return Progress(
        responses=sum(count for status, count, _ in items if status != Status.WITHDRAWN),
        responses_needed=sum(max(n - count, 0) for status, count, n in items if status.is_open),
        flagged=flagged,
        drifting=len(await asyncio.to_thread(drift.findings, bank)),
        examinees_needed=needed,
        seconds_left=needed / seen.per_hour * _HOUR if needed and seen and seen.per_hour else None,
        traffic=seen,
    )


def examinees_needed(items: Sequence[_Item], examinees: int, settings: Settings) -> int:
    """Enough for all the places left, and for the item with the most: nobody gets it twice."""
    places = [n - count for status, count, n in items if status.is_wanted]
    if not places:
        return 0
    each = float(min(settings.items_per_examinee, settings.max_items_in_field or math.inf))
    responses = sum(count for _, count, _ in items)
    if examinees >= _FEWEST_FOR_YIELD and responses:
        # What examinees really yield, after omissions, rapid guesses and content limits.
        each = responses / examinees
    return math.ceil(max(sum(places) / each, max(places) / (settings.max_exposure or 1)))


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
