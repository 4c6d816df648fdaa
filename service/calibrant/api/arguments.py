"""The arguments that many routes take, as types from which FastAPI fills them in."""

from typing import Annotated

from fastapi import Depends, Query, Request

from calibrant.api.guard import service_of
from calibrant.engine.inputs.fields import Id
from calibrant.operations.correcting import Call
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.schemas.events import Note


async def _service(request: Request) -> Service:
    return service_of(request)


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


TheService = Annotated[Service, Depends(_service)]
TheCaller = Annotated[Caller, Depends(_caller)]
AfterId = Annotated[Id | None, Query(description="The `next` of the page before.")]
AfterNumber = Annotated[int, Query(ge=0, lt=2**53, description="The `next` of the page before.")]
DryRun = Annotated[bool, Query(description="Say what would change, and change nothing.")]
NoteQuery = Annotated[Note | None, Query(description="Why, for the history.")]
Limit = Annotated[int, Query(ge=1, le=10_000, description="The most entries to send.")]


async def _call(
    service: TheService, caller: TheCaller, calibration_id: Id, dry_run: DryRun = False
) -> Call:
    return Call(service, caller, calibration_id, dry_run)


# For a change that can be previewed. The route adds its note with `call.noted`.
TheCall = Annotated[Call, Depends(_call)]
