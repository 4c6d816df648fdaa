"""IRTPRO's `-prm.txt`: tabs, no header, and the slope before the intercepts, with D = 1.

A row ends with the same curve in terms of b and c, against which the intercepts are checked.
"""

import math
import re
from collections.abc import Iterable, Iterator

from calibrant.formats.items import records
from calibrant.formats.items.context import Context
from calibrant.formats.items.curves import from_logit
from calibrant.formats.items.entry import Entry

# Label, dimensions, model and categories.
SIGNATURE = re.compile(r"\A\s*+[^\t\n]+\t *\d *\t *[123] *\t *([2-9]|\d\d) *\t *[-.\d]")

_LEADING = 4
_ROUNDED = 0.02  # far more than the file's five decimals lose


def entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    for entry, line in records.numbered(lines, context):
        cells = records.tabbed(line)
        if len(cells) <= _LEADING:
            raise entry.refuse(None, "expected a label, dimensions, model, categories, parameters")
        if cells[2] == "0":
            context.notes.left_out_rows["as groups of examinees"].append(cells[0][:64])
            continue
        records.name_item(entry, cells[0], "column 1")
        records.read_model(entry, cells, 1, _MODELS)
        entry.values["scale"] = 1.0
        yield entry


def _three_parameter(entry: Entry, cells: list[str], steps: int) -> None:
    entry.values["a"], intercept, logit, *again = records.parameters(entry, cells, _LEADING, 3, 5)
    if logit >= 0 and not again:
        raise entry.refuse("parameters", f"{logit:g} may be c itself, where its logit is expected")
    b, c = entry.threshold_at(intercept), from_logit(logit)
    _check(entry, [b, c], again)
    entry.values.update(b=b, c=c)


def _graded(entry: Entry, cells: list[str], steps: int) -> None:
    entry.values["a"], *rest = records.parameters(entry, cells, _LEADING, 1 + steps, 1 + 2 * steps)
    thresholds = [entry.threshold_at(intercept) for intercept in rest[:steps]]
    _check(entry, thresholds, rest[steps:])
    entry.set_thresholds(thresholds, "grm")


def _partial_credit(entry: Entry, cells: list[str], steps: int) -> None:
    """A flag, the slope and the contrasts; then b, and a d for each score, of which 0's is 0."""
    last = range(_LEADING + 3, len(cells))[-steps - 2 :]
    ending = [records.number_at(entry, cells, k, "d") for k in last]
    if len(ending) < steps + 2 or ending[1] or abs(sum(ending[1:])) > _ROUNDED:
        cause = (
            "a GPC row must end with b, a 0 and offsets that sum to 0; nominal items are refused"
        )
        raise entry.refuse("model", cause)
    location, _, *offsets = ending
    entry.values["a"] = records.number_at(entry, cells, _LEADING + 1, "a")
    entry.set_thresholds([location - offset for offset in offsets], "gpcm")


def _check(entry: Entry, derived: list[float], stated: list[float]) -> None:
    for ours, theirs in zip(derived, stated, strict=False):
        if not math.isclose(ours, theirs, rel_tol=_ROUNDED, abs_tol=_ROUNDED):
            cause = f"the row ends with {theirs:g}, where its other values give {ours:.5g}"
            raise entry.refuse(None, cause)


_MODELS = {"1": _three_parameter, "2": _graded, "3": _partial_credit}
