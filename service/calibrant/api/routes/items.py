"""Pretest items."""

from typing import Annotated

from fastapi import Query

from calibrant.api.arguments import AfterId, AfterNumber, DryRun, Limit, TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations import adding, items
from calibrant.schemas.items import (
    ActedOn,
    EstimatePage,
    ItemAction,
    ItemChange,
    ItemPage,
    ItemsAccepted,
    ItemState,
    KeyConfirmation,
    NewItems,
)
from calibrant.schemas.review import Verdict

router = guarded_router("items")
_ITEMS = "/calibrations/{calibration_id}/items"


@router.get(_ITEMS)
async def list_items(
    service: TheService,
    calibration_id: Id,
    after: AfterId = None,
    limit: Limit = 1000,
    statistics: Annotated[bool, Query(description="Add these, by reading every response.")] = False,
    verdict: Annotated[Verdict | None, Query(description="Only items with this one.")] = None,
) -> ItemPage:
    """The pretest items, in the order they were added."""
    return await items.page(service, calibration_id, after, limit, statistics, verdict)


@router.post(_ITEMS)
async def add_items(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    body: NewItems,
    dry_run: DryRun = False,
) -> ItemsAccepted:
    """Add pretest items to a running calibration. Safe to repeat."""
    return await adding.add(service, caller, calibration_id, body, dry_run)


@router.get(_ITEMS + "/{item_id}")
async def read_item(service: TheService, calibration_id: Id, item_id: Id) -> ItemState:
    """One pretest item, with its estimate, flags, verdict and statistics."""
    return await items.read(service, calibration_id, item_id)


@router.patch(_ITEMS + "/{item_id}")
async def change_item(
    service: TheService, caller: TheCaller, calibration_id: Id, item_id: Id, body: ItemChange
) -> ItemState:
    """Change the fields sent. Assignments already made stand."""
    return await items.change(service, caller, calibration_id, item_id, body)


@router.post(_ITEMS + "/{item_id}/key-confirmation")
async def confirm_key(
    service: TheService, caller: TheCaller, calibration_id: Id, item_id: Id, body: KeyConfirmation
) -> ItemState:
    """Say that a `miskeyed` item's key is right. It keeps its flag, and needs no `decision`."""
    return await items.confirm_key(service, caller, calibration_id, item_id, body)


@router.get(_ITEMS + "/{item_id}/estimates")
async def list_estimates(
    service: TheService,
    calibration_id: Id,
    item_id: Id,
    after: AfterNumber = 0,
    limit: Limit = 1000,
) -> EstimatePage:
    """Every estimate that the item has had, oldest first."""
    return await items.history(service, calibration_id, item_id, after, limit)


@router.post("/calibrations/{calibration_id}/item-actions")
async def act_on_items(
    service: TheService, caller: TheCaller, calibration_id: Id, body: ItemAction
) -> ActedOn:
    """Pause, resume, withdraw, reopen, retire, approve or unapprove items. Safe to repeat."""
    return await items.act(service, caller, calibration_id, body)
