"""A location, with an offset for each step, as TIMSS, PIRLS and NAEP publish them."""

import re

from calibrant.formats.cells import heading
from calibrant.formats.items.context import Context
from calibrant.formats.items.curves import from_offsets
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import NUMBERS, TableLayout
from calibrant.formats.items.tables.plain import STEPS
from calibrant.formats.tables.table import Table

# TIMSS has `Step 1 (dj1)`.
_STEMS = rf"dj?|tau|taucat|offset|{STEPS}|step\d+dj?"
_LOCATION = re.compile("|".join(NUMBERS["b"]))


def _signature(headings: set[str], titles: list[str]) -> bool:
    has_steps = any(re.fullmatch(rf"({_STEMS})\d+", each) for each in headings)
    is_timss = "locationbj" in headings
    return is_timss or (has_steps and any(map(_LOCATION.fullmatch, headings)))


def _complete_header(table: Table) -> None:
    """Name the columns under TIMSS's merged headings.

    A parameter's heading spans its value and its standard error. `Item` spans several columns, of
    which the last has the id.
    """
    header = table.header
    if "locationbj" not in map(heading, header) or "" not in header[1:]:
        return
    header.append("")
    for k, title in list(enumerate(header[:-1])):
        span = next((n for n, each in enumerate(header[k + 1 :]) if each), 1)
        if heading(title) == "item" and span:
            header[k], header[k + span] = "", title
        elif span and re.match("slope|location|guessing|step", heading(title)):
            header[k + 1] = f"SE {title}"


def _curve(entry: Entry, context: Context) -> None:
    values = entry.values
    offsets = values.pop("offsets", [])
    if "cat" in values:
        values.setdefault("max_score", int(values.pop("cat")) - 1)
        entry.columns["max_score"] = entry.columns["max_score"] or entry.columns["cat"]
    is_binary = values.get("c") or (entry.model and not entry.model.polytomous)
    count = values.get("max_score", 1 if is_binary else len(offsets))
    if not any(offsets[count:]):  # zeros that fill a shorter item's row
        offsets = offsets[:count]
    if offsets in ([], [0]):
        return
    if (
        "max_score" not in values
        and 0 in (offsets[0], offsets[-1])
        and context.options.offsets != "none"
    ):
        cause = "a 0 at an end may be a filler. Empty such cells, or add a column max_score"
        raise entry.refuse("offsets", cause)
    values["thresholds"] = from_offsets(entry, offsets, context)
    entry.columns["thresholds"] = entry.columns["offsets"]


LAYOUT = TableLayout(
    _signature,
    numbers={"upper": "(items)?d", "cat": "cat"},
    series={"d": _STEMS},
    curve=_curve,
    complete_header=_complete_header,
)
