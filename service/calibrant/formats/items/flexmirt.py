"""flexMIRT's `-prm.txt`: tabs, no header, and intercepts before the slope, with D = 1."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from calibrant.formats.items import records
from calibrant.formats.items.context import Context
from calibrant.formats.items.curves import from_logit
from calibrant.formats.items.entry import Entry
from calibrant.formats.trend import TREND, trend_contrast

# Row type, label, group, dimensions, model, and then a whole number again.
SIGNATURE = re.compile(r"\A\s*[01]\t[^\t\n]*(\t *\d+ *){4}\t")

_LEADING = 6  # type, label, group, dimensions, model and categories


def entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    for entry, line in records.numbered(lines, context):
        cells = records.tabbed(line)
        if cells[0] not in ("0", "1") or len(cells) < _LEADING:
            raise entry.refuse(None, "this is neither an item (type 1) nor a group (type 0)")
        if cells[0] == "0":
            context.notes.left_out_rows["as groups of examinees"].append(cells[1][:64])
            continue
        records.name_item(entry, cells[1], "column 2")
        records.read_model(entry, cells, 3, _MODELS)
        yield entry


def _three_parameter(entry: Entry, cells: list[str], steps: int) -> None:
    logit, intercept, entry.values["a"] = records.parameters(entry, cells, _LEADING, 3)
    entry.values.update(b=entry.threshold_at(intercept), c=from_logit(logit))


def _graded(entry: Entry, cells: list[str], steps: int) -> None:
    *intercepts, entry.values["a"] = records.parameters(entry, cells, _LEADING, steps + 1)
    entry.set_thresholds([entry.threshold_at(each) for each in intercepts], "grm")


def _nominal(entry: Entry, cells: list[str], steps: int) -> None:
    """A contrast type and the scoring parameters, the slope, then a type and the intercepts'."""
    found = records.parameters(entry, cells, _LEADING, 2 * steps + 3)
    scoring_type, *scoring, entry.values["a"], intercept_type = found[: steps + 3]
    if steps > 1 and (scoring_type, intercept_type) != (TREND, TREND):
        raise entry.refuse("model", f"only the trend contrast, type {TREND}, is read")
    if scoring != [1] + [0] * (steps - 1):
        cause = "a nominal item is supported only as partial credit, with the scoring 1, 0, …, 0"
        raise entry.refuse("model", cause)
    intercepts = [0.0, *(trend_contrast(steps) @ found[steps + 3 :]).tolist()]
    thresholds = [entry.threshold_at(high - low) for low, high in pairwise(intercepts)]
    entry.set_thresholds(thresholds, "gpcm")


_MODELS = {"1": _three_parameter, "2": _graded, "3": _nominal}
