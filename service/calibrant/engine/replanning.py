"""Changing a running calibration's settings. Any setting that is not in `FIXED` can change."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from calibrant.engine.facts.changes import SettingsChanged
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.fixed_settings import FIXED
from calibrant.engine.items import lifecycle, places, sets, transitions
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.refitting.deferred import refit_later, settle_unless_deferred
from calibrant.engine.review import early_stopping
from calibrant.engine.settings import Settings
from calibrant.engine.state import State
from calibrant.errors import Invalid
from calibrant.validation import explain

_LIMITS_ON_SETS = {"items_per_examinee", "max_items_in_field", "content_limits"}


def change_settings(state: State, sent: Mapping[str, Any], now: float) -> dict[str, Any]:
    """Returns each changed setting's old value. A fixed one may be sent if it is unchanged."""
    old, learned = state.settings, state.learns
    new = _checked(state, sent)
    names = set(old.differences(new))
    previous = old.model_dump(mode="json", include=names)
    if not names:
        return previous

    fact = SettingsChanged(new.model_dump(mode="json", include=names), previous, state.next_number)
    open_items = [item for item in state.items.values() if item.status.is_open]
    if "target_responses" in names:
        fact.targets = {i.id: i.target for i in open_items if i.target != new.target_responses}
    # Assignments expire in the order they were made, so none may outlast the next one.
    if new.assignment_seconds < old.assignment_seconds:
        fact.expire_by = now + new.assignment_seconds
    state.record(fact)

    # Without a checkpoint here, a restart would learn from those who came while learning was off.
    if state.learns != learned:
        state.record(Checkpoint(state.population, state.priors, state.drift))
    if "max_items_in_field" in names:
        transitions.fit_field(state)
    if fact.targets:
        raised = [
            item for item in open_items if item.target > fact.targets.get(item.id, item.target)
        ]
        places.give_to_stored(state, raised)
        lifecycle.retire_if_full(state, [item for item in open_items if item.status.is_wanted])
    if "criteria" in names:
        early_stopping.bring_back_hopeful(state, state.items.values())
    again = _to_check_again(state, names)
    if "criteria" in names:
        again += early_stopping.to_judge_again(state)
    refit_later(state, dict.fromkeys(again), "rules")
    settle_unless_deferred(state)
    return previous


def _checked(state: State, sent: Mapping[str, Any]) -> Settings:
    old = state.settings
    try:
        new = old.changed(sent)
    except ValidationError as error:
        _refuse_fixed({name for name in sent if sent[name] != old.model_dump()[name]})
        raise Invalid("invalid_request", explain(error.errors())) from None
    names = set(old.differences(new))
    _refuse_fixed(names)
    if "random_examinees" in names and not state.random_phase:
        raise Invalid("fixed_setting", "`random_examinees` can only change in the random phase.")
    if "selector" in names:
        for model, item_id in {item.model.name: item.id for item in state.items.values()}.items():
            new.require_support(model, f" of item {item_id!r}")
    if names & _LIMITS_ON_SETS:
        in_sets = (item for mates in state.sets.values() for item in mates if item.status.is_open)
        sets.refuse_ungivable(state, [item.definition for item in in_sets], new)
    return new


def _refuse_fixed(names: set[str]) -> None:
    for name, reason in FIXED.items():
        if name in names:
            raise Invalid("fixed_setting", f"`{name}` can't be changed: {reason}.")


def _may_have_dif(item: PoolItem) -> bool:
    """An item that retired under version 0.1.0 has neither comparisons nor measures."""
    return bool(item.dif) or (item.measures is None and not item.status.is_open)


def _to_check_again(state: State, names: set[str]) -> list[PoolItem]:
    settings = state.settings

    def is_outdated(item: PoolItem) -> bool:
        has_new_reference = "dif_reference" in names and _may_have_dif(item)
        return settings.quality_checks and ("quality_checks" in names or has_new_reference)

    in_use = (item for item in state.items.values() if item.status is not Status.WITHDRAWN)
    return [item for item in in_use if item.responses and is_outdated(item)]
