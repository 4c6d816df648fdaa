"""How far a calibration has come, its traffic, and when it should finish."""

import asyncio
import time
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection

from calibrant.engine.items.status import Status
from calibrant.engine.selection.reach import LATEST_ARRIVALS
from calibrant.operations.reach import Offer
from calibrant.operations.service import Service
from calibrant.operations.views.forecast import counted_share, examinees_needed
from calibrant.operations.views.traffic import HOUR, traffic
from calibrant.operations.views.waiting import Backlog
from calibrant.schemas.views import Progress
from calibrant.store import views
from calibrant.store.commit import Transaction
from calibrant.store.history import History

_SAMPLED_ARRIVALS = 500


class _Copied(NamedTuple):
    offer: Offer
    backlog: Backlog
    # Each item's id, status, responses, pending answers and target.
    items: list[tuple[str, Status, int, int, int]]
    files: list[range]  # the arrival numbers that went to files


def _copy(transaction: Transaction) -> _Copied:
    state = transaction.calibration
    pool = state.items.values()
    return _Copied(
        Offer.of(transaction, pool),
        Backlog.of(transaction),
        list(map(attrgetter("id", "status", "responses", "unscored", "target"), pool)),
        list(state.loads.numbers.values()),
    )


async def read(service: Service, calibration_id: str) -> Progress:
    offer, backlog, items, files = await service.writer.submit(calibration_id, _copy)
    now = time.time()
    # Such an item may be out of the field because examinees skipped it.
    set_aside = {key for key, status, *_ in items if status in (Status.PAUSED, Status.WITHDRAWN)}

    def look_back(db: Connection) -> tuple[list[tuple[int, float]], list[views.Sitting]]:
        times = views.arrival_times(db, offer.number, _SAMPLED_ARRIVALS, files)
        most = LATEST_ARRIVALS if offer.items else 0
        return times, views.latest_sittings(History(db, offer.number), most, now, set_aside)

    times, sittings = await service.database.read(look_back) if offer.arrivals else ([], [])
    seen = traffic(times, now) if times else None
    reach = await offer.reach(service)
    # A pending answer needs a score, and no further examinee.
    places = {key: target - count - pending for key, _, count, pending, target in items}
    share = counted_share(sittings, offer.settings)
    needed = await asyncio.to_thread(examinees_needed, places, offer, reach, share)
    per_hour = seen.per_hour if seen and not reach.starved else 0
    return Progress(
        **vars(await backlog.counted()),
        responses=sum(count for _, status, count, *_ in items if status != Status.WITHDRAWN),
        responses_needed=sum(
            max(target - count, 0) for _, status, count, _, target in items if status.is_open
        ),
        starved=reach.starved,
        examinees_needed=needed,
        seconds_left=needed / per_hour * HOUR if needed and per_hour else None,
        traffic=seen,
    )
