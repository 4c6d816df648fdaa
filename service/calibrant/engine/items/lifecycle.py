"""What an admin does to pretest items. Every function checks first and then records."""

from collections.abc import Callable, Sequence

from calibrant.engine.facts.pool import ItemAdded
from calibrant.engine.inputs.items import (
    Item,
    OperationalItem,
    PretestItem,
    refuse_excess,
    refuse_repeats,
)
from calibrant.engine.items import key_decision, places, revising, sets
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.key_decision import Decision
from calibrant.engine.items.status import MOVES, Action, Status
from calibrant.engine.items.transitions import enter, entry_statuses, set_approved, set_statuses
from calibrant.engine.learning.blocks import prepare_priors
from calibrant.engine.refitting.deferred import refit_later, settle_unless_deferred
from calibrant.engine.refitting.mark import still_refitting
from calibrant.engine.review import early_stopping
from calibrant.engine.review.criteria import UNFIT_FOR_USE
from calibrant.engine.state import State
from calibrant.errors import Conflict


def in_the_bank(item_id: str) -> str:
    return f"The id {item_id!r} is already in the operational bank. Give the pretest item another."


def addable(state: State, items: Sequence[PretestItem]) -> list[PretestItem]:
    """Those of the items that are new, or a refusal. It changes nothing."""
    refuse_repeats(items)
    for item in items:
        known = state.items.get(item.id)
        if known.definition != item if known else item.id in state.bank.row_of:
            taken = f"The id {item.id!r} is another pretest item's. To alter that one, change it."
            raise Conflict("item_exists", taken if known else in_the_bank(item.id)).about(item.id)
    fresh = [item for item in items if item.id not in state.items]
    refuse_excess("pretest", len(state.items) + len(fresh))
    sets.refuse_ungivable(state, fresh)
    for item in fresh:
        state.settings.require_support(state.settings.model_of(item).name, f" of item {item.id!r}")
    return fresh


def add_items(state: State, items: Sequence[PretestItem]) -> None:
    """Adding an item again, unchanged, does nothing."""
    settings, fresh = state.settings, addable(state, items)
    models = [settings.model_of(item) for item in fresh]
    prepare_priors(state, models)
    statuses = entry_statuses(state, fresh)
    for item, model in zip(fresh, models, strict=True):
        turnout = state.turnout_for(item)
        added = ItemAdded(
            definition=item,
            model=model.name,
            fixed_a=model.fixed_a,
            fixed_c=model.fixed_c,
            status=statuses[item.id],
            target=settings.target_responses,
            min_responses=settings.min_responses,
            arrivals=turnout.arrivals,
            even_share=turnout.even_share,
        )
        state.record(added)


def pause(state: State, item_ids: Sequence[str]) -> None:
    set_statuses(state, _movable(state, item_ids, "pause"), Status.PAUSED)


def resume(state: State, item_ids: Sequence[str], decision: Decision | None = None) -> None:
    """A `decision` also applies to a miskeyed item that was never paused."""
    items = entering(state, item_ids, decision)
    key_decision.carry_out(state, _named(state, item_ids), decision)
    retire_if_full(state, items)
    enter(state, [item for item in items if item.status is Status.PAUSED])


def withdraw(state: State, item_ids: Sequence[str]) -> None:
    set_statuses(state, _movable(state, item_ids, "withdraw"), Status.WITHDRAWN)


def retire(state: State, item_ids: Sequence[str]) -> None:
    """End items at the responses they have."""
    items = _movable(state, item_ids, "retire")
    early_stopping.waive(state, (item for item in items if item.early_stop == "stopped"))
    _retire(state, items)


def retire_if_full(state: State, items: Sequence[PoolItem]) -> None:
    _retire(state, [item for item in items if item.responses >= item.target])


def reopen(
    state: State, item_ids: Sequence[str], target_responses: int, decision: Decision | None = None
) -> None:
    """Put retired or withdrawn items back in the field until they have `target_responses`."""
    items = entering(state, item_ids, decision, target_responses)
    key_decision.carry_out(state, _named(state, item_ids), decision)
    early_stopping.waive(state, items)
    enter(state, items, target_responses)
    places.give_to_stored(state, items)
    retire_if_full(state, items)
    settle_unless_deferred(state)


