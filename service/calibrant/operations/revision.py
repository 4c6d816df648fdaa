"""What a revision makes of the bank: the fields sent, laid over the items as they stand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from calibrant.engine.inputs import OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.errors import Invalid
from calibrant.schemas.bank import BankChange
from calibrant.validation import explain


class Revised(NamedTuple):
    item: OperationalItem
    is_new: bool
    sent: set[str]  # the names of the fields
    previous: dict[str, Any]  # the old value of each field that changes


def revised(bank: Bank, changes: Sequence[BankChange]) -> list[Revised]:
    """Changes nothing itself."""
    return [_revised(bank, change) for change in changes]


def _revised(bank: Bank, change: BankChange) -> Revised:
    row = bank.row_of.get(change.id)
    old = {} if row is None else bank.rows[row].model_dump()
    try:
        item = OperationalItem.model_validate(old | change.model_dump(exclude_unset=True))
    except ValidationError as error:
        what = "can't be changed so" if old else "is not in the bank, and a new item must be whole"
        detail = f"Item {change.id!r} {what}: {explain(error.errors())}."
        raise Invalid("invalid_request", detail) from None
    new = item.model_dump()
    previous = {name: value for name, value in old.items() if value != new[name]}
    return Revised(item, not old, change.model_fields_set, previous)
