"""Verdicts and DIF as the columns of a table."""

from collections.abc import Mapping, Sequence

from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.review.verdict import Review
from calibrant.formats.exports.reported import Cell, Report, Rows

_OF_VERDICT = ("verdict", "reasons", "stopped_early")
# An item's row has room for one comparison. `dif_table` has them all.
_OF_WORST = {
    "dif_class": "ets_class",
    "dif_factor": "factor",
    "dif_level": "level",
    "dif_reference": "reference",
    "dif_delta": "delta",
    "dif_se_delta": "se_delta",
}


def columns_in_use(report: Report) -> list[str]:
    reviews = [item.review for item in report.items]
    is_judged = any(each.verdict != "undecided" or each.reasons for each in reviews)
    has_dif = any(each.dif for each in reviews)
    return [*(_OF_VERDICT if is_judged else ()), *(_OF_WORST if has_dif else ())]


def cells_of(review: Review) -> dict[str, Cell]:
    reasons = " ".join(reason.evidence for reason in review.reasons)
    own: Sequence[Cell] = review.verdict, reasons, int(review.stopped_early)
    worst = max(review.dif, key=lambda each: (each.ets_class, -each.p), default=None)
    of_worst = {column: getattr(worst, field, None) for column, field in _OF_WORST.items()}
    return dict(zip(_OF_VERDICT, own, strict=True)) | of_worst


def dif_table(by_item: Mapping[str, Sequence[Comparison]]) -> Rows:
    """A row for each comparison of each item."""
    rows: Rows = [["item_id", *Comparison.model_fields]]
    for item_id, comparisons in by_item.items():
        for each in comparisons:
            cells = each.model_dump() | {"flagged": int(each.flagged)}
            rows.append([item_id, *cells.values()])
    return rows
