"""Reading, extending and revising the operational bank."""

import asyncio
from functools import partial
from itertools import islice

from calibrant.engine.facts.bank import BankRevised
from calibrant.engine.items import revising
from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State
from calibrant.operations.doubts import doubts, revision_doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.keyring import Caller
from calibrant.operations.paging import page_of_ids
from calibrant.operations.reading import in_turn
from calibrant.operations.revision import revised
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankItem, BankPage, BankRevision, BankRevisionAccepted
from calibrant.schemas.events import MOST_ITEMS_LISTED, ItemValues
from calibrant.schemas.items import Finding
from calibrant.store import audit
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


async def revise(
    service: Service, caller: Caller, calibration_id: str, request: BankRevision, dry_run: bool
) -> BankRevisionAccepted:
    """A large revision takes seconds to work out, so that is done on a copy while exams go on."""

    def copy(transaction: Transaction) -> tuple[State, Bank]:
        state = transaction.calibration
        other = State(state.settings)
        other.bank, other.items = state.bank.snapshot(), dict(state.items)
        return other, state.bank

    def carry_out(transaction: Transaction) -> bool:
        state = transaction.calibration
        if state.bank is not source or source.version != copied.bank.version:
            return False
        revising.refuse_pretest_ids(state, revision)
        if not dry_run:
            revising.carry_out(state, revision)
            detail = {"items": revision.items["id"], "removed": revision.removed["id"]}
            audit.record(
                transaction.connection, caller.key_id, "revise_bank", calibration_id, **detail
            )
        return True

    # It goes round again only where another change to the bank came first.
    while True:
        copied, source = await service.writer.submit(calibration_id, copy)
        revision, reply = await in_turn(partial(_plan, copied, request))
        author = caller.author(request.note)
        if await service.writer.submit(calibration_id, carry_out, author=author):
            return reply


def _plan(state: State, request: BankRevision) -> tuple[BankRevised, BankRevisionAccepted]:
    check_new_ids((item.id for item in request.items), state.bank.row_of)
    changes = revised(state.bank, request.items)
    items = [each.item for each in changes]
    revision = revising.plan_checked(state.bank, items, request.remove)
    listed = islice(revision.changes(), MOST_ITEMS_LISTED)
    return revision, BankRevisionAccepted(
        **revision.counts,
        changed=len(revision.items["id"]),
        items=[ItemValues(item=key, before=old or {}, after=new or {}) for key, old, new in listed],
        warnings=doubts(state, items) + revision_doubts(state, changes, request.remove),
    )
