"""Reading a report back as words, tables and lines."""

import html
import re

import numpy as np


def part(page, name):
    """The markup of a section, or of a card such as `item-1`."""
    page = page.decode() if isinstance(page, bytes) else page
    return re.search(rf'<(section|article) id="{name}">(.*?)</\1>', page, re.DOTALL)[2]


def words(markup):
    plain = re.sub(r"<[^>]*>", "", re.sub(r"<svg.*?</svg>", "", markup).replace("<br>", " "))
    return " ".join(html.unescape(plain).split())


def tables(markup):
    """Each as rows of cells, headings first."""
    return [
        [list(map(words, re.split(r"<t[dh]\b[^>]*>", row)[1:])) for row in table.split("<tr>")[1:]]
        for table in re.findall(r"<table.*?</table>", markup, re.DOTALL)
    ]


def number(cell):
    return float(cell.replace("−", "-").replace(",", ""))


def drawn(markup, title, style):
    """The points of each path of this class in a figure, in the units that its axes show."""
    svg = re.search(rf'aria-label="{title}">(.*?)</svg>', markup)[1]
    across, down = re.findall(r'<g class="[xy]">(.*?)</g>', svg)
    xs = [(int(at), number(text)) for at, text in re.findall(r'x="(\d+)"[^>]*>([^<]+)', across)]
    ys = [(int(at), number(text)) for at, text in re.findall(r'y="(\d+)"[^>]*>([^<]+)', down)]
    found = []
    for path in re.findall(rf'class="{style}[^"]*" d="([^"]*)"', svg):
        pairs = np.array(re.findall(r"(-?\d+) (-?\d+)", path), float)
        x, y = (pairs.cumsum(axis=0) if "l" in path else pairs).T
        found.append(
            (np.interp(x, *zip(*xs, strict=True)), np.interp(y, *zip(*ys[::-1], strict=True)))
        )
    return found
