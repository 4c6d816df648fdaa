"""The routes that need no key."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from calibrant.api.guard import TheService
from calibrant.api.problems import DOCUMENTED
from calibrant.operations import monitoring
from calibrant.schemas.base import Health

router = APIRouter(tags=["monitoring"])


@router.get("/healthz", responses={503: DOCUMENTED[503]})
async def health(service: TheService) -> Health:
    """The process is alive, and needs no restart."""
    monitoring.check_alive(service)
    return Health()


@router.get("/readyz", responses={503: DOCUMENTED[503]})
async def readiness(service: TheService) -> Health:
    """The running calibrations are loaded, none is stuck, and the database takes writes."""
    await monitoring.check_ready(service)
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(service: TheService) -> PlainTextResponse:
    """For Prometheus."""
    return PlainTextResponse(await monitoring.scrape(service), media_type=CONTENT_TYPE_PLAIN_0_0_4)
