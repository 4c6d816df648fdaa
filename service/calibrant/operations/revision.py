"""What a revision makes of the bank: the fields sent, laid over the items as they stand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.bank_models import with_common_slope
from calibrant.errors import Invalid
from calibrant.irt.models import MODELS
from calibrant.schemas.bank import BankChange
from calibrant.validation import explain


class Revised(NamedTuple):
    item: OperationalItem
    is_new: bool
    sent: set[str]  # the names of the fields
    previous: dict[str, Any]  # the old value of each field that changes


def revised(bank: Bank, changes: Sequence[BankChange]) -> list[Revised]:
    """Changes nothing itself."""
    known = [bank.item(c.id) if c.id in bank.row_of else None for c in changes]
    items = with_common_slope(list(map(_changed, known, changes)), bank.items)
    return [
        Revised(item, old is None, change.model_fields_set, old.differences(item) if old else {})
        for old, item, change in zip(known, items, changes, strict=True)
    ]


def _changed(old: OperationalItem | None, change: BankChange) -> OperationalItem:
    sent = change.model_dump(exclude_unset=True)
    try:
        return OperationalItem.model_validate(_laid_over(old, sent) if old else sent)
    except ValidationError as error:
        what = "can't be changed so" if old else "is not in the bank, and a new item must be whole"
        detail = f"Item {change.id!r} {what}: {explain(error.errors())}."
        raise Invalid("invalid_request", detail) from None


def _laid_over(old: OperationalItem, sent: dict[str, Any]) -> dict[str, Any]:
    """Some fields follow from others, and so move with them unless they are changed too."""
    read = old.reported()
    changes = {name: value for name, value in sent.items() if value != read[name]}
    fields = dict(vars(old))
    if changes.get("extra"):
        changes["extra"] = (old.extra or {}) | changes["extra"]
    if "thresholds" in changes and not changes["thresholds"]:
        fields.update(max_score=None, se_thresholds=None)
    elif "thresholds" in changes:
        del fields["b"]
        fields["max_score"] = None
        if len(changes["thresholds"]) != len(old.steps):
            fields.update(se_b=None, se_thresholds=None)
    elif changes.get("b") is not None and old.thresholds:
        fields["thresholds"] = [step - old.b + changes["b"] for step in old.thresholds]
    if len(old.steps) == 1 and changes.keys() & {"se_b", "se_thresholds"}:
        fields.update(se_b=None, se_thresholds=None)
    # The name of a 0/1 item's model only describes its a and c.
    if not MODELS[old.model_name].polytomous and changes.keys() & {"a", "c"}:
        fields["model"] = sent.get("model")
    if changes.get("model") and MODELS[changes["model"]].fixed_a is not None and "a" not in sent:
        del fields["a"]  # so that it takes the bank's common slope
    return fields | changes
