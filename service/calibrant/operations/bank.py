"""Reading the operational bank."""

import asyncio

from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.drift import Drift
from calibrant.operations.paging import page_of_ids
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankItem, BankPage
from calibrant.schemas.items import Finding
from calibrant.store.commit import Transaction


async def page(service: Service, calibration_id: str, after: str | None, limit: int) -> BankPage:
    def work(transaction: Transaction) -> tuple[Bank, Drift]:
        return transaction.calibration.bank.snapshot(), transaction.calibration.drift

    bank, drift = await service.writer.submit(calibration_id, work)
    return await asyncio.to_thread(_page, bank, drift, after, limit)


def _page(bank: Bank, drift: Drift, after: str | None, limit: int) -> BankPage:
    ids, cursor = page_of_ids(bank.row_of, after, limit)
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
            )
        )
    return BankPage(items=items, next=cursor)
