"""The probes, and a scrape of the metrics."""

import asyncio
from collections.abc import Container

from calibrant.errors import Unavailable
from calibrant.operations.calibrations import items_by_status
from calibrant.operations.service import Service
from calibrant.store import calibrations

_PATIENCE = 3.0


def check_alive(service: Service) -> None:
    """Fails only for what needs a restart."""
    if service.writer.blocked:
        raise Unavailable("stuck", "A writer's thread hangs and can't be ended. Restart.")


async def check_ready(service: Service) -> None:
    if service.writer.overdue:
        raise Unavailable("stuck", "Work on a calibration is taking far too long.")
    _, unfinished = await asyncio.wait([service.warming], timeout=_PATIENCE)
    if unfinished:
        raise Unavailable("starting", "The running calibrations are still being loaded.")
    if not await service.write_probe.succeeds(_PATIENCE):
        raise Unavailable("database_unavailable", "The database takes no writes just now.")


async def scrape(service: Service, among: Container[str] | None) -> bytes:
    """Works through a database outage, when it is needed most."""
    metrics, writer = service.metrics, service.writer
    writable, _ = await asyncio.gather(
        service.write_probe.succeeds(_PATIENCE), _count_items(service)
    )
    metrics.database_writable.set(writable)
    metrics.waiting.set(writer.waiting)
    metrics.stuck.set(len(writer.overdue | writer.blocked | writer.lately_stuck))
    return await asyncio.to_thread(metrics.text, among)


async def _count_items(service: Service) -> None:
    metrics = service.metrics
    try:
        async with asyncio.timeout(_PATIENCE):
            rows = await service.database.read(lambda db: calibrations.page(db, None, None))
    except (Unavailable, TimeoutError):
        metrics.database_up.set(0)
    else:
        metrics.database_up.set(1)
        metrics.show({row.id: items_by_status(row) for row in rows})
