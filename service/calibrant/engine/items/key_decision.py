"""What an admin decides about a miskeyed item's responses before it goes back in the field."""

from collections.abc import Sequence
from typing import Literal

from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Drop, Reverse
from calibrant.engine.facts.pool import KeyConfirmed, KeyMended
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
    """It touches only the items that need it, so a repeat is harmless."""
    waiting = [item for item in items if item.needs_decision]
    for item in waiting:
        if decision == "rescore" and _has_several_distractors(state, item):
            raise Conflict(
                "several_distractors",
                f"Item {item.id!r} has more than two options, so reversing its scores would count "
                "wrong ones as right. Rescore it by its true `key`.",
            )
        if decision == "rescore" and still_reversed(state.responses_to(item), turned_over=True):
            raise Conflict(
                "mixed_keys",
                f"Part of the responses to {item.id!r} look rightly scored, and reversing them all "
                "would spoil that part. Drop them, or rescore only those before the key was mended "
                "with the rescore correction's `before`.",
            )
    for item in waiting:
        if decision == "key_is_right":
            state.record(KeyConfirmed(item.id))
        elif decision is not None:
            turned = Reverse(item.id, item.model.max_score, as_sent=False)
            correct(state, turned if decision == "rescore" else Drop(item.id))
            if item.needs_decision:  # the refit would lift the flag too, but not yet
                state.record(KeyMended(item.id))


def _has_several_distractors(state: State, item: PoolItem) -> bool:
    choices = Choices.of(state.responses_to(item)) if item.model.max_score == 1 else None
    return choices is not None and len(choices.distractors) > 1
