"""Adding pretest items: all are checked on a copy, and then added a slice at a time.

Exams go on between slices. A kill may leave the first slices added, which a repeat passes over.
"""

import asyncio
import time
from functools import partial

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle, sets
from calibrant.operations.doubts import doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.keyring import Caller
from calibrant.operations.reading import in_turn
from calibrant.operations.service import Service
from calibrant.schemas.items import ItemsAccepted, NewItems
from calibrant.store import audit
from calibrant.store.commit import Transaction
from calibrant.store.series import Series

_ITEMS_AT_ONCE = 500


async def add(
    service: Service, caller: Caller, calibration_id: str, request: NewItems, dry_run: bool
) -> ItemsAccepted:
    def check() -> tuple[list[PretestItem], list[str]]:
        fresh = lifecycle.addable(copied, request.items)
        check_new_ids(item.id for item in fresh)
        return fresh, doubts(copied, request.items)

    def add_slice(some: list[PretestItem], transaction: Transaction) -> None:
        lifecycle.add_items(transaction.calibration, some)
        connection, ids = transaction.connection, [item.id for item in some]
        audit.record(connection, caller.key_id, "add_items", calibration_id, items=ids)

    series = Series(service.writer, calibration_id)
    copied = await series.submit(lambda transaction: transaction.calibration.draft())
    fresh, warnings = await in_turn(check)
    for some in [] if dry_run else sets.in_slices(fresh, _ITEMS_AT_ONCE):
        began = time.monotonic()
        await series.submit(partial(add_slice, some), caller.author(request.note))
        # Every other replica needs about as long to take the slice in.
        await asyncio.sleep(time.monotonic() - began)
    return ItemsAccepted(changed=len(fresh), added=len(fresh), revised=0, warnings=warnings)
