"""What an admin does to items and to the bank. Every function checks first and then records."""

from collections import Counter
from collections.abc import Callable, Sequence

from calibrant.engine.estimation.refit import retire
from calibrant.engine.facts.pool import BankRevised, ItemAdded
from calibrant.engine.inputs import MAX_ITEMS, Item, OperationalItem, PretestItem
from calibrant.engine.items.item import PoolItem, Status
from calibrant.engine.items.status import entry_status, set_status
from calibrant.engine.state import State
from calibrant.errors import Conflict, Invalid

_UNFIT_FOR_USE = ("miskeyed", "at_bound", "fit_failed")


def add_items(state: State, items: Sequence[PretestItem]) -> None:
    """Adding an item again, unchanged, does nothing."""
    refuse_repeats(items)
    for item in items:
        known = state.items.get(item.id)
        if known.definition != item if known else item.id in state.bank.row_of:
            raise Conflict("item_exists", f"Another item already has the id {item.id!r}.")
    fresh = [item for item in items if item.id not in state.items]
    _refuse_excess("pretest", len(state.items) + len(fresh))
    for item in fresh:
        tally = state.tally
        state.record(ItemAdded(item, entry_status(state), tally.arrivals, tally.clock))


def revise_bank(state: State, items: Sequence[OperationalItem]) -> list[OperationalItem]:
    """Add or replace operational items for later arrivals. Returns those that changed."""
    refuse_repeats(items)
    bank = state.bank
    for item in items:
        if item.id in state.items and item.id not in bank.row_of:
            raise Conflict("item_exists", f"{item.id!r} is a pretest item; approve it instead.")
    return _revise(state, items)


def pause(state: State, item_ids: Sequence[str]) -> None:
    for item in _movable(state, item_ids, "paused", ("active", "queued"), done=("paused",)):
        set_status(state, item, "paused")


def resume(state: State, item_ids: Sequence[str]) -> None:
    for item in _movable(state, item_ids, "resumed", ("paused",), done=("active", "queued")):
        if item.responses >= item.target:
            retire(state, item)
        else:
            set_status(state, item, entry_status(state))


def withdraw(state: State, item_ids: Sequence[str]) -> None:
    sources: tuple[Status, ...] = ("active", "queued", "paused", "retired")
    for item in _movable(state, item_ids, "withdrawn", sources, done=("withdrawn",)):
        set_status(state, item, "withdrawn")


def reopen(state: State, item_ids: Sequence[str], target_responses: int) -> None:
    """Put retired or withdrawn items back in the field until they have `target_responses`."""
    items = _movable(
        state,
        item_ids,
        "reopened",
        ("retired", "withdrawn"),
        done=("active", "queued"),
        is_done=lambda item: item.target == target_responses,
    )
    for item in items:
        if item.responses >= target_responses:
            raise Conflict(
                "target_reached",
                f"Item {item.id!r} already has {item.responses} responses; ask for more than that.",
            )
    for item in items:
        set_status(state, item, entry_status(state), target_responses)


def approve(state: State, item_ids: Sequence[str], force: bool = False) -> None:
    """Move retired items into the bank. Approving again carries over a corrected estimate."""
    items = _movable(state, item_ids, "approved", ("retired", "approved"), done=())
    _revise(state, [_as_operational(item, force) for item in items])
    for item in items:
        if item.status != "approved":
            set_status(state, item, "approved")


ACTIONS: dict[str, Callable[..., None]] = {
    action.__name__: action for action in (pause, resume, withdraw, reopen, approve)
}


def refuse_repeats(items: Sequence[Item]) -> None:
    for item_id, count in Counter(item.id for item in items).most_common(1):
        if count > 1:
            raise Invalid("repeated_item", f"Item {item_id!r} is listed {count} times.")


def _as_operational(item: PoolItem, force: bool) -> OperationalItem:
    estimate = item.estimate
    if estimate is None:
        raise Conflict("no_estimate", f"Item {item.id!r} has no estimate to approve.")
    for flag in _UNFIT_FOR_USE:
        if flag in item.flags and not force:
            raise Conflict(
                "item_flagged", f"Item {item.id!r} is flagged {flag}; only `force` approves it."
            )
    described = item.definition.model_dump(include=set(Item.model_fields))
    numbers = {name: getattr(estimate, name) for name in ("a", "b", "c", "se_a", "se_b")}
    try:
        return OperationalItem(**described, **numbers)
    except ValueError:
        raise Conflict("no_estimate", f"Item {item.id!r} has too wild an estimate.") from None


def _revise(state: State, items: Sequence[OperationalItem]) -> list[OperationalItem]:
    bank = state.bank
    _refuse_excess("operational", len(bank.row_of.keys() | {item.id for item in items}))
    changed = [i for i in items if i.id not in bank.row_of or bank.rows[bank.row_of[i.id]] != i]
    if changed:
        state.record(BankRevised(changed))
    return changed


def _refuse_excess(kind: str, count: int) -> None:
    if count > MAX_ITEMS:
        raise Invalid("too_many_items", f"A calibration holds at most {MAX_ITEMS} {kind} items.")


def _movable(
    state: State,
    item_ids: Sequence[str],
    verb: str,
    sources: tuple[Status, ...],
    done: tuple[Status, ...],
    is_done: Callable[[PoolItem], bool] = lambda item: True,
) -> list[PoolItem]:
    """The items still to move; those already moved are passed over, so a repeat is harmless."""
    items = [state.item(item_id) for item_id in dict.fromkeys(item_ids)]
    for item in items:
        if item.status not in sources and not (item.status in done and is_done(item)):
            raise Conflict(
                "wrong_status", f"Item {item.id!r} is {item.status} and can't be {verb}."
            )
    return [item for item in items if item.status in sources]
