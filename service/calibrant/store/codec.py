"""Facts as JSON, under names that are part of the stored format."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from calibrant.engine.facts import (
    bank,
    changes,
    corrections,
    examinees,
    loads,
    pool,
    refits,
    review,
)
from calibrant.engine.state import Fact

T = TypeVar("T")

EVENTS: dict[str, type[Fact]] = {
    "created": pool.Created,
    "settings_changed": changes.SettingsChanged,
    "places_given": changes.PlacesGiven,
    "item_changed": changes.ItemChanged,
    "bank_revised": bank.BankRevised,
    "status_changed": pool.StatusChanged,
    "shares_restarted": pool.SharesRestarted,
    "fit_failed": pool.FitFailed,
    "estimate_dropped": pool.EstimateDropped,
    "flagged": pool.Flagged,
    "dif_compared": review.DifCompared,
    "measured": review.Measured,
    "early_stop_changed": review.EarlyStopChanged,
    "key_confirmed": pool.KeyConfirmed,
    "key_doubted": pool.KeyDoubted,
    "key_mended": pool.KeyMended,
    "random_phase_ended": pool.RandomPhaseEnded,
    "rapid_guesses_defined": pool.RapidGuessesDefined,
    "evidence_replaced": examinees.EvidenceReplaced,
    "score_awaited": examinees.ScoreAwaited,
    "released": examinees.Released,
    "stopped": examinees.Stopped,
    "load_begun": loads.LoadBegun,
    "load_counted": loads.LoadCounted,
    "corrected": corrections.Corrected,
    "undone": corrections.Undone,
    "relearned": corrections.Relearned,
    "swept": corrections.Swept,
    "erased": corrections.Erased,
    "refit_due": refits.RefitDue,
    "refitted": refits.Refitted,
    "load_dropped": loads.LoadDropped,
    "load_cleared": loads.LoadCleared,
    "unstaged": loads.Unstaged,
}
KINDS = {fact: kind for kind, fact in EVENTS.items()}


def encode(value: object) -> str:
    return to_json(value).decode()


def decode(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
