"""The routes that need no key."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from calibrant.api.arguments import TheService
from calibrant.api.guard import identify
from calibrant.api.problems import DOCUMENTED
from calibrant.errors import Refusal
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
async def metrics(service: TheService, request: Request) -> PlainTextResponse:
    """For Prometheus. Sent a key that is limited to some calibrations, it shows only theirs."""
    among = None
    with suppress(Refusal):
        among = (await identify(request)).calibrations
    return PlainTextResponse(
        await monitoring.scrape(service, among), media_type=CONTENT_TYPE_PLAIN_0_0_4
    )
