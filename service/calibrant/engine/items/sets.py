"""Item sets. A unit is what is given whole: a set's items, or a lone item as a set of one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.settings import Settings
from calibrant.engine.state import State
from calibrant.errors import Invalid
from calibrant.wording import some


def in_units(items: Iterable[PretestItem]) -> list[list[PretestItem]]:
    """The items gathered into units, in the order of each unit's first item."""
    units: dict[tuple[bool, str], list[PretestItem]] = {}
    for item in items:
        units.setdefault((item.set is None, item.set or item.id), []).append(item)
    return list(units.values())


def in_slices(items: Sequence[PretestItem], size: int) -> list[list[PretestItem]]:
    """Slices of about `size` items, and at least one.

    A set stays in one slice, so that no examinee gets a part of it between two slices.
    """
    slices: dict[int, list[PretestItem]] = defaultdict(list, {0: []})
    first_of_set: dict[str, int] = {}
    for at, item in enumerate(items):
        first = at if item.set is None else first_of_set.setdefault(item.set, at)
        slices[first // size].append(item)
    return list(slices.values())


def refuse_ungivable(
    state: State, entering: Sequence[PretestItem], settings: Settings | None = None
) -> None:
    """Refuse items that no examinee could get, together with the open items of their sets.

    `settings` are those about to hold, if not the present ones.
    """
    settings = settings or state.settings
    for unit in in_units(entering):
        name = unit[0].set
        mates = state.sets.get(name, []) if name else []
        own = {item.id for item in unit}
        unit += [mate.definition for mate in mates if mate.status.is_open and mate.id not in own]
        if reason := _unmeetable(state, unit) or (name and _clash(settings, unit)):
            code, what = ("ungivable_set", "Set") if name else ("ungivable_item", "Item")
            raise Invalid(code, f"{what} {name or unit[0].id!r} could never be given: {reason}.")


def _clash(settings: Settings, unit: Sequence[PretestItem]) -> str | None:
    """Why the limits, enemies or groups rule out giving this unit whole, if they do."""
    for setting in ("items_per_examinee", "max_items_in_field"):
        if (most := getattr(settings, setting)) is not None and len(unit) > most:
            return f"it has {len(unit)} items, and {setting} is {most}"
    for one, other in combinations(unit, 2):
        if one.id in other.enemies or other.id in one.enemies:
            return f"its items {one.id!r} and {other.id!r} are enemies"
    for area, count in Counter(item.content for item in unit if item.content).items():
        if count > (limit := settings.content_limits.get(area, count)):
            return f"it has {count} of {area!r}, for which content_limits allows {limit}"
    groups = [set(item.groups) for item in unit if item.groups]
    if groups and not set.intersection(*groups):
        return "no group is in the `groups` of all its items"
    return None


def _unmeetable(state: State, unit: Sequence[PretestItem]) -> str | None:
    """Why an item's `requires` can't be met: all that it requires are the unit's enemies."""
    bank = state.bank

    def is_enemy(required: str) -> bool:
        named = bank.item(required).enemies if required in bank.row_of else ()
        return any(required in item.enemies or item.id in named for item in unit)

    for item in unit:
        if item.requires and all(map(is_enemy, item.requires)):
            return f"all that {item.id!r} requires ({some(item.requires)}) is also an enemy"
    return None
