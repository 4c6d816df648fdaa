"""Warnings about items that are accepted but look wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from calibrant.engine.inputs import Item, OperationalItem
from calibrant.engine.state import State
from calibrant.operations.revision import Revised

_WILD_B = 10
_NAMED = 10


def doubts(state: State, items: Sequence[Item]) -> list[str]:
    operational = [item for item in items if isinstance(item, OperationalItem)]
    enemies = dict.fromkeys(enemy for item in items for enemy in item.enemies)
    found = {
        "Operational items with a ≤ 0": [item.id for item in operational if item.a <= 0],
        f"Operational items with |b| > {_WILD_B}": [
            item.id for item in operational if abs(item.b) > _WILD_B
        ],
        "Ids with a space at an end, which is easy to miss": [
            repr(item.id) for item in items if item.id != item.id.strip()
        ],
        "Enemies that are not items of this calibration yet": [
            enemy
            for enemy in enemies
            if enemy not in state.items and enemy not in state.bank.row_of
        ],
    }
    return _sentences(found)


def revision_doubts(state: State, revision: Sequence[Revised]) -> list[str]:
    """What the sender of a revision may not have meant."""
    found = defaultdict(list)
    slopes_matter = any(item.a != 1 for item in state.bank.items)
    for item, is_new, sent, previous in revision:
        if is_new and "a" not in sent and item.a == 1 and slopes_matter:
            found["New items sent without a, which is therefore 1"].append(item.id)
        for name in previous:
            error = f"se_{name}"
            if error not in sent and getattr(item, error, None) is not None:
                found[f"Items with a new {name} that keep their old {error}"].append(item.id)
            if name in sent and getattr(item, name) in (None, []):
                found[f"Items that lose their {name}"].append(item.id)
    return _sentences(found)


def _sentences(found: Mapping[str, list[str]]) -> list[str]:
    return [f"{doubt}: {_some(ids)}." for doubt, ids in found.items() if ids]


def _some(ids: list[str]) -> str:
    more = f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else ""
    return ", ".join(ids[:_NAMED]) + more
