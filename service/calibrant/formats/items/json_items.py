"""JSON: a list of items, alone or as `items` beside `scale`."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from calibrant.engine.inputs.items import MAX_ITEMS, OperationalItem, PretestItem
from calibrant.engine.review.verdict import Review
from calibrant.formats.cells import encode, joined
from calibrant.formats.exports.reported import ReportedItem
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.limits import Budget
from calibrant.formats.source import bad_file, too_large
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.table import Table, apply_options, check_headings
from calibrant.irt.models import MAX_SCORE

MAX_CONTAINERS = 8 * MAX_ITEMS  # an item has a few lists

_OWN_FIELDS = {
    *ReportedItem._fields,
    *OperationalItem.model_fields,
    *PretestItem.model_fields,
    *Review().reported(),
    "item_id",
    "scale",
}
_COST_OF_A_VALUE = 4  # a JSON value takes about as long to read as this many cells
_SERIES = {"thresholds": "b", "se_thresholds": "se_b"}

Record = dict[str, Any]


def records(content: io.BufferedReader, context: Context) -> list[Record]:
    """The file's objects. Their values are counted before parsing, which takes much memory."""
    data, name = content.read(), context.name
    Budget(name, MAX_CONTAINERS, "objects and lists").spend(sum(map(data.count, b"{[")))
    Budget(name, context.limits.cells, "values").spend(data.count(b","))
    try:
        document = from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise bad_file(name, f"this is not valid JSON in UTF-8: {error}") from None
    items = document.get("items") if isinstance(document, dict) else document
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise bad_file(name, 'expected a list of objects, alone or under "items"')
    if isinstance(document, dict):
        unread = document.keys() - {"id", "items", "scale", "D"}
        context.notes.left_out_columns += sorted(key[:64] for key in unread)
        if (scale := document.get("scale", document.get("D"))) is not None:
            for item in items:
                item.setdefault("scale", scale)
    return items


def has_own_fields(items: list[Record], context: Context) -> bool:
    """Whether the objects use the API's field names. If not, they are read as a table's rows."""
    is_described = context.options.columns or context.options.ignore
    return not is_described and all(item.keys() <= _OWN_FIELDS for item in items)


def entries(items: list[Record], context: Context) -> Iterator[Entry]:
    for position, item in enumerate(items, 1):
        values = {"id": item.get("item_id"), **item}
        places = {key: f"field {key!r}" for key in values}
        entry = Entry(f"{context.name}, entry {position}", values, places)
        if isinstance(values.get("model"), str):
            entry.set_model(values["model"])
        elif context.options.bank_model and isinstance(values.get("thresholds"), list):
            entry.set_model(context.options.bank_model)
        yield entry


def as_table(items: list[Record], context: Context) -> Table:
    names: dict[str, None] = {}
    most_values = context.limits.cells // _COST_OF_A_VALUE
    for item in items:
        names.update(dict.fromkeys(key for key, _ in _cells(item)))
        if len(names) > context.limits.columns:
            raise too_large(context.name, f"{context.limits.columns:,} fields")
        if len(names) * len(items) > most_values:
            raise too_large(
                context.name, f"{most_values:,} values under other names than the API's"
            )
    Budget(context.name, context.limits.rows, "entries").spend(len(items))
    # An empty cell would clear a field that the entry only leaves out.
    if context.purpose == "revision" and len({frozenset(item) for item in items}) > 1:
        raise bad_file(
            context.name, "in a revision, use the API's names or give all items each one"
        )

    def rows() -> Iterator[Row]:
        for item in items:
            cells = dict(_cells(item))
            yield [cells.get(name, "") for name in names]

    table = Table(context.name, list(names), None, 0, rows(), False, False)
    apply_options(context.options, table)
    check_headings(context.options, table)
    return table


def _cells(item: Record, prefix: str = "") -> Iterator[tuple[str, str]]:
    """A nested object's fields are named like `params.a`, and a list's numbers like `b1`."""
    for key, value in item.items():
        name = (prefix + key)[:256]
        if isinstance(value, dict):
            yield from _cells(value, f"{name}.")
        elif isinstance(value, str):
            yield name, encode(value)
        elif not isinstance(value, list):
            yield name, "" if value is None else str(value)
        elif all(isinstance(each, str) for each in value):
            yield name, joined(value)
        else:
            stem = _SERIES.get(name, name)
            yield from _cells(
                {f"{stem}{n}": each for n, each in enumerate(value[: MAX_SCORE + 1], 1)}
            )
