"""Sending operational items back to the field, to be calibrated afresh."""

from collections.abc import Sequence

from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Drop
from calibrant.engine.inputs.items import Item, OperationalItem, PretestItem, refuse_excess
from calibrant.engine.items import lifecycle, revising, sets
from calibrant.engine.state import State
from calibrant.errors import NotFound


def still_to_send(state: State, item_ids: Sequence[str]) -> list[str]:
    """The ids that are not back in the field already, or a refusal. It changes nothing."""
    bank, waiting = state.bank, []
    for item_id in dict.fromkeys(item_ids):
        if item_id in bank.row_of:
            waiting.append(item_id)
        elif not (item_id in bank.removed and item_id in state.items):
            raise NotFound("item_not_found", f"There is no operational item {item_id!r}.")
    new = _new_pretest_items(state, waiting)
    refuse_excess("pretest", len(state.items) + len(new))
    for item in new:
        state.settings.require_support(state.settings.model_of(item).name, f" of item {item.id!r}")
    known = [state.items[item_id].definition for item_id in waiting if item_id in state.items]
    sets.refuse_ungivable(state, known)
    return waiting


def recalibrate(state: State, item_ids: Sequence[str]) -> None:
    """An item that was calibrated here loses its old responses, since it has changed."""
    waiting = still_to_send(state, item_ids)
    known = [item_id for item_id in waiting if item_id in state.items]
    new = _new_pretest_items(state, waiting)
    revising.carry_out(state, revising.plan(state.bank, [], waiting))
    lifecycle.add_items(state, new)
    for item_id in known:
        correct(state, Drop(item_id))
    lifecycle.reopen(state, known, state.settings.target_responses, "drop")


def _new_pretest_items(state: State, item_ids: Sequence[str]) -> list[PretestItem]:
    return [_as_pretest(state.bank.item(key)) for key in item_ids if key not in state.items]


def _as_pretest(item: OperationalItem) -> PretestItem:
    described = item.model_dump(include=set(Item.model_fields))
    return PretestItem(**described, max_score=len(item.steps), model=item.model)
