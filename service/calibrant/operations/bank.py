"""Reading the operational bank."""

import asyncio
from collections.abc import Iterable

from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.drift import Drift
from calibrant.errors import NotFound
from calibrant.operations.paging import page_of_ids
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankItem, BankPage
from calibrant.schemas.items import Finding
from calibrant.store.commit import Transaction


def copy(transaction: Transaction) -> tuple[Bank, Drift]:
    return transaction.calibration.bank.snapshot(), transaction.calibration.drift


async def page(service: Service, calibration_id: str, after: str | None, limit: int) -> BankPage:
    def build() -> BankPage:
        ids, cursor = page_of_ids(bank.row_of, after, limit)
        return BankPage(items=described(bank, drift, ids), next=cursor)

    bank, drift = await service.writer.submit(calibration_id, copy)
    return await asyncio.to_thread(build)


async def read(service: Service, calibration_id: str, item_id: str) -> BankItem:
    bank, drift = await service.writer.submit(calibration_id, copy)
    if item_id not in bank.row_of:
        raise NotFound("item_not_found", f"The bank has no item {item_id!r} in use.")
    [item] = await asyncio.to_thread(described, bank, drift, [item_id])
    return item


def described(bank: Bank, drift: Drift, ids: Iterable[str]) -> list[BankItem]:
    responses, drifting = drift.responses(bank), drift.findings(bank)
    items, figures = [], drift.statistics(bank)
    for item_id in ids:
        findings = [drifting[item_id]] if item_id in drifting else []
        items.append(
            BankItem(
                **bank.item(item_id).reported(),
                responses=responses.get(item_id, 0),
                flags=[finding.flag for finding in findings],
                findings=[Finding(**finding._asdict()) for finding in findings],
                drift=figures.get(item_id),
                suggested_b=drift.suggested_b(bank, item_id),
            )
        )
    return items
