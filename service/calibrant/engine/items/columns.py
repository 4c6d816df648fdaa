"""Many operational items, field by field.

A replica reads a revision of 50,000 items in this form in milliseconds, where building an object
for each would hold up its exams.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from calibrant.engine.inputs.items import OperationalItem

# By field, its value for each item, as JSON has it. A field that no item uses may be left out.
Columns = dict[str, list[Any]]
Values = tuple[Any, ...]  # one item's, in the order of FIELDS

_BLANK = OperationalItem(id="blank", b=0)
FIELDS = tuple(vars(_BLANK))


def columns_of(items: Sequence[OperationalItem]) -> Columns:
    columns = {name: [getattr(item, name) for item in items] for name in FIELDS}
    return {
        name: values
        for name, values in columns.items()
        if name == "id" or values.count(getattr(_BLANK, name)) < len(values)
    }


def column(columns: Columns, name: str) -> list[Any]:
    return columns.get(name) or [getattr(_BLANK, name)] * len(columns.get("id", ()))


def values_in(columns: Columns) -> Iterable[Values]:
    return zip(*(column(columns, name) for name in FIELDS), strict=True)


def item_with(values: Values) -> OperationalItem:
    """Skips validation, since the values were checked when they were first sent."""
    return _BLANK.model_copy(update=dict(zip(FIELDS, values, strict=True)))
