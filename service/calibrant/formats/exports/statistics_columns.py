"""Items' statistics as the last columns of a table."""

from functools import reduce
from typing import Any, cast

from calibrant.engine.items.keys import options_of
from calibrant.formats.cells import joined
from calibrant.formats.exports.reported import (
    Cell,
    Report,
    ReportedItem,
    Rows,
    numbered,
    per_threshold,
)

_ALWAYS = (
    "p_value",
    "point_biserial",
    "infit",
    "outfit",
    "adjusted_p_value",
    "adjusted_point_biserial",
    "criterion",
    "item_total",
)
_OF_POLYTOMOUS = ("mean_score", "adjusted_mean_score")
_PRIOR_FREE = tuple(f"prior_free.{name}" for name in ("a", "b", "c", "se_a", "se_b", "se_c"))
_DRIFT = ("shift", "se", "infit")  # of bank items
_IF_KNOWN = ("omitted", "omitted_share", "seconds.p10", "seconds.median", "seconds.p90")


def table(report: Report) -> Rows:
    """A header and a row for each item, which are all empty if no item has statistics."""
    items, width = report.items, report.most_thresholds
    if any(item.drift for item in items):
        drifts = ([getattr(item.drift, name, None) for name in _DRIFT] for item in items)
        return [[f"drift_{name}" for name in _DRIFT], *drifts]
    if not any(item.statistics for item in items):
        return [[]] * (len(items) + 1)
    known = [path for path in _IF_KNOWN if any(_figure(item, path) is not None for item in items)]
    paths = [*_ALWAYS, *(_OF_POLYTOMOUS if width else ()), *known, *_PRIOR_FREE]
    header = [path.replace(".", "_") for path in paths]
    rows: Rows = [["suggested_key", *header, *numbered("prior_free_b", width)]]
    for item in items:
        estimate = item.statistics and item.statistics.prior_free
        thresholds = per_threshold(item, estimate.thresholds if estimate else None, width)
        figures = [_figure(item, path) for path in paths]
        rows.append([joined(options_of(item.suggested_key)), *figures, *thresholds])
    return rows


def _figure(item: ReportedItem, path: str) -> Cell:
    found: Any = reduce(
        lambda part, name: part and getattr(part, name), path.split("."), item.statistics
    )
    return cast("Cell", found)
