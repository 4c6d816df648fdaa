"""Small line plots as inline SVG. A report holds thousands, so each has few elements."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, Self

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike, NDArray

# Lengths are in quarters of a pixel, so that whole numbers are fine enough. report.css agrees.
SMALL, LARGE = (1000, 740), (1680, 960)
_LEFT, _RIGHT, _TOP, _BOTTOM = 110, 90, 48, 70
_LINE_HEIGHT = 42
_MOST_TICKS = 7
_LONGEST_LABEL = 3  # characters, which is what the right margin holds

Pixels = NDArray[np.int64]


class Scale(Protocol):
    """What a plot asks of an axis."""

    @property
    def ticks(self) -> Sequence[float]: ...
    @property
    def labels(self) -> Sequence[str]: ...
    def shares(self, values: ArrayLike) -> NDArray[np.float64]: ...
    def __hash__(self) -> int: ...


class Axis(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def covering(cls, low: float, high: float, most_ticks: int = _MOST_TICKS) -> Self:
        """With ticks at round numbers, its two ends among them."""
        least = (high - low or 1.0) / (most_ticks - 1)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= least * 0.999)
        first = math.floor(low / step)
        return cls(first * step, max(math.ceil(high / step), first + 1) * step, step)

    @property
    def ticks(self) -> list[float]:
        steps = range(round(self.low / self.step), round(self.high / self.step) + 1)
        return [k * self.step for k in steps]

    @property
    def labels(self) -> list[str]:
        return [f"{tick:g}".replace("-", "−") for tick in self.ticks]

    def shares(self, values: ArrayLike) -> NDArray[np.float64]:
        """How far along the axis these lie. What is beyond an end is drawn at that end."""
        shares = (np.atleast_1d(np.asarray(values, np.float64)) - self.low) / (self.high - self.low)
        return np.fmin(np.fmax(shares, 0.0), 1.0)


SHARE = Axis(0.0, 1.0, 0.25)


class Plot:
    """A `style` names classes in the style sheet around the plot, such as report.css."""

    def __init__(self, x: Scale, y: Scale, size: tuple[int, int] = SMALL) -> None:
        self._x, self._y, self._size = x, y, size
        self._marks: list[str] = []
        self._labels: list[tuple[int, str, str]] = []

    def line(self, x: ArrayLike, y: ArrayLike, style: str) -> None:
        self._add(f"line {style}", _through(*self._place(x, y)))

    def area(self, x: ArrayLike, lower: ArrayLike, upper: ArrayLike, style: str) -> None:
        (across, below), (_, above) = self._place(x, lower), self._place(x, upper)
        around = np.append(across, across[::-1]), np.append(below, above[::-1])
        self._add(f"area {style}", _through(*around) + "z")

    def dots(self, x: ArrayLike, y: ArrayLike, style: str) -> None:
        """Each is a tiny stroke with round ends, so that all fit in one element."""
        places = zip(*(each.tolist() for each in self._place(x, y)), strict=True)
        self._add(f"dots {style}", "".join(f"M{across} {down}h1" for across, down in places))

    def whiskers(self, x: ArrayLike, lower: ArrayLike, upper: ArrayLike, style: str) -> None:
        places = zip(*self._place(x, lower), self._place(x, upper)[1], strict=True)
        self._add(f"whiskers {style}", "".join("M{} {}V{}".format(*each) for each in places))

    def label_at(self, x: float, y: float, text: str, style: str) -> None:
        """Write a name just above a point."""
        (across,), (down,) = self._place(x, y)
        self._marks.append(_label(across, down - _LINE_HEIGHT // 2, text, f"above {style}"))

    def label_end(self, y: float, text: str, style: str) -> None:
        """Name a line in the right margin, so that it can be told apart without colour."""
        short = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
        self._labels.append((int(self._place(0, y)[1][0]), short, style))

    def svg(self, title: str) -> Markup:
        width, height = self._size
        labels = [_label(width - _RIGHT + 18, *e) for e in _spread(self._labels, height - _BOTTOM)]
        body = "".join([_frame(self._x, self._y, self._size), *self._marks, *labels])
        opening = f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}">'
        return Markup(f"{opening}{body}</svg>")

    def _place(self, x: ArrayLike, y: ArrayLike) -> tuple[Pixels, Pixels]:
        return _across(self._x, x, self._size), _down(self._y, y, self._size)

    def _add(self, style: str, path: str) -> None:
        self._marks.append(f'<path class="{style}" d="{path}"/>')


def _across(axis: Scale, values: ArrayLike, size: tuple[int, int]) -> Pixels:
    return (_LEFT + 0.5 + axis.shares(values) * (size[0] - _LEFT - _RIGHT)).astype(np.int64)


def _down(axis: Scale, values: ArrayLike, size: tuple[int, int]) -> Pixels:
    bottom = size[1] - _BOTTOM
    return (bottom + 0.5 - axis.shares(values) * (bottom - _TOP)).astype(np.int64)


def _through(across: Pixels, down: Pixels) -> str:
    steps = np.column_stack([np.diff(across), np.diff(down)]).ravel().tolist()
    return f"M{across[0]} {down[0]}" + ("l" + " ".join(map(str, steps)) if steps else "")


def _label(across: int, down: int, text: str, style: str) -> str:
    return f'<text class="label {style}" x="{across}" y="{down}">{escape(text)}</text>'


@lru_cache(maxsize=64)
def _frame(x: Scale, y: Scale, size: tuple[int, int]) -> str:
    across, down = _across(x, x.ticks, size).tolist(), _down(y, y.ticks, size).tolist()
    left, right, top, bottom = _LEFT, size[0] - _RIGHT, _TOP, size[1] - _BOTTOM
    grid = [f"M{at} {bottom}V{top}" for at in across]
    grid += [f"M{left} {at}H{right}" for at in down]
    below = _ticks(x.labels, [(at, bottom + _LINE_HEIGHT) for at in across])
    beside = _ticks(y.labels, [(left - 14, at) for at in down])
    return (
        f'<path class="grid" d="{"".join(grid)}"/><g class="x">{below}</g><g class="y">{beside}</g>'
    )


def _ticks(labels: Sequence[str], places: Sequence[tuple[int, int]]) -> str:
    pairs = zip(places, labels, strict=True)
    return "".join(f'<text x="{x}" y="{y}">{escape(text)}</text>' for (x, y), text in pairs)


def _spread(labels: list[tuple[int, str, str]], bottom: int) -> list[tuple[int, str, str]]:
    """Move labels apart where they would overlap. Too many to fit are left to the legend."""
    if len(labels) * _LINE_HEIGHT > bottom:
        return []
    placed, lowest = [], bottom
    for above, (y, text, style) in reversed(list(enumerate(sorted(labels)))):
        y = max(min(y, lowest), _TOP + above * _LINE_HEIGHT)
        placed.append((y, text, style))
        lowest = y - _LINE_HEIGHT
    return placed
