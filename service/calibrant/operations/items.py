"""Reading pretest items, adding them and moving them through their life."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any

from calibrant.engine.items import editing, key_decision
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.keys import suggested_by
from calibrant.engine.items.status import MOVES, Status
from calibrant.engine.review.cases import ItemCopies, review_of
from calibrant.engine.review.verdict import Review, Verdict
from calibrant.engine.state import State
from calibrant.errors import Conflict
from calibrant.operations import acting, key_decisions, rescoring, statistics, verdicts
from calibrant.operations.correcting import Call
from calibrant.operations.keyring import Caller
from calibrant.operations.paging import cut, page_of_ids
from calibrant.operations.reach import Offer
from calibrant.operations.service import Service
from calibrant.operations.sifting import Sieve
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.items import (
    ActedOn,
    EstimatePage,
    ItemAction,
    ItemChange,
    ItemPage,
    ItemState,
    KeyConfirmation,
    PastEstimate,
)
from calibrant.store import audit, calibrations, queries
from calibrant.store.append import THE_SERVICE, Author
from calibrant.store.commit import Transaction
from calibrant.store.history import estimate_in

_PATIENCE = 1.0  # seconds that a reply waits for the refits of its items
_Listed = tuple[Sequence[str], str | None]  # items' ids, and the cursor of the next page


async def page(
    service: Service,
    calibration_id: str,
    after: str | None,
    limit: int,
    with_statistics: bool = False,
    verdict: Verdict | None = None,
) -> ItemPage:
    only = verdict and await verdicts.items_with(service, calibration_id, verdict)
    return await _page_of(
        service,
        calibration_id,
        lambda each: page_of_ids(each.calibration.items, after, limit, only),
        with_statistics=with_statistics,
    )


async def read(service: Service, calibration_id: str, item_id: str) -> ItemState:
    return (
        await _page_of(service, calibration_id, lambda _: ([item_id], None), with_statistics=True)
    ).items[0]


async def as_they_stand(
    service: Service, calibration_id: str, item_ids: Sequence[str]
) -> list[ItemState]:
    """Without their statistics, and without waiting for refits."""
    return (await _page_of(service, calibration_id, lambda _: (item_ids, None), wait=False)).items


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


async def change(
    service: Service, caller: Caller, calibration_id: str, item_id: str, request: ItemChange
) -> ItemState:
    sent = request.model_dump(exclude_unset=True, exclude={"note"})
    if sent.get("key") is not None:
        await _rekey(Call(service, caller, calibration_id, note=request.note), item_id, sent)

    def work(transaction: Transaction) -> _Listed:
        previous = editing.change_item(transaction.calibration, item_id, sent)
        detail = {"item": item_id, "fields": list(previous)}
        audit.record(transaction.connection, caller.key_id, "change_item", calibration_id, **detail)
        return [item_id], None

    author = caller.author(request.note)
    return (await _page_of(service, calibration_id, work, author, with_statistics=True)).items[0]


async def confirm_key(
    service: Service, caller: Caller, calibration_id: str, item_id: str, request: KeyConfirmation
) -> ItemState:
    def work(transaction: Transaction) -> _Listed:
        key_decision.confirm(transaction.calibration, item_id, request.key_is_right)
        detail = {"item": item_id, "key_is_right": request.key_is_right}
        audit.record(transaction.connection, caller.key_id, "confirm_key", calibration_id, **detail)
        return [item_id], None

    author = caller.author(request.note)
    return (await _page_of(service, calibration_id, work, author, with_statistics=True)).items[0]


async def _rekey(call: Call, item_id: str, sent: Mapping[str, Any]) -> None:
    """Rescore the item by a new key. Where answers name no options, a key only describes it."""

    def look(transaction: Transaction) -> PoolItem:
        item = transaction.calibration.item(item_id)
        editing.checked(transaction.calibration, item, sent)  # a refusal must come before this
        return replace(item, sample=None)

    item = await call.service.writer.submit(call.calibration_id, look)
    if item.model.max_score > 1 or not editing.is_new_key(item, sent):
        return
    chosen = await rescoring.options_chosen(call, item_id)
    replaces_a_key = item.described.key is not None
    if any(chosen) or item.corrected_key or (replaces_a_key and not chosen):
        await rescoring.rescore(call, Rescore(item=item_id, key=sent["key"], role="pretest"))


async def act(
    service: Service, caller: Caller, calibration_id: str, request: ItemAction
) -> ActedOn:
    options = request.model_dump(
        exclude={"action", "items", "seen", "verdict", "note"}, exclude_defaults=True
    )
    call = Call(service, caller, calibration_id, note=request.note)
    found = request.verdict and await verdicts.items_with(service, calibration_id, request.verdict)
    named = request.items or list(dict.fromkeys(item.id for item in request.seen or ()))
    sieve = Sieve(request.seen or (), request.action, options)

    def chosen(transaction: Transaction) -> list[str]:
        return named if found is None else _able(transaction.calibration, found, request)

    def work(transaction: Transaction) -> _Listed:
        item_ids = chosen(transaction)
        moved = acting.act(transaction, calibration_id, request.action, item_ids, options, sieve)
        return moved, None

    if request.decision in ("rescore", "drop") and named:
        kept = await acting.sift(call, sieve, named)
        sieve.allow_for_refits(await key_decisions.carry_out_if_large(call, request, kept))
    if request.action == "approve" and named:
        await service.refitter.finish(calibration_id, _PATIENCE, named)
    if len(found or named) <= acting.ITEMS_AT_ONCE:
        done = await _page_of(service, calibration_id, work, caller.author(request.note))
    else:
        many = await acting.sift(call, sieve, await service.writer.submit(calibration_id, chosen))
        await acting.act_in_slices(call, request.action, many, options, sieve)
        done = await _page_of(service, calibration_id, lambda _: (sieve.not_skipped(many), None))
    return ActedOn(items=done.items, skipped=sieve.skipped)


def _able(state: State, item_ids: Collection[str], request: ItemAction) -> list[str]:
    """Those whose status allows the action, and which still have the verdict."""
    if state.settings.criteria is None:
        raise Conflict("no_criteria", "No item has a verdict, since there are no `criteria`.")
    sources = MOVES[request.action].sources
    items = (i for i in state.items.values() if i.id in item_ids and i.status in sources)
    return [item.id for item in items if review_of(item, state).verdict == request.verdict]


async def _page_of(
    service: Service,
    calibration_id: str,
    listed: Callable[[Transaction], _Listed],
    author: Author = THE_SERVICE,
    with_statistics: bool = False,
    wait: bool = True,
) -> ItemPage:
    def work(
        transaction: Transaction,
    ) -> tuple[Callable[[], ItemPage], Offer, statistics.Snapshot | None]:
        ids, cursor = listed(transaction)
        items = list(map(transaction.calibration.item, ids))
        snapshot = statistics.Snapshot.of(transaction, ids) if with_statistics else None
        return (
            _page_later(ItemCopies(transaction.calibration, items), cursor),
            Offer.of(transaction, items),
            snapshot,
        )

    build, offer, snapshot = await service.writer.submit(calibration_id, work, author=author)
    found = await asyncio.to_thread(build)
    if wait and (due := [item.id for item in found.items if item.refitting]):
        await service.refitter.finish(calibration_id, _PATIENCE, due)
        again = [item.id for item in found.items], found.next
        return await _page_of(
            service, calibration_id, lambda _: again, with_statistics=with_statistics, wait=False
        )
    starved = set((await offer.reach(service)).starved)
    figures = await statistics.read(service, snapshot) if snapshot else {}
    for item in found.items:
        item.starved, item.statistics = item.id in starved, figures.get(item.id)
    return found


def _page_later(copies: ItemCopies, cursor: str | None) -> Callable[[], ItemPage]:
    """To be built outside the queue."""
    return lambda: ItemPage(items=list(starmap(item_state, copies.judged())), next=cursor)


def item_state(item: PoolItem, judged: Review) -> ItemState:
    findings = item.all_findings
    return ItemState.model_validate(
        {
            **(item.estimate.reported() if item.estimate else {}),
            **vars(item.described),
            **judged.reported(),
            "model": item.model.name,
            "status": item.status.shown,
            "actions": item.actions,
            "needs_decision": item.needs_decision,
            "refitting": item.mark is not None,
            "queued": item.status is Status.QUEUED,
            "responses": item.responses,
            "target_responses": item.target,
            "omitted": item.omitted,
            "pending": item.unscored,
            "reserved": item.reserved,
            "suggested_key": suggested_by(findings),
            "flags": [finding.flag for finding in findings],
            "findings": [finding._asdict() for finding in findings],
        }
    )
