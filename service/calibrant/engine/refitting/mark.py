"""Why an item awaits a refit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from calibrant.engine.estimation.estimate import Finding
from calibrant.errors import Conflict
from calibrant.wording import some

Cause = Literal[
    "added",  # more responses count, so the last fit is a fair start and the flags still stand
    "removed",  # some responses no longer count
    "corrected",  # a correction changed scores or abilities
    "restored",  # a correction was undone
    "changed",  # a closed item got a late score, or an examinee's final evidence
    "rules",  # the responses stand, and only the checks have changed
]

REFITTING = Finding(
    "refitting", "Its responses have changed, and its estimate and flags are being made afresh."
)


@dataclass(frozen=True)
class Mark:
    """Each marking makes a new object, so a refit can tell if its item was marked again."""

    causes: frozenset[Cause]


def still_refitting(item_ids: Iterable[str]) -> Conflict:
    named = some([repr(item_id) for item_id in item_ids])
    return Conflict(
        "estimate_lags",
        f"The responses of {named} have changed, and the refit is still under way. "
        "Try again once `refitting` has left the flags.",
    )
