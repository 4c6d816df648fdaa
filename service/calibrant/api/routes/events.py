"""The history."""

from typing import Annotated

from fastapi import Query

from calibrant.api.arguments import AfterNumber, Limit, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations import events
from calibrant.schemas.events import EventPage

router = guarded_router("events")


@router.get("/calibrations/{calibration_id}/events")
async def list_events(
    service: TheService,
    calibration_id: Id,
    item: Annotated[
        Id | None, Query(description="Only this pretest or operational item's.")
    ] = None,
    after: AfterNumber = 0,
    limit: Limit = 1000,
    newest_first: Annotated[
        bool, Query(description="Go back in time. `after` then gives older events.")
    ] = False,
) -> EventPage:
    """What happened, when, by whom and why, oldest first. Poll it with the last `next`."""
    return await events.page(service, calibration_id, item, after, limit, newest_first)
