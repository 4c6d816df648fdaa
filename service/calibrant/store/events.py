"""What the history shows of each fact. A fact with no line in `_SHOWN` is not shown.

Only facts without an `examinee` belong here, and no value may identify one: the history outlives an
erasure, and viewers read it. A fact carries its own earlier values, so that one row makes an event.
"""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from calibrant.engine.corrections.rules import ItemRule, RapidGuesses, described
from calibrant.engine.facts import bank, changes, corrections, loads, pool, review
from calibrant.engine.items.status import Status
from calibrant.engine.state import Fact

Values = Mapping[str, Any]
_NOTHING: Values = MappingProxyType({})
WHOLE_CALIBRATION = ""  # the subject of an event that is not about a single item


class ItemValues(NamedTuple):
    item: str
    before: Values
    after: Values


class Shown(NamedTuple):
    kind: str
    item: str | None = None
    before: Values = _NOTHING
    after: Values = _NOTHING
    # Where one fact concerns many items. Pass a generator, since storing the fact doesn't read it.
    items: Iterable[ItemValues] = ()


def shown(fact: Fact) -> Shown | None:
    show = _SHOWN.get(type(fact))
    return show(fact) if show else None


def subject(fact: Fact) -> str | None:
    """What the history finds the fact by: its item, the whole calibration, or None."""
    event = shown(fact)
    return None if event is None else event.item or WHOLE_CALIBRATION


def _status_changed(fact: pool.StatusChanged) -> Shown | None:
    was = fact.previous or fact.status
    if was is fact.status:
        return None  # only the item's counts were recorded
    if was is Status.APPROVED:
        kind = "unapproved"
    elif fact.status.is_wanted:
        entering = "admitted" if fact.status is Status.ACTIVE else "queued"
        kind = entering if was.is_wanted else "resumed" if was.is_open else "reopened"
    else:
        kind = fact.status.value
    before = {"status": was.shown, "target_responses": fact.previous_target}
    after = {"status": fact.status.shown, "target_responses": fact.target}
    return Shown(kind, fact.item, before, after | {"responses": fact.responses})


def _flagged(fact: pool.Flagged) -> Shown | None:
    flags = [finding.flag for finding in fact.findings]
    if set(flags) == set(fact.previous):
        return None  # only the evidence is newer
    kind = "flagged" if set(flags) - set(fact.previous) else "unflagged"
    after = {"flags": flags, "findings": [finding._asdict() for finding in fact.findings]}
    return Shown(kind, fact.item, {"flags": fact.previous}, after)


def _early_stop_changed(fact: review.EarlyStopChanged) -> Shown | None:
    reasons = [reason._asdict() for reason in fact.reasons]
    return Shown("stopped_early", fact.item, after={"reasons": reasons}) if reasons else None


def _item_added(fact: pool.ItemAdded) -> Shown:
    described = fact.definition.model_dump(exclude={"id"}, exclude_defaults=True)
    decided = {"model": fact.model, "status": fact.status.shown, "target_responses": fact.target}
    return Shown("added", fact.definition.id, after=described | decided)


def _bank_revised(fact: bank.BankRevised) -> Shown:
    values = (ItemValues(key, old or {}, new or {}) for key, old, new in fact.changes())
    return Shown("bank_revised", after=fact.counts, items=values)


def _load_counted(fact: loads.LoadCounted) -> Shown:
    totals = {"source": fact.source, "examinees": fact.examinees, "responses": fact.stored}
    by_item = (ItemValues(key, _NOTHING, {"counted": n}) for key, n in fact.counted.items())
    return Shown("responses_loaded", after=totals, items=by_item)


def _settings_changed(fact: changes.SettingsChanged) -> Shown:
    kind = "settings_changed"
    if "closed" in fact.values:
        kind = "closed" if fact.values["closed"] else "opened"
    name = "target_responses"
    by_item = (
        ItemValues(key, {name: n}, {name: fact.values[name]}) for key, n in fact.targets.items()
    )
    return Shown(kind, None, fact.previous, fact.values, by_item)


def _places_given(fact: changes.PlacesGiven) -> Shown | None:
    by_item = (ItemValues(key, _NOTHING, {"counted": n}) for key, n in fact.counted.items())
    total = sum(fact.counted.values())
    return Shown("responses_placed", after={"counted": total}, items=by_item) if total else None


def _item_changed(fact: changes.ItemChanged) -> Shown:
    after = fact.definition.model_dump(include=set(fact.previous))
    return Shown("changed", fact.definition.id, fact.previous, after)


def _rapid_guesses_defined(fact: pool.RapidGuessesDefined) -> Shown:
    name = "min_response_seconds"
    return Shown("settings_changed", None, {name: fact.previous}, {name: fact.seconds})


def _corrected(fact: corrections.Corrected) -> Shown:
    rule = fact.correction.rule
    after = {"correction": fact.correction.id, **described(rule), "responses": fact.responses}
    before = {"min_response_seconds": rule.previous} if isinstance(rule, RapidGuesses) else {}
    kind = "erased" if rule.kind == "erase" else "corrected"
    if isinstance(rule, ItemRule):
        return Shown(kind, rule.item, before, after)
    return Shown(kind, None, before, after, _effects(fact.correction.id, fact.effects))


def _undone(fact: corrections.Undone) -> Shown:
    after = {"correction": fact.id, "kind": fact.kind, "responses": fact.responses}
    return Shown("undone", after=after, items=_effects(fact.id, fact.effects))


def _effects(correction_id: int, effects: Iterable[corrections.ItemEffect]) -> Iterable[ItemValues]:
    for item, changed, before, after in effects:
        now = {"correction": correction_id, "changed": changed, "responses": after}
        yield ItemValues(item, {"responses": before}, now)


_SHOWN: dict[type, Callable[[Any], Shown | None]] = {
    pool.Created: lambda fact: Shown("created", after=fact.settings),
    changes.SettingsChanged: _settings_changed,
    changes.PlacesGiven: _places_given,
    changes.ItemChanged: _item_changed,
    pool.ItemAdded: _item_added,
    pool.StatusChanged: _status_changed,
    pool.Flagged: _flagged,
    review.EarlyStopChanged: _early_stop_changed,
    pool.KeyConfirmed: lambda fact: Shown("key_confirmed", fact.item),
    pool.KeyDoubted: lambda fact: Shown("key_doubted", fact.item),
    pool.KeyMended: lambda fact: Shown("key_mended", fact.item),
    bank.BankRevised: _bank_revised,
    pool.RandomPhaseEnded: lambda fact: Shown("random_phase_ended"),
    pool.RapidGuessesDefined: _rapid_guesses_defined,
    corrections.Corrected: _corrected,
    corrections.Undone: _undone,
    loads.LoadCounted: _load_counted,
}
