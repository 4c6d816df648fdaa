"""What an admin decides about a miskeyed item's responses before it goes back in the field."""

from collections.abc import Sequence
from typing import Literal

from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Drop, Reverse
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.facts.pool import KeyConfirmed, KeyDoubted, KeyMended
from calibrant.engine.items.item import PoolItem
from calibrant.engine.quality.choices import Choices
from calibrant.engine.quality.reversal import still_reversed
from calibrant.engine.state import State
from calibrant.errors import Conflict
from calibrant.wording import some

Decision = Literal["rescore", "drop", "key_is_right"]


def require(items: Sequence[PoolItem], decision: Decision | None) -> None:
    waiting = [repr(item.id) for item in items if item.needs_decision]
    if waiting and decision is None:
        raise Conflict(
            "decision_needed",
            f"Flagged miskeyed: {some(waiting)}. Say what becomes of the responses so far, with a "
            "`decision`: `rescore` reverses their scores, `drop` stops counting them, and "
            "`key_is_right` keeps them as they are. Or first rescore it by its true `key`.",
        )


def carry_out(state: State, items: Sequence[PoolItem], decision: Decision | None) -> None:
    """Only the items that need a decision are touched, so a repeat is harmless."""
    waiting = [item for item in items if item.needs_decision]
    if decision == "rescore":
        for item in waiting:
            refuse_reversal(item.id, state.responses_to(item))
    decide(state, [item.id for item in waiting], decision)


def confirm(state: State, item_id: str, is_right: bool) -> None:
    """Vouch for a miskeyed item's key, or take that back. Its status stays as it is."""
    item = state.item(item_id)
    if is_right and "miskeyed" not in item.flags:
        raise Conflict("not_miskeyed", f"Item {item_id!r} is not flagged miskeyed.")
    if item.key_is_right != is_right:
        state.record((KeyConfirmed if is_right else KeyDoubted)(item_id))


def refuse_reversal(item_id: str, responses: ItemResponses) -> None:
    choices = Choices.of(responses) if responses.model.max_score == 1 else None
    if choices is not None and len(choices.distractors) > 1:
        raise Conflict(
            "several_distractors",
            f"Item {item_id!r} has more than two options, so reversing its scores would count "
            "wrong ones as right. Rescore it by its true `key`.",
        )
    if still_reversed(responses, turned_over=True):
        raise Conflict(
            "mixed_keys",
            f"Part of the responses to {item_id!r} look rightly scored, and reversing them all "
            "would spoil that part. Drop them, or rescore only those before the key was mended "
            "with the rescore correction's `before`.",
        )


def decide(state: State, item_ids: Sequence[str], decision: Decision | None) -> None:
    """Apply the decision without `refuse_reversal`, to those items that still need one."""
    for item in map(state.item, item_ids):
        if decision is None or not item.needs_decision:
            continue
        if decision == "key_is_right":
            state.record(KeyConfirmed(item.id))
            continue
        turned = Reverse(item.id, item.model.max_score, as_sent=False)
        correct(state, turned if decision == "rescore" else Drop(item.id))
        if item.needs_decision:  # don't wait for the refit to lift the flag
            state.record(KeyMended(item.id))
