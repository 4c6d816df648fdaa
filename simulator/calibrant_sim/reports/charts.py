"""The look that all figures share."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#555555", "#E69F00", "#56B4E9")
MARKERS = "osD^vPX"


def panels(
    rows: int, columns: int, *, height: float = 2.8, sharey: Any = "row", sharex: bool = True
) -> tuple[Figure, list[list[Axes]]]:
    figure = Figure(figsize=(10, 0.7 + height * rows), layout="constrained")
    grid = figure.subplots(rows, columns, sharex=sharex, sharey=sharey, squeeze=False)
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.set_axisbelow(True)
    return figure, grid.tolist()


def style(index: int) -> dict[str, Any]:
    """The colour and marker of a series."""
    index %= len(COLOURS)
    return {"color": COLOURS[index], "marker": MARKERS[index], "markersize": 4}


def add_legend(figure: Figure, columns: int = 4) -> None:
    """One legend below all panels, naming each series once."""
    series = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        series.values(),
        series.keys(),
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        handlelength=3,
    )
