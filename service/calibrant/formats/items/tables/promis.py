"""PROMIS tables and PROsetta's anchors: `a` and the category boundaries `cb1`, `cb2`, …"""

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout


def _curve(entry: Entry, context: Context) -> None:
    if "thresholds" in entry.values and not entry.model:
        entry.set_model(context.options.bank_model or "grm")


LAYOUT = TableLayout(lambda headings, titles: "cb1" in headings, series={"b": "b|cb"}, curve=_curve)
