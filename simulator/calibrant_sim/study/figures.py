"""The paper's three figures, redrawn, and RMSE against examinees for any set of methods."""

from itertools import product
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from calibrant_sim.reports.charts import COLOURS, add_legend, panels, style
from calibrant_sim.study.design import PAPER_SELECTORS
from calibrant_sim.study.results import Results

# A method keeps its look in every figure, whichever others were run.
_SELECTORS = (*PAPER_SELECTORS, "min-variance", "random")
_LINES = {"jml-itpar": ":", "oem": "--", "mml": "-."}
_HATCHES = {"oem": "///", "mml": "...", "bayes": "xxx"}


def rmse_by_sample_size(results: Results, column: str, paper: Results) -> Figure:
    """For one model: a row for each size of the random phase, a column for each estimator."""
    sizes, estimators = results.levels("random_examinees"), results.levels("estimator")
    figure, grid = panels(len(sizes), len(estimators), height=2.4, sharey=True)
    for (row, size), (place, estimator) in product(enumerate(sizes), enumerate(estimators)):
        axes = grid[row][place]
        axes.set_title(f"{estimator}, random phase of {size:,}", fontsize=10)
        for selector in results.levels("selector"):
            cell = {"random_examinees": size, "estimator": estimator, "selector": selector}
            look = style(_index(selector))
            axes.plot(*_line(results.where(**cell), column), label=selector, **look)
            if theirs := paper.where(**cell):
                look |= {"linestyle": ":", "alpha": 0.6, "markerfacecolor": "white"}
                axes.plot(*_line(theirs, column), label=f"{selector}, paper", **look)
        axes.set_xticks(results.levels("target_responses"))
    for panels_in_row in grid:
        panels_in_row[0].set_ylabel(_label(column))
    for axes in grid[-1]:
        axes.set_xlabel("Responses per item (N)")
    add_legend(figure, 3)
    return figure


def examinees_needed(results: Results) -> Figure:
    models, targets = results.levels("model"), results.levels("target_responses")
    methods = list(dict.fromkeys((each.selector, each.estimator) for each in results.rows))
    figure, (row,) = panels(1, len(models), height=3.6)
    width = 0.85 / len(methods)
    for (axes, model), (place, (selector, estimator)) in product(
        zip(row, models, strict=True), enumerate(methods)
    ):
        method = results.where(model=model, selector=selector, estimator=estimator)
        sizes, heights = _line(method, "examinees")
        axes.bar(
            np.array([targets.index(size) for size in sizes]) + (place + 0.5) * width - 0.425,
            heights,
            width,
            color=COLOURS[_index(selector) % len(COLOURS)],
            hatch=_HATCHES.get(estimator),
            edgecolor="white",
            label=f"{selector}, {estimator}" if sizes else None,
        )
        axes.set(title=model.upper(), xlabel="Responses per item (N)")
        axes.set_xticks(range(len(targets)), [f"{target:,}" for target in targets])
    row[0].set_ylabel("Examinees")
    add_legend(figure, 3)
    return figure


def rmse_by_examinees(results: Results) -> Figure:
    """For one model: a line for each selector and estimator, and a point for each N."""
    columns = [column for column in ("rmse_a", "rmse_b", "rmse_c") if results.values(column)]
    figure, (row,) = panels(1, len(columns), height=4.2, sharey=False)
    for axes, column in zip(row, columns, strict=True):
        for selector, estimator in product(results.levels("selector"), results.levels("estimator")):
            _draw_method(axes, results, column, selector, estimator)
        axes.set(xlabel="Examinees", ylabel=_label(column))
        # One wild estimate of an unbounded estimator would flatten every other line.
        if max(results.values(column)) > 10 * min(results.values(column)):
            axes.set_yscale("log")
    add_legend(figure, 4 if len(results.levels("selector")) > 3 else 3)
    return figure


def _draw_method(axes: Axes, results: Results, column: str, selector: str, estimator: str) -> None:
    method = results.where(selector=selector, estimator=estimator)
    examinees = dict(zip(*_line(method, "examinees"), strict=True))
    sizes, rmse = _line(method, column)
    if sizes:
        axes.plot(
            [examinees[size] for size in sizes],
            rmse,
            linestyle=_LINES.get(estimator, "-"),
            label=f"{selector}, {estimator}",
            **style(_index(selector)),
        )


def _line(results: Results, column: str) -> tuple[list[int], list[float]]:
    """Each N, and the column's mean over the conditions with that N."""
    means = {
        size: fmean(values)
        for size in sorted(results.levels("target_responses"))
        if (values := results.where(target_responses=size).values(column))
    }
    return list(means), list(means.values())


def _index(selector: str) -> int:
    return _SELECTORS.index(selector) if selector in _SELECTORS else len(_SELECTORS)


def _label(column: str) -> str:
    return f"RMSE of {column[-1]}"
