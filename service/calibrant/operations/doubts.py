"""Warnings about items that are accepted but look wrong."""

from collections.abc import Sequence

from calibrant.engine.inputs import Item, OperationalItem
from calibrant.engine.state import State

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
        "Enemies that are not items of this calibration yet": [
            enemy
            for enemy in enemies
            if enemy not in state.items and enemy not in state.bank.row_of
        ],
    }
    return [f"{doubt}: {_some(ids)}." for doubt, ids in found.items() if ids]


def _some(ids: list[str]) -> str:
    more = f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else ""
    return ", ".join(ids[:_NAMED]) + more
