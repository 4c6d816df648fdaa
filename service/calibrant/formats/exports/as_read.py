"""Items as a table of just what was read from a file."""

from collections.abc import Sequence
from typing import Any

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.keys import options_of
from calibrant.formats.cells import joined
from calibrant.formats.exports.reported import DESCRIBING, Cell, Rows, numbered, padded
from calibrant.irt.models import MODELS

_IF_IN_USE = ("se_a", "se_b", "b_guess", *DESCRIBING)


def bank_table(items: Sequence[OperationalItem]) -> Rows:
    """A polytomous item gets columns of thresholds, and its b is their mean."""
    polytomous = {item.id for item in items if MODELS[item.model_name].polytomous}
    steps = numbered("b", max((len(i.steps) for i in items if i.id in polytomous), default=0))

    def parameters(item: OperationalItem) -> list[Cell]:
        thresholds = padded(item.steps if item.id in polytomous else None, len(steps))
        return [item.id, item.model_name, item.a, item.b, item.c, *thresholds]

    header = ["item_id", "model", "a", "b", "c", *steps]
    return _described([header, *map(parameters, items)], [item.reported() for item in items])


def pretest_table(items: Sequence[PretestItem]) -> Rows:
    rows: Rows = [["item_id", "model", "max_score"], *([i.id, i.model, i.max_score] for i in items)]
    return _described(rows, list(map(vars, items)))


def _described(rows: Rows, items: list[dict[str, Any]]) -> Rows:
    used = [key for key in _IF_IN_USE if any(item.get(key) not in (None, []) for item in items)]

    def cell(key: str, value: Any) -> Cell:
        is_list = key == "key" or isinstance(value, list)
        return joined(options_of(value)) if is_list else value

    further: Rows = [used, *([cell(key, item[key]) for key in used] for item in items)]
    return [[*row, *more] for row, more in zip(rows, further, strict=True)]
