"""Working out a change to the bank, which can be done on a snapshot, and then carrying it out."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from calibrant.engine.facts.bank import BankRevised
from calibrant.engine.inputs.items import OperationalItem, refuse_excess, refuse_repeats
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.bank_scale import refuse_off_scale
from calibrant.engine.items.columns import FIELDS, column, columns_of
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_approved, set_statuses
from calibrant.engine.state import State
from calibrant.errors import Conflict, Invalid, NotFound


def revise(state: State, items: Sequence[OperationalItem], remove: Collection[str] = ()) -> None:
    """Add, replace and remove operational items, for later arrivals."""
    revision = plan_checked(state.bank, items, remove)
    refuse_pretest_ids(state, revision)
    carry_out(state, revision)


def plan_checked(
    bank: Bank, items: Sequence[OperationalItem], remove: Collection[str] = ()
) -> BankRevised:
    """`plan` for items from a user, which may be repeated or on another scale."""
    refuse_repeats(items)
    refuse_off_scale(items, bank.items)
    return plan(bank, items, remove)


def plan(bank: Bank, items: Sequence[OperationalItem], remove: Collection[str] = ()) -> BankRevised:
    """The revision, without the items that would not change or that are already removed."""
    for item_id in remove:
        if item_id not in bank.row_of and item_id not in bank.removed:
            raise NotFound("item_not_found", f"There is no operational item {item_id!r} to remove.")
    ids = {item.id for item in items}
    if both := ids.intersection(remove):
        raise Invalid("repeated_item", f"Item {min(both)!r} is both sent and removed.")
    removed = [bank.item(item_id) for item_id in dict.fromkeys(remove) if item_id in bank.row_of]
    refuse_excess("operational", len(bank.row_of.keys() | ids) - len(removed))
    pairs = ((bank.item(item.id) if item.id in bank.row_of else None, item) for item in items)
    changed = [(old, new) for old, new in pairs if old is None or vars(old) != vars(new)]
    revised = [(vars(old), vars(new)) for old, new in changed if old is not None]
    previous = {
        name: [old[name] for old, _ in revised]
        for name in FIELDS
        if name == "id" or any(old[name] != new[name] for old, new in revised)
    }
    return BankRevised(columns_of([new for _, new in changed]), previous, columns_of(removed))


def plan_reversal(bank: Bank, revision: BankRevised, seq: int) -> BankRevised:
    """Put back what the revision changed. Later changes to other fields stay."""
    if seq in bank.undone:
        return plan(bank, [])
    items, remove = [], []
    for item_id, before, after in revision.changes():
        now = vars(bank.item(item_id)) if item_id in bank.row_of else None
        if after is None or now is None:
            is_as_left = after is None and now is None
        else:
            is_as_left = all(now[name] == value for name, value in after.items())
        if not is_as_left:
            raise _changed_since(item_id)
        if before is None:
            remove.append(item_id)
            continue
        try:
            items.append(OperationalItem.model_validate((now or {}) | before))
        except ValueError:
            raise _changed_since(item_id) from None
    return replace(plan(bank, items, remove), undoes=seq)


def refuse_pretest_ids(state: State, revision: BankRevised) -> None:
    """A pretest item may enter the bank only by approval, or by undoing its removal."""
    for item_id in _entering(state, revision):
        if revision.undoes is None:
            raise Conflict("item_exists", f"{item_id!r} is a pretest item; approve it instead.")
        if state.items[item_id].status.is_open:
            raise Conflict("item_exists", f"{item_id!r} is in the field; withdraw it first.")


def carry_out(state: State, revision: BankRevised) -> int | None:
    """Record the revision, and return its seq.

    It also keeps pretest items' statuses in step: one is `approved` exactly while it is in the
    bank.
    """
    removed, entering = column(revision.removed, "id"), _entering(state, revision)
    if not (revision.items["id"] or removed):
        return None
    state.record(replace(revision, version=state.bank.version + 1, arrivals=state.next_number))
    seq = state.version
    for item_id in entering:
        set_approved(state, state.items[item_id], state.bank.item(item_id).values)
    set_statuses(state, [state.items[key] for key in removed if key in state.items], Status.RETIRED)
    return seq


def _entering(state: State, revision: BankRevised) -> list[str]:
    pretest = filter(state.items.__contains__, revision.items["id"])
    return [item_id for item_id in pretest if item_id not in state.bank.row_of]


def _changed_since(item_id: str) -> Conflict:
    detail = f"Item {item_id!r} has been changed again since. Undo the later revision first."
    return Conflict("changed_since", detail)
