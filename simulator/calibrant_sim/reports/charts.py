"""Figures as SVG files: a grid of the technical report's plots, with titles and a legend."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from calibrant.irt.arrays import Array
from calibrant.report.plot import Plot
from calibrant_sim.reports.axes import MarkedAxis
from calibrant_sim.reports.templates import render

# Lengths are in quarters of a pixel, as a `Plot`'s are.
_WIDTH = 3840
_BESIDE, _ABOVE, _BELOW = 150, 70, 70  # a plot, for the names of its axes and its title
_LEGEND_LINE, _SWATCH, _CHARACTER = 84, 220, 30
_COLOURS = 7  # figure.svg has the classes c0 to c6, each with its marker

Numbers = Sequence[float] | Array
Stroke = Literal["solid", "dotted", "dashed", "dash-dot", "faint", "target"]
Hatch = Literal["plain", "stripes", "spots", "crosses"]


class Line(NamedTuple):
    label: str
    x: Numbers
    y: Numbers
    colour: int = 0
    stroke: Stroke = "solid"

    @property
    def style(self) -> str:
        return f"c{self.colour % _COLOURS} {self.stroke}"

    def draw(self, plot: Plot) -> None:
        plot.line(self.x, self.y, self.style)


class Bars(NamedTuple):
    label: str
    x: Numbers
    """The middle of each bar."""
    y: Numbers
    width: float
    colour: int
    hatch: Hatch

    @property
    def style(self) -> str:
        return f"c{self.colour % _COLOURS}"

    def draw(self, plot: Plot) -> None:
        for x, y in zip(self.x, self.y, strict=True):
            for style in (self.style, self.hatch):
                plot.area([x - self.width / 2, x + self.width / 2], [0, 0], [y, y], style)


class Panel(NamedTuple):
    series: Sequence[Line | Bars]
    """Those without a point are left out."""
    x: MarkedAxis
    y: MarkedAxis
    title: str = ""
    x_label: str = ""
    y_label: str = ""


class _Placed(NamedTuple):
    left: int
    top: int
    panel: Panel
    plot: Plot


def figure(rows: Sequence[Sequence[Panel]], height: int) -> str:
    """Rows of panels, each `height` pixels high, over one legend that names each series once."""
    cell_width, cell_height = _WIDTH // len(rows[0]), 4 * height
    size = cell_width - _BESIDE, cell_height - _ABOVE
    placed, named = [], {}
    for down, row in enumerate(rows):
        for across, panel in enumerate(row):
            plot = Plot(panel.x, panel.y, size)
            for each in panel.series:
                if len(each.x):
                    each.draw(plot)
                    named[each.label] = each
            left, top = across * cell_width + _BESIDE, down * cell_height + _ABOVE
            placed.append(_Placed(left, top, panel, plot))
    legend = _legend(list(named.values()), len(rows) * cell_height + _BELOW)
    bottom = max((y for _, y, _ in legend), default=len(rows) * cell_height) + _LEGEND_LINE
    return render(
        "figure.svg", width=_WIDTH, height=bottom, size=size, panels=placed, legend=legend
    )


def _legend(series: Sequence[Line | Bars], top: int) -> list[tuple[int, int, Line | Bars]]:
    """The place of each entry: column after column, centred, in as few lines as will do."""
    if not series:
        return []
    entry = _SWATCH + _CHARACTER * max(len(each.label) for each in series)
    lines = math.ceil(len(series) / max(_WIDTH // entry, 1))
    left = (_WIDTH - entry * math.ceil(len(series) / lines)) // 2
    return [
        (left + entry * (at // lines), top + _LEGEND_LINE * (at % lines + 1), each)
        for at, each in enumerate(series)
    ]
