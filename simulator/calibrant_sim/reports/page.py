"""A report: sections of text, figures and tables, in one HTML file that needs no other."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader
from matplotlib import rc_context
from matplotlib.figure import Figure

from calibrant_sim.reports.table import Table


class Plot(NamedTuple):
    name: str
    caption: str
    figure: Figure


@dataclass
class Section:
    title: str
    text: str = ""
    plots: Sequence[Plot] = ()
    tables: Sequence[Table] = ()


def write_report(folder: Path, title: str, summary: str, sections: Sequence[Section]) -> None:
    """Write `report.html`, and each of its figures as an SVG file beside it."""
    images = {}
    # Text stays text, and a fixed salt makes equal results give equal files.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "calibrant"}):
        for plot in (plot for section in sections for plot in section.plots):
            path = folder / f"{plot.name}.svg"
            plot.figure.savefig(path, metadata={"Date": None})
            images[plot.name] = base64.b64encode(path.read_bytes()).decode()
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    page = templates.get_template("page.html").render(
        title=title, summary=summary, sections=sections, images=images
    )
    (folder / "report.html").write_text(page, encoding="utf-8")
