"""Which items an action still applies to, where a user chose them by how they stood earlier."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from calibrant.engine.items import lifecycle
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Action
from calibrant.engine.refitting.mark import REFITTING
from calibrant.engine.review.cases import review_of
from calibrant.engine.state import State
from calibrant.errors import Conflict, Refusal
from calibrant.schemas.items import SeenItem, Skipped


class Sieve:
    """Keeps the items that are as they were seen and can take the action. It notes the rest."""

    def __init__(self, seen: Iterable[SeenItem], action: Action, options: dict[str, Any]) -> None:
        self._seen = {item.id: item for item in seen}
        self._action, self._options = action, options
        self._skipped: dict[str, Skipped] = {}

    @property
    def skipped(self) -> list[Skipped]:
        return [self._skipped[item_id] for item_id in self._seen if item_id in self._skipped]

    def not_skipped(self, item_ids: Iterable[str]) -> list[str]:
        return [item_id for item_id in item_ids if item_id not in self._skipped]

    def kept(self, state: State, item_ids: Sequence[str]) -> list[str]:
        """All of them, where the request didn't say how they were seen."""
        if not self._seen:
            return list(item_ids)
        kept: list[str] = []
        kept_of_set: dict[str | None, list[str]] = defaultdict(list)
        for item_id in self.not_skipped(item_ids):
            try:
                item = state.item(item_id)
                _refuse_if_changed(state, item, self._seen[item_id])
                # A set that comes back into the field must be fit to give as a whole.
                is_rejoining = self._action == "reopen" and item.definition.set
                mates = kept_of_set[item.definition.set] if is_rejoining else []
                lifecycle.check(state, self._action, [*mates, item_id], **self._options)
            except Refusal as why:
                self._skipped[item_id] = Skipped(id=item_id, code=why.code, detail=why.detail)
            else:
                mates.append(item_id)
                kept.append(item_id)
        return kept

    def allow_for_refits(self, item_ids: Iterable[str]) -> None:
        """The action itself has corrected these items, so their flags and verdicts may differ."""
        for item_id in self._seen.keys() & item_ids:
            self._seen[item_id] = SeenItem(id=item_id, status=self._seen[item_id].status)


def _refuse_if_changed(state: State, item: PoolItem, seen: SeenItem) -> None:
    if item.status.shown != seen.status:
        raise Conflict("status_changed", f"It was {seen.status}, and is now {item.status.shown}.")
    if seen.flags is not None:
        # A refit that is under way says nothing of the item.
        then, now = (set(flags) - {REFITTING.flag} for flags in (seen.flags, item.flags))
        if gained := sorted(now - then):
            raise Conflict("flags_changed", f"It has since been flagged {', '.join(gained)}.")
        if lost := sorted(then - now):
            raise Conflict("flags_changed", f"It is no longer flagged {', '.join(lost)}.")
    if seen.verdict and (verdict := review_of(item, state).verdict) != seen.verdict:
        raise Conflict("verdict_changed", f"Its verdict was {seen.verdict}, and is now {verdict}.")
