"""A calibration's decisions, in words."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from calibrant.report import terms
from calibrant.wording import changed_parts

# Equal decisions this close in time are shown as one, such as the approval of many items.
_ONE_SITTING = timedelta(minutes=1)
_ROUTINE = ("flagged", "unflagged", "admitted", "queued", "random_phase_ended")
_DESCRIBED_ELSEWHERE = ("created", "added")
# Fields that are not listed as changes: the decision's kind or its items already say them, or they
# mean nothing to a reader.
_UNTOLD = ("status", "closed", "kind", "item", "role", "source")
# Kinds of event that are only a side effect of these others.
_FOLLOWS_FROM = {
    "bank_revised": ("approved", "unapproved"),
    "key_mended": ("key", "reverse", "scores", "drop"),
}


class Decision(NamedTuple):
    """An event of the history, or several alike."""

    at: datetime
    by: str | None  # None where the service followed a rule
    kind: str
    items: list[str]
    changes: list[str]
    note: str | None

    @property
    def what(self) -> str:
        return terms.EVENTS.get(self.kind, terms.readable(self.kind).capitalize())


def of_event(
    at: datetime,
    by: str | None,
    kind: str,
    items: list[str],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    note: str | None,
) -> Decision | None:
    """The decision that an event records, or None for a routine one such as retiring at N."""
    if kind in _ROUTINE or (kind == "retired" and by is None):
        return None
    if kind == "stopped_early":
        reasons = " ".join(each["evidence"] for each in after["reasons"])
        return Decision(at, by, kind, items, [reasons.removesuffix(".")], note)
    if kind in ("corrected", "erased"):
        kind = after["kind"]
    if after.get("role") == "operational":  # the event lists the pretest items that it bears on
        kind, items = f"operational_{kind}", [after["item"]]
    if "status" in after:  # each item has its own count, which would keep like decisions apart
        after = {name: value for name, value in after.items() if name != "responses"}
    changes = [] if kind in _DESCRIBED_ELSEWHERE else list(_changes(before, after))
    return Decision(at, by, kind, items, changes, note)


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """A phrase for each value that is new, such as `target responses: 500 → 800`."""
    for name, value in after.items():
        if name in _UNTOLD or before.get(name, 0) == value:  # a count of 0 is no news
            continue
        for part, old, new in changed_parts(name, before.get(name), value):
            was = f"{terms.value(old)} → " if name in before else ""
            now = new if name == "correction" else terms.value(new)  # an id has no commas
            yield f"{terms.readable(part)}: {was}{now}"


def gathered(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions, with the same one on many items joined into one."""
    found: list[Decision] = []
    place_of: dict[object, int] = {}  # in `found`, of the latest of each sort
    last_on: dict[str, int] = {}  # and of the latest on each item
    for each in _without_side_effects(decisions):
        sort = each.by, each.kind, *each.changes, each.note
        place = place_of.get(sort)
        # Joining an earlier decision must not put an item's own decisions out of order.
        if (
            place is None
            or not each.items
            or each.at - found[place].at > _ONE_SITTING
            or any(last_on.get(item, -1) >= place for item in each.items)
        ):
            place = place_of[sort] = len(found)
            found.append(each._replace(items=[]))
        found[place].items.extend(each.items)
        last_on |= dict.fromkeys(each.items, place)
    return found


def _without_side_effects(decisions: Sequence[Decision]) -> Iterator[Decision]:
    """What one request did to the same items needs only one line."""
    told = {(each.at, each.kind, item) for each in decisions for item in each.items}
    for each in decisions:
        causes = _FOLLOWS_FROM.get(each.kind, ())
        if not causes or any(
            told.isdisjoint((each.at, cause, item) for cause in causes) for item in each.items
        ):
            yield each
