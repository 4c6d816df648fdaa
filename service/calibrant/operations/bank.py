"""Reading, extending and revising the operational bank."""

from calibrant.engine.items import lifecycle
from calibrant.operations.doubts import doubts, revision_doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.keyring import Caller
from calibrant.operations.paging import page_of_ids
from calibrant.operations.revision import revised
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankItem, BankPage, BankRevision
from calibrant.schemas.items import Finding, ItemsAccepted
from calibrant.store import audit
from calibrant.store.commit import Transaction


async def page(service: Service, calibration_id: str, after: str | None, limit: int) -> BankPage:
    def work(transaction: Transaction) -> BankPage:
        bank, drift = transaction.calibration.bank, transaction.calibration.drift
        ids, cursor = page_of_ids(bank.row_of, after, limit)
        responses, drifting = drift.responses(bank), drift.findings(bank)
        items = []
        for item_id in ids:
            findings = [drifting[item_id]] if item_id in drifting else []
            items.append(
                BankItem(
                    **bank.rows[bank.row_of[item_id]].reported(),
                    responses=responses.get(item_id, 0),
                    flags=[finding.flag for finding in findings],
                    findings=[Finding(**finding._asdict()) for finding in findings],
                )
            )
        return BankPage(items=items, next=cursor)

    return await service.writer.submit(calibration_id, work)


async def revise(
    service: Service, caller: Caller, calibration_id: str, request: BankRevision
) -> ItemsAccepted:
    def work(transaction: Transaction) -> ItemsAccepted:
        calibration = transaction.calibration
        check_new_ids((item.id for item in request.items), calibration.bank.row_of)
        revision = revised(calibration.bank, request.items)
        items = [each.item for each in revision]
        ids = [item.id for item in lifecycle.revise_bank(calibration, items)]
        added = [each.item.id for each in revision if each.is_new]
        previous = {each.item.id: each.previous for each in revision if each.previous}
        detail = {"items": ids, "added": added, "previous": previous}
        audit.record(transaction.connection, caller.key_id, "revise_bank", calibration_id, **detail)
        return ItemsAccepted(
            changed=len(ids),
            added=len(added),
            revised=len(previous),
            warnings=doubts(calibration, items) + revision_doubts(calibration, revision),
        )

    return await service.writer.submit(calibration_id, work, author=caller.author())
