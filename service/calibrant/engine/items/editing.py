"""Changing a pretest item's description. Any field that is not in `FIXED` can change."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from calibrant.engine.facts.changes import ItemChanged
from calibrant.engine.inputs.items import Item, PretestItem
from calibrant.engine.items import revising, sets, transitions
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.keys import folded, options_of
from calibrant.engine.items.status import Status
from calibrant.engine.state import State
from calibrant.errors import Conflict, Invalid
from calibrant.validation import explain

FIXED = {
    "id": "its responses are stored under it. Give it a `label`",
    "max_score": "its responses were scored on that range. Withdraw it, and add a new item",
    "model": "its estimates so far are of that model. Withdraw it, and add a new item",
}
_WHO_GETS_IT = {"content", "enemies", "set", "groups", "requires"}


def change_item(state: State, item_id: str, sent: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the old value of each field that changed. A fixed one may be sent unchanged."""
    item = state.item(item_id)
    new = checked(state, item, sent)
    if item.corrected_key and is_new_key(item, sent):
        cause = "A correction has set this item's key. To take the key away, undo the correction."
        raise Conflict("key_corrected", cause)
    if item.status is Status.APPROVED:
        _change_in_bank(state, new, sent)
    # The definition keeps its first key, so that undoing the correction brings that back.
    if item.corrected_key:
        new = new.model_copy(update={"key": item.definition.key})
    if previous := item.definition.differences(new):
        _record(state, item, new, previous)
    if "set" in previous:
        transitions.join_set(state, item)
    return previous


def checked(state: State, item: PoolItem, sent: Mapping[str, Any]) -> PretestItem:
    """The item's definition with the changes, or a refusal. It changes nothing."""
    new = _laid_over(item, sent)
    if item.status.is_open and item.definition.differences(new).keys() & _WHO_GETS_IT:
        sets.refuse_ungivable(state, [new])
    return new


def is_new_key(item: PoolItem, sent: Mapping[str, Any]) -> bool:
    old = item.described.key
    one, other = ({*map(folded, options_of(key))} for key in (old, sent.get("key", old)))
    return one != other


def _laid_over(item: PoolItem, sent: Mapping[str, Any]) -> PretestItem:
    old = vars(item.definition)
    for name, reason in FIXED.items():
        as_read = item.model.name if name == "model" else old[name]
        if sent.get(name, as_read) not in (as_read, old[name]):
            raise Invalid("fixed_field", f"An item's `{name}` can't be changed: {reason}.")
    try:
        return PretestItem.model_validate(old | {k: v for k, v in sent.items() if k not in FIXED})
    except ValidationError as error:
        raise Invalid("invalid_request", explain(error.errors())) from None


def _change_in_bank(state: State, new: PretestItem, sent: Mapping[str, Any]) -> None:
    """An approved item is described in the bank too."""
    bank = state.bank
    shared = {name: getattr(new, name) for name in sent if name in Item.model_fields}
    if shared:
        revised = bank.item(new.id).model_copy(update=shared)
        revising.carry_out(state, revising.plan(bank, [revised]))


def _record(state: State, item: PoolItem, new: PretestItem, previous: dict[str, Any]) -> None:
    turnout = state.turnout_for(new)
    arrivals_so_far = state.turnout(item.audience).arrivals - item.arrivals_before
    before = turnout.arrivals - arrivals_so_far
    state.record(
        ItemChanged(new, previous, turnout.arrivals, turnout.even_share, before, item.given)
    )
