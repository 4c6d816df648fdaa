"""The summaries that the dashboard draws."""

from typing import Annotated

from fastapi import Query

from calibrant.api.arguments import TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations.views import curve, progress, tables, waiting
from calibrant.schemas.views import (
    ItemCurve,
    Neighbours,
    Progress,
    Table,
    TableQuery,
    TableView,
    Waiting,
)

router = guarded_router("views")
_CALIBRATION = "/calibrations/{calibration_id}"


@router.get(_CALIBRATION + "/progress")
async def read_progress(service: TheService, calibration_id: Id) -> Progress:
    """Responses so far and still needed, traffic, and the time left."""
    return await progress.read(service, calibration_id)


@router.get(_CALIBRATION + "/waiting")
async def read_waiting(service: TheService, calibration_id: Id) -> Waiting:
    """The work that waits for a reviewer. It is cheap to poll while nothing changes."""
    return await waiting.read(service, calibration_id)


@router.get(_CALIBRATION + "/item-table")
async def read_item_table(
    service: TheService, calibration_id: Id, query: Annotated[TableQuery, Query()]
) -> Table:
    """A page of the pretest items, filtered and sorted."""
    return await tables.of_pretest_items(service, calibration_id, query)


@router.get(_CALIBRATION + "/bank-table")
async def read_bank_table(
    service: TheService, calibration_id: Id, query: Annotated[TableQuery, Query()]
) -> Table:
    """A page of the operational items, filtered and sorted."""
    return await tables.of_bank(service, calibration_id, query)


@router.get(_CALIBRATION + "/items/{item_id}/neighbours")
async def read_item_neighbours(
    service: TheService, calibration_id: Id, item_id: Id, view: Annotated[TableView, Query()]
) -> Neighbours:
    """The pretest items before and after this one in the table."""
    return await tables.neighbours_in_pool(service, calibration_id, item_id, view)


@router.get(_CALIBRATION + "/bank/{item_id}/neighbours")
async def read_bank_neighbours(
    service: TheService, calibration_id: Id, item_id: Id, view: Annotated[TableView, Query()]
) -> Neighbours:
    """The operational items before and after this one in the table."""
    return await tables.neighbours_in_bank(service, calibration_id, item_id, view)


@router.get(_CALIBRATION + "/items/{item_id}/curve")
async def read_item_curve(service: TheService, calibration_id: Id, item_id: Id) -> ItemCurve:
    """The fitted curve with its 95% band, and the responses by ability and by group."""
    return await curve.read(service, calibration_id, item_id)
