"""Facts that change a calibration's settings or an item's description."""

from dataclasses import dataclass, field, replace
from typing import Any

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.status import Status
from calibrant.engine.state import State


@dataclass(slots=True)
class SettingsChanged:
    values: dict[str, Any]  # as JSON has them
    previous: dict[str, Any]
    next_number: int  # of the first examinee to arrive under them
    # The items that get the new N, each with its old one.
    targets: dict[str, int] = field(default_factory=dict)
    expire_by: float | None = None  # the latest that an assignment now out may expire

    def apply(self, state: State) -> None:
        old = state.settings
        state.configure(new := old.changed(self.values))
        if new.items_per_examinee != old.items_per_examinee:
            state.earlier_turns.append((self.next_number, old.items_per_examinee))
        if self.expire_by is not None:
            for key, expires in state.reservations.items():
                state.reservations[key] = min(expires, self.expire_by)
        for item in state.items.values():
            if item.id in self.targets:
                item.target = new.target_responses
            if item.status.is_open:
                # A reopened item has its own minimum, since it has to meet its N in full.
                is_usual = item.min_responses == old.min_responses
                item.min_responses = new.min_responses if is_usual else item.target
        state.active.invalidate()


@dataclass(slots=True)
class PlacesGiven:
    """A higher N gives places to stored responses that came without one."""

    up_to: dict[str, int]  # by item, the seq of the last such response
    counted: dict[str, int]  # by item, how many more count

    def apply(self, state: State) -> None:
        state.score = replace(state.score, rules=state.rules.placing(self.up_to))
        for item_id, count in self.counted.items():
            item = state.items[item_id]
            item.responses += count
            # The responses belong in the middle of its sample, so that is read afresh.
            state.let_go(item)
            state.active.recount(item)
        state.mark(self.counted, "added")


@dataclass(slots=True)
class ItemChanged:
    """If the item's audience changes, the counts carry its exposure and share over to it."""

    definition: PretestItem
    previous: dict[str, Any]
    arrivals: int
    even_share: float
    arrivals_before: int
    given: int

    def apply(self, state: State) -> None:
        item, new = state.items[self.definition.id], self.definition
        if item.definition.enemies != new.enemies:
            state.enemies = None
        if item.definition.b_guess != new.b_guess:
            state.active.redescribe(item)
        if (old_set := item.definition.set) != new.set:
            if old_set is not None:
                state.sets[old_set].remove(item)
                if not state.sets[old_set]:
                    del state.sets[old_set]
            if new.set is not None:
                mates = [*state.sets.get(new.set, ()), item]
                state.sets[new.set] = sorted(mates, key=lambda mate: mate.number)
            state.active.invalidate()
        item.definition = new
        audience = state.audience_of(new, self.arrivals, self.even_share)
        if audience != item.audience:
            if is_active := item.status is Status.ACTIVE:
                state.active.dismiss(item)
            item.audience, item.arrivals_before = audience, self.arrivals_before
            item.share_at_entry, item.given_at_entry = self.even_share, self.given
            if is_active:
                state.active.admit(item)
