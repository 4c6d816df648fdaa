"""Items as the R packages catR, mirt and irtQ take them: their parameters, then our own columns."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

from calibrant.errors import Invalid
from calibrant.formats.exports.reported import (
    Cell,
    Report,
    ReportedItem,
    Rows,
    numbered,
    padded,
    per_threshold,
)
from calibrant.formats.model_names import IN_R, InR
from calibrant.irt.models import MODELS

_IRTQ_PARAMETERS = 3  # irtQ wants a column for c, even if no item has one


def catr(report: Report) -> Rows:
    """A catR bank has one model. A 0/1 item without guessing is a two-score item of any of them."""
    longer = [item for item in report.items if item.max_score > 1]
    if not longer:
        return _table(report, ["", "a", "b", "c", "d"], lambda i: [i.id, i.a, i.b, i.c, 1])
    family, width = _family(longer[0]), report.most_thresholds
    for item in report.items:
        if item.c or (item.max_score > 1 and _family(item) != family):
            raise Invalid(
                "mixed_models",
                f"A catR bank has one model, and none holds both {longer[0].id!r} "
                f"({longer[0].model}) and {item.id!r} ({item.model}); use irtq, mirt or csv.",
            )
    if not family.catr_derivatives_have_d:
        report = _with_d_in_slopes(report)
    header = ["", "alphaj", *numbered(family.catr_threshold, width)]
    return _table(report, header, lambda i: [i.id, i.a, *padded(i.thresholds, width)])


def mirt(report: Report) -> Rows:
    width = report.most_thresholds
    steps = numbered("d", width, first=0) if width else []

    def parameters(item: ReportedItem) -> list[Cell]:
        if item.max_score == 1:
            intercept = None if item.a is None or item.b is None else -item.a * item.b
            return [item.id, item.a, intercept, item.c, 1, *padded(None, len(steps))]
        return [item.id, item.a, None, None, None, *padded(_mirt_intercepts(item), len(steps))]

    header = ["", "a1", "d", "g", "u", *steps]
    return _table(_with_d_in_slopes(report), header, parameters, with_scale=False)


def irtq(report: Report) -> Rows:
    width = max(_IRTQ_PARAMETERS, 1 + report.most_thresholds)

    def parameters(item: ReportedItem) -> list[Cell]:
        values: list[Cell]
        if item.max_score > 1:
            model, values = _family(item).model, [item.a, *(item.thresholds or ())]
        else:
            model = "3PLM" if item.c else "2PLM" if MODELS[item.model].fixed_a is None else "1PLM"
            values = [item.a, item.b, item.c or None]
        return [item.id, item.max_score + 1, model, *padded(values, width)]

    header = ["id", "cats", "model", *numbered("par.", width)]
    return _table(report, header, parameters)


def _family(item: ReportedItem) -> InR:
    return IN_R[MODELS[item.model].curve]


def _mirt_intercepts(item: ReportedItem) -> list[Cell]:
    if item.a is None or item.thresholds is None:
        return []
    steps = [-item.a * threshold for threshold in item.thresholds]
    return [*accumulate(steps, initial=0.0)] if _family(item).mirt_sums else [None, *steps]


def _with_d_in_slopes(report: Report) -> Report:
    """The same curves with D = 1."""
    scale = report.scale
    items = [
        i._replace(a=i.a and i.a * scale, se_a=i.se_a and i.se_a * scale) for i in report.items
    ]
    return report._replace(scale=1.0, items=items)


def _table(
    report: Report,
    header: list[str],
    parameters: Callable[[ReportedItem], list[Cell]],
    with_scale: bool = True,
) -> Rows:
    width = report.most_thresholds
    own = ["se_a", "se_b", "se_c", "responses", "flags", *["scale"] * with_scale]
    if width and "model" not in header:
        own += ["model", "max_score"]
    marks = ["status", "verdict"] if any(item.status for item in report.items) else []
    rows: Rows = [[*header, *own, *numbered("se_b", width), *marks]]
    for item in report.items:
        fields: dict[str, Any] = item._asdict()
        fields |= {"flags": " ".join(item.flags), "scale": report.scale}
        errors = per_threshold(item, item.se_thresholds, width)
        cells = [*parameters(item), *(fields[name] for name in own), *errors]
        cells += [item.status, item.review.verdict] if marks else []
        rows.append(["NA" if cell is None else cell for cell in cells])
    return rows
