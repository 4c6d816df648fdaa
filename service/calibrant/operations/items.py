"""Reading pretest items, adding them and moving them through their life."""

from calibrant.engine.items import lifecycle
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.operations.doubts import doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.keyring import Caller
from calibrant.operations.paging import cut, page_of_ids
from calibrant.operations.service import Service
from calibrant.schemas.items import (
    EstimatePage,
    ItemAction,
    ItemPage,
    ItemsAccepted,
    ItemState,
    NewItems,
    PastEstimate,
)
from calibrant.store import audit, calibrations, queries
from calibrant.store.commit import Transaction
from calibrant.store.history import estimate_in


async def page(service: Service, calibration_id: str, after: str | None, limit: int) -> ItemPage:
    def work(transaction: Transaction) -> ItemPage:
        items = transaction.calibration.items
        ids, cursor = page_of_ids(items, after, limit)
        return ItemPage(items=[item_state(items[item_id]) for item_id in ids], next=cursor)

    return await service.writer.submit(calibration_id, work)


async def read(service: Service, calibration_id: str, item_id: str) -> ItemState:
    return await service.writer.submit(
        calibration_id, lambda transaction: item_state(transaction.calibration.item(item_id))
    )


async def history(
    service: Service, calibration_id: str, item_id: str, after: int, limit: int
) -> EstimatePage:
    rows = await service.database.read(
        lambda db: queries.estimates(
            db, calibrations.find(db, calibration_id).number, item_id, after, limit + 1
        )
    )
    rows, cursor = cut(rows, limit, lambda row: row.seq)
    estimates = [PastEstimate(**row._asdict(), **estimate_in(row).reported()) for row in rows]
    return EstimatePage(estimates=estimates, next=cursor)


async def add(
    service: Service, caller: Caller, calibration_id: str, request: NewItems
) -> ItemsAccepted:
    def work(transaction: Transaction) -> ItemsAccepted:
        calibration = transaction.calibration
        fresh = [item.id for item in request.items if item.id not in calibration.items]
        check_new_ids(fresh)
        lifecycle.add_items(calibration, request.items)
        audit.record(
            transaction.connection, caller.key_id, "add_items", calibration_id, items=fresh
        )
        warnings = doubts(calibration, request.items)
        return ItemsAccepted(changed=len(fresh), added=len(fresh), revised=0, warnings=warnings)

    return await service.writer.submit(calibration_id, work)


async def act(
    service: Service, caller: Caller, calibration_id: str, request: ItemAction
) -> ItemPage:
    options = request.model_dump(exclude={"action", "items"}, exclude_defaults=True)

    def work(transaction: Transaction) -> ItemPage:
        calibration = transaction.calibration
        lifecycle.ACTIONS[request.action](calibration, request.items, **options)
        detail = {"items": request.items, **options}
        audit.record(
            transaction.connection, caller.key_id, request.action, calibration_id, **detail
        )
        return ItemPage(items=[item_state(calibration.items[item_id]) for item_id in request.items])

    return await service.writer.submit(calibration_id, work)


def item_state(item: PoolItem) -> ItemState:
    findings = item.all_findings
    return ItemState.model_validate(
        {
            **(item.estimate.reported() if item.estimate else {}),
            **vars(item.definition),
            "model": item.model.name,
            "status": item.status.shown,
            "actions": item.status.actions,
            "needs_decision": item.needs_decision,
            "queued": item.status is Status.QUEUED,
            "responses": item.responses,
            "target_responses": item.target,
            "omitted": item.omitted,
            "pending": item.unscored,
            "reserved": item.reserved,
            "flags": [finding.flag for finding in findings],
            "findings": [finding._asdict() for finding in findings],
        }
    )