def entering(
    state: State,
    item_ids: Sequence[str],
    decision: Decision | None,
    target_responses: int | None = None,
) -> list[PoolItem]:
    """The items to resume or, with a target, to reopen. This only checks."""
    if target_responses is None:
        items = _movable(state, item_ids, "resume")
        key_decision.require(items, decision)
        return items
    items = _movable(state, item_ids, "reopen", lambda item: item.target == target_responses)
    sets.refuse_ungivable(state, [item.definition for item in items])
    key_decision.require(items, decision)
    for item in items:
        emptied = item.needs_decision and decision == "drop"
        if item.responses >= target_responses and not emptied:
            raise Conflict(
                "target_reached",
                f"Item {item.id!r} already has {item.responses} responses; ask for more than that.",
            )
    return items


def approve(state: State, item_ids: Sequence[str], force: bool = False) -> None:
    """Move retired items into the bank. Approving again carries over a corrected estimate."""
    _movable(state, item_ids, "approve")
    items = [_as_operational(state, each, force) for each in dict.fromkeys(item_ids)]
    revising.carry_out(state, revising.plan(state.bank, items))
    for item in items:
        set_approved(state, state.items[item.id], item.values)


def unapprove(state: State, item_ids: Sequence[str]) -> None:
    """Take items out of the bank for later arrivals. They are retired items again."""
    approved = [item.id for item in _movable(state, item_ids, "unapprove")]
    revising.carry_out(state, revising.plan(state.bank, [], approved))


ACTIONS: dict[str, Callable[..., None]] = {
    action.__name__: action
    for action in (pause, resume, withdraw, reopen, retire, approve, unapprove)
}


def check(
    state: State,
    action: Action,
    item_ids: Sequence[str],
    target_responses: int | None = None,
    decision: Decision | None = None,
    force: bool = False,
) -> None:
    """Refuse as the action would, and change nothing."""
    if action in ("resume", "reopen"):
        entering(state, item_ids, decision, target_responses)
    else:
        _movable(state, item_ids, action)
    if action == "approve":
        for item_id in item_ids:
            _as_operational(state, item_id, force)


def _retire(state: State, items: Sequence[PoolItem]) -> None:
    set_statuses(state, items, Status.RETIRED)
    refit_later(state, (item for item in items if item.responses), "added")


def _as_operational(state: State, item_id: str, force: bool) -> OperationalItem:
    item, bank = state.items[item_id], state.bank
    estimate = item.estimate
    if item.mark:
        raise still_refitting([item_id])
    if estimate is None:
        raise Conflict("no_estimate", f"Item {item.id!r} has no estimate to approve.")
    for flag in UNFIT_FOR_USE:
        if flag in item.flags and not force:
            raise Conflict(
                "item_flagged", f"Item {item.id!r} is flagged {flag}; only `force` approves it."
            )
    # Once in the bank, the item's label, content and enemies may have been revised there.
    latest = bank.item(item_id) if item_id in bank.row_of else item.described
    described = latest.model_dump(include=set(Item.model_fields))
    numbers = {"model": estimate.model, **estimate.reported()}
    unwanted = ["se_c"] if item.model.polytomous else ["se_c", "thresholds", "se_thresholds"]
    try:
        return OperationalItem(
            **described, **{k: v for k, v in numbers.items() if k not in unwanted}
        )
    except ValueError:
        raise Conflict("no_estimate", f"Item {item.id!r} has too wild an estimate.") from None


def _named(state: State, item_ids: Sequence[str]) -> list[PoolItem]:
    return [state.item(item_id) for item_id in dict.fromkeys(item_ids)]


def _movable(
    state: State,
    item_ids: Sequence[str],
    action: Action,
    is_done: Callable[[PoolItem], bool] = lambda item: True,
) -> list[PoolItem]:
    """The items still to move; those already moved are passed over, so a repeat is harmless."""
    items, move = _named(state, item_ids), MOVES[action]
    for item in items:
        if item.status not in move.sources and not (item.status in move.results and is_done(item)):
            raise Conflict(
                "wrong_status", f"Item {item.id!r} is {item.status} and can't be {move.participle}."
            )
    return [item for item in items if item.status in move.sources]
