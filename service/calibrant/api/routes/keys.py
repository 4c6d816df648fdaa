"""Keys and the audit trail."""

from typing import Annotated

from fastapi import Query

from calibrant.api.arguments import AfterNumber, Limit, TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations import keys
from calibrant.schemas.keys import AuditPage, KeyCreate, KeyList, KeyRights, NewKey

router = guarded_router("keys")


@router.post("/keys", status_code=201)
async def create_key(service: TheService, caller: TheCaller, body: KeyCreate) -> NewKey:
    """Make a key. The reply is the only place where the key is ever shown."""
    return await keys.create(service, caller, body)


@router.get("/me")
async def read_own_key(caller: TheCaller) -> KeyRights:
    """What the key that asks may do. Any key may ask."""
    return keys.rights_of(caller)


@router.get("/keys")
async def list_keys(service: TheService, caller: TheCaller) -> KeyList:
    """A key that is limited to some calibrations sees only keys limited to those or fewer."""
    return await keys.every(service, caller)


@router.delete("/keys/{key_id}", status_code=204)
async def revoke_key(service: TheService, caller: TheCaller, key_id: Id) -> None:
    """Revoke a key. It stops working on all replicas within 5 seconds."""
    await keys.revoke(service, caller, key_id)


@router.get("/audit")
async def list_audit(
    service: TheService,
    caller: TheCaller,
    calibration: Annotated[Id | None, Query(description="Only those on this one.")] = None,
    after: AfterNumber = 0,
    limit: Limit = 1000,
) -> AuditPage:
    """Every admin action, oldest first."""
    return await keys.trail(service, caller, calibration, after, limit)
