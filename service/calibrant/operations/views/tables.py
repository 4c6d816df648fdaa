"""The pretest items and the bank as tables: a page of a listing, and an item's place in one."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from typing import Any

from calibrant.errors import NotFound
from calibrant.operations import bank, items
from calibrant.operations.service import Service
from calibrant.operations.views import figures, listing
from calibrant.operations.views.listing import Listing
from calibrant.schemas.views import ItemView, Neighbours, Table, TableQuery, TableRow

_MOST_NAMES = 1_000  # of sets and of groups, for a menu


async def of_pretest_items(service: Service, calibration_id: str, query: TableQuery) -> Table:
    listed = await listing.of_pool(service, calibration_id, query)
    ids = _page(listed, query)
    states = await items.as_they_stand(service, calibration_id, ids)
    found = await figures.read(service, calibration_id, ids) if query.statistics else {}
    criteria = await service.writer.submit(
        calibration_id, lambda transaction: transaction.calibration.settings.criteria
    )

    def build() -> Table:
        rows = (vars(item) | {"statistics": found.get(item.id)} for item in states)
        return _table(listed, rows, has_criteria=criteria is not None)

    return await asyncio.to_thread(build)


async def of_bank(service: Service, calibration_id: str, query: TableQuery) -> Table:
    operational, drift = await service.writer.submit(calibration_id, bank.copy)

    def build() -> Table:
        listed = listing.of_bank(operational, drift, query)
        shown = bank.described(operational, drift, _page(listed, query))
        return _table(listed, map(vars, shown))

    return await asyncio.to_thread(build)


async def neighbours_in_pool(
    service: Service, calibration_id: str, item_id: str, view: ItemView
) -> Neighbours:
    return _neighbours(await listing.of_pool(service, calibration_id, view, item_id), item_id)


async def neighbours_in_bank(
    service: Service, calibration_id: str, item_id: str, view: ItemView
) -> Neighbours:
    operational, drift = await service.writer.submit(calibration_id, bank.copy)
    return _neighbours(
        await asyncio.to_thread(listing.of_bank, operational, drift, view, item_id), item_id
    )


def _neighbours(listed: Listing, item_id: str) -> Neighbours:
    ids = listed.ids
    if item_id not in ids:
        raise NotFound("item_not_found", f"There is no item {item_id!r}.")
    at = ids.index(item_id)
    return Neighbours(
        previous=ids[at - 1] if at else None,
        next=ids[at + 1] if at + 1 < len(ids) else None,
        position=at + 1,
        matching=len(ids),
    )


def _page(listed: Listing, query: TableQuery) -> list[str]:
    return listed.ids[query.offset : query.offset + query.limit]


def _table(listed: Listing, rows: Iterable[dict[str, Any]], has_criteria: bool = False) -> Table:
    every = listed.every
    return Table(
        rows=list(map(TableRow.model_validate, rows)),
        matching=len(listed.matching),
        total=len(every),
        flags=Counter(finding.flag for entry in every for finding in entry.all_findings),
        sets=list(dict.fromkeys(filter(None, (entry.set for entry in every))))[:_MOST_NAMES],
        groups=sorted({group for entry in every for group in entry.groups})[:_MOST_NAMES],
        has_criteria=has_criteria,
    )
