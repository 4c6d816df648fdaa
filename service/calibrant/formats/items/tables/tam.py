"""TAM's tables, with D = 1: `item_irt` has alpha, beta and tau; `item` and `xsi` have xsi."""

import math
import re
from itertools import pairwise

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout, has_difficulties

_ROUNDED = 0.01
_ONE_STEP = re.compile(r".*(_Cat|step)\d+")


def _signature(headings: set[str], titles: list[str]) -> bool:
    is_tams = {"item", "alpha", "beta"} <= headings or {"beta", "taucat1"} <= headings
    return (is_tams or bool({"xsi", "axsicat1"} & headings)) and not has_difficulties(headings)


def _curve(entry: Entry, context: Context) -> None:
    values = entry.values
    if _ONE_STEP.fullmatch(values["id"]):
        raise entry.refuse("id", "this row is one step of an item. Save TAM's item_irt instead")
    if "axsis" in values:
        _from_sums(entry)
    elif "taus" in values:
        if "b" not in values:
            raise entry.refuse("b", "the location is missing")
        location = values.pop("b")
        entry.move("taus", "thresholds")
        values["thresholds"] = [location + tau for tau in values["thresholds"]]
    if len(values.get("thresholds", ())) > 1:
        entry.imply_model("pcm" if values.get("a", 1) == 1 else "gpcm", context.options.bank_model)


def _from_sums(entry: Entry) -> None:
    """The logit of score k against 0 is B_k·θ − AXsi_k."""
    values = entry.values
    sums, loadings = values.pop("axsis"), values.pop("loadings", [])
    expected = [loadings[0] * k for k in range(1, len(sums) + 1)] if loadings else [math.inf]
    if len(loadings) < len(sums) or math.dist(expected, loadings[: len(sums)]) > _ROUNDED:
        cause = "B.Cat1.Dim1, B.Cat2.Dim1, … must be a, 2a, …: nominal items are not supported"
        raise entry.refuse("loadings", cause)
    if abs(values.pop("mean_xsi", sums[-1] / len(sums)) - sums[-1] / len(sums)) > _ROUNDED:
        raise entry.refuse("mean_xsi", "this contradicts AXsi. Save TAM's item_irt instead")
    values["a"] = loadings[0]
    values["thresholds"] = [entry.threshold_at(low - high) for low, high in pairwise([0, *sums])]


LAYOUT = TableLayout(
    _signature,
    numbers={"a": "alpha", "b": "beta|xsi", "se_b": "sexsi", "mean_xsi": "xsiitem"},
    series={"tau": "taucat", "axsi": "axsicat", "loading": "bcat"},
    curve=_curve,
    scale=1.0,
)
