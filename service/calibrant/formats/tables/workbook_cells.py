"""A workbook's cell as text, by way of the strings and styles that its sheets share."""

import re
from collections.abc import Iterable
from functools import cache

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.datetime import from_excel

from calibrant.formats.limits import Budget
from calibrant.formats.markup import Element

# Excel's own limits, rounded up.
MAX_STYLES = 66_000
MAX_NUMBER_FORMATS = 1_000
MAX_TEXT = 2**16
_FORMAT_LENGTH = 255

_ZERO_PADDED = re.compile("0{2,32}")


def with_run(text: str, parent: str, run: str) -> str:
    """Add one run of formatted text to a cell's text. An `rPh` run is only a reading aid."""
    if len(text) + len(run) > MAX_TEXT:
        raise ValueError(f"a cell has over {MAX_TEXT:,} characters")
    return text if parent == "rPh" else text + run


class Cells:
    def __init__(self, strings: Iterable[Element], styles: Iterable[Element], name: str) -> None:
        self._strings = _strings(strings)
        self._formats = _number_formats(styles, name)
        self._is_date = cache(is_date_format)

    def text(self, attributes: dict[str, str], value: str) -> str:
        kind = attributes.get("t", "n")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return str(bool(int(value)))
        if kind != "n":
            return value
        shown_as = self._formats.get(int(attributes.get("s") or 0), "General")
        number = int(value) if value.lstrip("-").isdecimal() else float(value)
        # Excel may turn 1.5 into the first of May, whose day number must not pass for a parameter.
        if self._is_date(shown_as):
            return _date(number)
        # An id typed as 007 may be stored as 7, with a format that shows the zeros.
        if isinstance(number, int) and _ZERO_PADDED.fullmatch(shown_as):
            return str(number).zfill(len(shown_as))
        return str(number)


def _date(days: float) -> str:
    try:
        return str(from_excel(days))
    except (OverflowError, ValueError):
        return "#VALUE!"


def _strings(elements: Iterable[Element]) -> list[str]:
    strings, text = [], ""
    for parent, tag, _, run in elements:
        if tag == "t":
            text = with_run(text, parent, run)
        elif tag == "si":
            strings.append(text)
            text = ""
    return strings


def _number_formats(elements: Iterable[Element], name: str) -> dict[int, str]:
    """Each cell style's number format, by the style's number."""
    styles = Budget(name, MAX_STYLES, "styles")
    custom = Budget(name, MAX_NUMBER_FORMATS, "number formats")
    codes, used = dict(BUILTIN_FORMATS), []
    for parent, _, attributes, _ in elements:
        if parent == "numFmts":
            custom.spend(1)
            codes[int(attributes["numFmtId"])] = attributes["formatCode"][:_FORMAT_LENGTH]
        elif parent == "cellXfs":
            styles.spend(1)
            used.append(int(attributes.get("numFmtId", 0)))
    return {style: codes[code] for style, code in enumerate(used) if code in codes}
