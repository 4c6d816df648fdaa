"""An action on so many items that it has to take several turns in the calibration's queue."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from calibrant.engine.inputs.items import refuse_excess
from calibrant.engine.items import lifecycle, sets
from calibrant.engine.items.status import Action, Status
from calibrant.operations.correcting import Call
from calibrant.operations.sifting import Sieve
from calibrant.store import audit
from calibrant.store.commit import Transaction
from calibrant.store.history import chunks
from calibrant.store.series import Series

ITEMS_AT_ONCE = 250


def act(
    transaction: Transaction,
    calibration_id: str,
    action: Action,
    item_ids: Sequence[str],
    options: dict[str, Any],
    sieve: Sieve,
) -> list[str]:
    """Returns the items that the sieve let through."""
    item_ids = sieve.kept(transaction.calibration, item_ids)
    lifecycle.ACTIONS[action](transaction.calibration, item_ids, **options)
    key_id, detail = str(transaction.author.key_id), {"items": item_ids, **options}
    audit.record(transaction.connection, key_id, action, calibration_id, **detail)
    return item_ids


async def sift(call: Call, sieve: Sieve, item_ids: Sequence[str]) -> list[str]:
    def look(some: Sequence[str], transaction: Transaction) -> None:
        sieve.kept(transaction.calibration, some)

    for some in chunks(item_ids, ITEMS_AT_ONCE):
        await call.service.writer.submit(call.calibration_id, partial(look, some))
    return sieve.not_skipped(item_ids)


async def act_in_slices(
    call: Call, action: Action, item_ids: Sequence[str], options: dict[str, Any], sieve: Sieve
) -> None:
    """Every slice is checked before any is acted on, so that one item's refusal stops them all."""

    def cut(transaction: Transaction) -> list[list[str]]:
        state = transaction.calibration
        if action == "approve":
            refuse_excess("operational", len(state.bank.row_of.keys() | item_ids))
        items = map(state.item, dict.fromkeys(item_ids))
        # The queued go first, or they would enter the field in place of those that have left it.
        in_order = sorted(items, key=lambda item: item.status is not Status.QUEUED)
        slices = sets.in_slices([item.definition for item in in_order], ITEMS_AT_ONCE)
        return [[item.id for item in some] for some in slices]

    def check(some: list[str], transaction: Transaction) -> None:
        state = transaction.calibration
        lifecycle.check(state, action, sieve.kept(state, some), **options)

    def carry_out(some: list[str], transaction: Transaction) -> None:
        act(transaction, call.calibration_id, action, some, options, sieve)

    series = Series(call.service.writer, call.calibration_id)
    slices = await series.submit(cut)
    for some in slices:
        await series.submit(partial(check, some))
    for some in slices:
        await series.submit(partial(carry_out, some), call.caller.author(call.note))
