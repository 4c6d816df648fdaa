"""Writing flexMIRT's `-prm.txt`: slopes and intercepts with D = 1, in one group."""

import math
from itertools import accumulate

import numpy as np

from calibrant.formats.cells import escape
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.trend import TREND, trend_contrast
from calibrant.irt.models import MODELS

_ITEM, _GROUP = 1, 0
_THREE_PARAMETER, _GRADED, _NOMINAL = 1, 2, 3


def write(report: Report) -> bytes:
    rows: list[list[object]] = []
    for item in report.items:
        model, parameters = _parameters(item, report.scale)
        rows.append([_ITEM, escape(item.id), 1, 1, model, item.max_score + 1, *parameters])
    rows.append([_GROUP, "Group1", 1, 1, 0, 0.0, 1.0])  # a standard normal population
    return "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()


def _parameters(item: ReportedItem, scale: float) -> tuple[int, list[float]]:
    slope = scale * (item.a or 0.0)
    intercepts = [-slope * threshold for threshold in item.steps]
    if item.c:
        return _THREE_PARAMETER, [math.log(item.c / (1 - item.c)), *intercepts, slope]
    if item.max_score == 1 or MODELS[item.model].ordered:
        return _GRADED, [*intercepts, slope]
    scoring = [1.0] + [0.0] * (item.max_score - 1)  # which makes a nominal item partial credit
    contrasts = np.linalg.solve(trend_contrast(item.max_score), list(accumulate(intercepts)))
    return _NOMINAL, [TREND, *scoring, slope, TREND, *contrasts.tolist()]
