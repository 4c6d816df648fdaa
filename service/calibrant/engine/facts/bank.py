"""A change to the operational bank."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from calibrant.engine.items.columns import FIELDS, Columns, column, values_in
from calibrant.engine.state import State

_CURVE_FIELDS = frozenset({"model", "a", "b", "c", "thresholds"})


class ItemChange(NamedTuple):
    """The fields that changed. A new item has no `before`, and a removed one no `after`."""

    id: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @property
    def moves_the_curve(self) -> bool:
        return not _CURVE_FIELDS.isdisjoint(self.before or ())


@dataclass(slots=True)
class BankRevised:
    """Carries the old values too, for the history and for an undo."""

    items: Columns  # the added and the revised items, with all their fields
    # The revised items' old values, in the fields that changed.
    previous: Columns = field(default_factory=dict)
    removed: Columns = field(default_factory=dict)  # with all their fields
    undoes: int | None = None  # the seq of the revision that this one reverses
    # The bank's version that it makes, and the number of the first examinee to be scored by it.
    version: int = 0
    arrivals: int | None = None

    def apply(self, state: State) -> None:
        state.bank.change(self.items, column(self.removed, "id"))
        state.enemies = None
        if self.undoes is not None:
            state.bank.undone[self.undoes] = self.arrivals or 0

    @property
    def counts(self) -> dict[str, int]:
        sent, revised, removed = (
            len(column(part, "id")) for part in (self.items, self.previous, self.removed)
        )
        return {"added": sent - revised, "revised": revised, "removed": removed}

    def changes(self) -> Iterator[ItemChange]:
        known = {item_id: k for k, item_id in enumerate(column(self.previous, "id"))}
        for now in _as_dicts(self.items):
            if (k := known.get(now["id"])) is None:
                yield ItemChange(now["id"], None, now)
                continue
            before = {name: old[k] for name, old in self.previous.items() if old[k] != now[name]}
            yield ItemChange(now["id"], before, {name: now[name] for name in before})
        yield from (ItemChange(old["id"], old, None) for old in _as_dicts(self.removed))


def _as_dicts(columns: Columns) -> Iterator[dict[str, Any]]:
    return (dict(zip(FIELDS, values, strict=True)) for values in values_in(columns))
