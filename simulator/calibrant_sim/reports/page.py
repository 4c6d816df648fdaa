"""A report: sections of text, figures and tables, in one HTML file that needs no other."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from calibrant_sim.reports.table import Table
from calibrant_sim.reports.templates import render


class Figure(NamedTuple):
    name: str
    caption: str
    svg: str

    @property
    def base64(self) -> str:
        return base64.b64encode(self.svg.encode()).decode()


@dataclass
class Section:
    title: str
    text: str = ""
    figures: Sequence[Figure] = ()
    tables: Sequence[Table] = ()


def write_report(folder: Path, title: str, summary: str, sections: Sequence[Section]) -> None:
    """Write `report.html`, and each of its figures as an SVG file beside it."""
    for section in sections:
        for figure in section.figures:
            (folder / f"{figure.name}.svg").write_text(figure.svg, encoding="utf-8")
    page = render("page.html", title=title, summary=summary, sections=sections)
    (folder / "report.html").write_text(page, encoding="utf-8")
