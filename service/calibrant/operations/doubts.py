"""Warnings about items that are accepted but look wrong."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from calibrant.engine.inputs.items import Item, OperationalItem, PretestItem
from calibrant.engine.items.bank_scale import wild_items
from calibrant.engine.state import State
from calibrant.operations.revision import Revised
from calibrant.wording import naming


def doubts(state: State, items: Sequence[Item]) -> list[str]:
    operational = [item for item in items if isinstance(item, OperationalItem)]
    enemies = dict.fromkeys(enemy for item in items for enemy in item.enemies)
    pretest = [item for item in items if isinstance(item, PretestItem)]
    sent = {item.id for item in items}
    required = dict.fromkeys(item_id for item in pretest for item_id in item.requires)
    found = {
        "Operational items with a ≤ 0": [item.id for item in operational if item.a <= 0],
        "Ids with a space at an end, which is easy to miss": [
            repr(item.id) for item in items if item.id != item.id.strip()
        ],
        "Enemies that are not items of this calibration yet": [
            enemy
            for enemy in enemies
            if not (enemy in sent or enemy in state.items or enemy in state.bank.row_of)
        ],
        "Required items that are not in the operational bank": [
            item_id for item_id in required if item_id not in state.bank.row_of
        ],
    }
    return naming(found) + wild_items(operational)


def revision_doubts(
    state: State, revision: Sequence[Revised], remove: Collection[str]
) -> list[str]:
    """What the sender of a revision may not have meant."""
    found = defaultdict(list)
    slopes_matter = any(a != 1 for a in state.bank.field("a").values())
    for item, is_new, sent, previous in revision:
        if is_new and "a" not in sent and item.a == 1 and slopes_matter:
            found["New items sent without a, which is therefore 1"].append(item.id)
        for name in previous:
            error = f"se_{name}"
            if error not in sent and getattr(item, error, None) is not None:
                found[f"Items with a new {name} that keep their old {error}"].append(item.id)
            if name in sent and getattr(item, name) in (None, []):
                found[f"Items that lose their {name}"].append(item.id)
    required = (key for item in state.items.values() for key in item.definition.requires)
    found["Removed items that pretest items require"] = sorted(set(remove).intersection(required))
    return naming(found)
