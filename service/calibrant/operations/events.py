"""Reading a calibration's history. It takes no turn in the calibration's queue."""

from itertools import islice

from sqlalchemy import Connection

from calibrant.engine.corrections.rules import NOW
from calibrant.operations.service import Service
from calibrant.schemas.events import MOST_ITEMS_LISTED, Event, EventPage
from calibrant.store import calibrations, feed


async def page(
    service: Service,
    calibration_id: str,
    item_id: str | None,
    after: int,
    limit: int,
    newest_first: bool,
) -> EventPage:
    # Ids are one above seqs, since an upgraded calibration has its `created` at seq 0.
    start = NOW if newest_first and not after else after - 1

    def read(connection: Connection) -> list[Event]:
        number = calibrations.find(connection, calibration_id).number
        entries = feed.entries(connection, number, start, item_id, backward=newest_first)
        return list(map(_event, islice(entries, limit)))

    events = await service.database.read(read)
    return EventPage(events=events, next=events[-1].id if events else None)


def _event(entry: feed.Entry) -> Event:
    shown = entry.shown
    items = [each._asdict() for each in islice(shown.items, MOST_ITEMS_LISTED)]
    fields = entry._asdict() | shown._asdict() | {"id": entry.seq + 1, "items": items}
    return Event.model_validate(fields)
