"""The paper's three figures, redrawn, and RMSE against examinees for any set of methods."""

from itertools import product
from statistics import fmean

from calibrant_sim.reports import axes
from calibrant_sim.reports.charts import Bars, Hatch, Line, Panel, Stroke, figure
from calibrant_sim.study.design import PAPER_SELECTORS
from calibrant_sim.study.results import Results

# A method keeps its look in every figure, whichever others were run.
_SELECTORS = (*PAPER_SELECTORS, "min-variance", "random")
_STROKES: dict[str, Stroke] = {"jml-itpar": "dotted", "oem": "dashed", "mml": "dash-dot"}
_HATCHES: dict[str, Hatch] = {"oem": "stripes", "mml": "spots", "bayes": "crosses"}
_SIZE_LABEL = "Responses per item (N)"
_BARS_SHARE = 0.85  # of the room that one N has
_WIDE_RANGE = 10  # the ratio of the largest RMSE to the least, past which the axis is logarithmic


def rmse_by_sample_size(results: Results, column: str, paper: Results) -> str:
    """For one model: a row for each size of the random phase, a column for each estimator."""
    sizes, estimators = results.levels("random_examinees"), results.levels("estimator")
    x = axes.marked_at(results.levels("target_responses"))
    y = axes.linear([*results.values(column), *paper.values(column)])

    def panel(size: int, estimator: str) -> Panel:
        lines = []
        for selector in results.levels("selector"):
            cell = {"random_examinees": size, "estimator": estimator, "selector": selector}
            ours, theirs = (_line(each.where(**cell), column) for each in (results, paper))
            colour = _colour(selector)
            lines += [
                Line(selector, *ours, colour),
                Line(f"{selector}, paper", *theirs, colour, "faint"),
            ]
        title = f"{estimator}, random phase of {size:,}"
        x_label = _SIZE_LABEL if size == sizes[-1] else ""
        return Panel(
            lines, x, y, title, x_label, _label(column) if estimator == estimators[0] else ""
        )

    return figure([[panel(size, each) for each in estimators] for size in sizes], height=240)


def examinees_needed(results: Results) -> str:
    models, targets = results.levels("model"), results.levels("target_responses")
    methods = list(dict.fromkeys((each.selector, each.estimator) for each in results.rows))
    width = _BARS_SHARE / len(methods)

    def bars(model: str, place: int) -> Bars:
        selector, estimator = methods[place]
        method = results.where(model=model, selector=selector, estimator=estimator)
        sizes, heights = _line(method, "examinees")
        middles = [targets.index(size) + (place + 0.5) * width - _BARS_SHARE / 2 for size in sizes]
        hatch = _HATCHES.get(estimator, "plain")
        return Bars(f"{selector}, {estimator}", middles, heights, width, _colour(selector), hatch)

    series = {model: [bars(model, place) for place in range(len(methods))] for model in models}
    x = axes.categories([f"{target:,}" for target in targets])
    y = axes.from_zero(max(height for own in series.values() for each in own for height in each.y))
    row = [
        Panel(own, x, y, model.upper(), _SIZE_LABEL, "Examinees" if model == models[0] else "")
        for model, own in series.items()
    ]
    return figure([row], height=340)


def rmse_by_examinees(results: Results) -> str:
    """For one model: a line for each selector and estimator, and a point for each N."""
    methods = list(product(results.levels("selector"), results.levels("estimator")))
    x, row = axes.linear(results.values("examinees")), []
    for column in ("rmse_a", "rmse_b", "rmse_c"):
        if values := results.values(column):
            lines = [_method_line(results, column, *method) for method in methods]
            shown = [rmse for line in lines for rmse in line.y]
            # One wild estimate of an unbounded estimator would flatten every other line.
            is_wide = max(values) > _WIDE_RANGE * min(values)
            y = axes.logarithmic(shown) if is_wide else axes.linear(shown)
            row.append(Panel(lines, x, y, x_label="Examinees", y_label=_label(column)))
    return figure([row], height=400)


def _method_line(results: Results, column: str, selector: str, estimator: str) -> Line:
    method = results.where(selector=selector, estimator=estimator)
    examinees = dict(zip(*_line(method, "examinees"), strict=True))
    sizes, rmse = _line(method, column)
    x, stroke = [examinees[size] for size in sizes], _STROKES.get(estimator, "solid")
    return Line(f"{selector}, {estimator}", x, rmse, _colour(selector), stroke)


def _line(results: Results, column: str) -> tuple[list[int], list[float]]:
    """Each N, and the column's mean over the conditions with that N."""
    means = {
        size: fmean(values)
        for size in sorted(results.levels("target_responses"))
        if (values := results.where(target_responses=size).values(column))
    }
    return list(means), list(means.values())


def _colour(selector: str) -> int:
    return _SELECTORS.index(selector) if selector in _SELECTORS else len(_SELECTORS)


def _label(column: str) -> str:
    return f"RMSE of {column[-1]}"
