import re
from xml.etree import ElementTree

import numpy as np
import pytest

from calibrant_sim.reports import axes
from calibrant_sim.reports.charts import Bars, Line, Panel, figure


def drawn(panel):
    """The figure's elements, and where a reader finds each tick's label."""
    root = ElementTree.fromstring(figure([[panel]], height=300))
    ticks = {
        name: {text.text: float(text.get(name)) for text in root.find(f".//*[@class='{name}']")}
        for name in "xy"
    }
    return root, ticks


def corners(root, style):
    path = root.find(f".//{{*}}svg//*[@class='{style}']").get("d")
    return np.cumsum(np.array(re.findall(r"-?\d+", path), float).reshape(-1, 2), axis=0).tolist()


def test_a_line_passes_through_the_ticks_of_its_values():
    line = Line("<mine>", [1, 10, 100], [0.4, 0.2, 5.0])
    root, ticks = drawn(Panel([line], axes.logarithmic(line.x), axes.from_zero(0.5)))
    x, y = ticks["x"], ticks["y"]
    first, second, wild = corners(root, "line c0 solid")
    assert [first, second] == [[x["1"], y["0.4"]], [x["10"], y["0.2"]]]
    assert x["100"] - x["10"] == pytest.approx(x["10"] - x["1"], abs=1)
    assert wild[1] < 0, "a value off the axis must not be drawn as if it were at its end"
    assert "<mine>" in root.itertext()


def test_a_bar_stands_on_zero_over_its_category():
    bars = Bars("mine", [1], [2000], width=0.5, colour=1, hatch="stripes")
    root, ticks = drawn(Panel([bars], axes.categories(["few", "many"]), axes.from_zero(2000)))
    across, down = np.transpose(corners(root, "area c1"))
    assert across.mean() == pytest.approx(ticks["x"]["many"], abs=1)
    assert set(down) == {ticks["y"]["0"], ticks["y"]["2,000"]}


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (axes.linear([-0.11, 0.11]), "−0.10 −0.05 0.00 0.05 0.10"),
        (axes.linear([1, 3], whole=True), "1 2 3"),
        (axes.linear([1], whole=True), "1"),
        (axes.logarithmic([0.4, 12]), "0.5 1 2 5 10"),
        (axes.logarithmic([1, 10_000]), "1 10 100 1,000 10,000"),
        (axes.logarithmic([11, 14]), "11.0 11.5 12.0 12.5 13.0 13.5 14.0"),
    ],
)
def test_ticks_are_round_and_few(axis, labels):
    assert " ".join(axis.labels) == labels
