"""Readiness, and a scrape of the metrics."""

import asyncio

from prometheus_client import generate_latest
from sqlalchemy import select

from calibrant.errors import Unavailable
from calibrant.operations.calibrations import items_by_status
from calibrant.operations.service import Service
from calibrant.store import calibrations

_PATIENCE = 3.0


async def check_ready(service: Service) -> None:
    _, unfinished = await asyncio.wait([service.warming], timeout=_PATIENCE)
    if unfinished:
        raise Unavailable("starting", "The running calibrations are still being loaded.")
    await service.database.read(lambda connection: connection.execute(select(1)).all())


async def scrape(service: Service) -> bytes:
    """Works through a database outage, when it is needed most."""
    metrics = service.metrics
    try:
        async with asyncio.timeout(_PATIENCE):
            rows = await service.database.read(lambda db: calibrations.page(db, None, None))
    except (Unavailable, TimeoutError):
        metrics.database_up.set(0)
    else:
        metrics.database_up.set(1)
        for row in rows:
            metrics.show(row.id, items_by_status(row))
    metrics.waiting.set(service.writer.waiting)
    return await asyncio.to_thread(generate_latest, metrics.registry)
