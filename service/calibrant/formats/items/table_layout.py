"""What a layout with a header says about itself. `table_reader.py` does the reading."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.tables.table import Table


def _parameter(letters: str, words: str) -> str:
    """Such as `a`, `A-Param`, `irt_a`, `Slope (aj)`, or `items.a` from mirt's coef()."""
    before, after = "items?|irt|(nu)?param|parameter|par", "par|param|parm|parameter"
    return f"({before})?(({letters})|({words})({letters})?)({after})?"


def _error(letter: str, words: str) -> str:
    return f"se({letter}|{words})|({letter}|{letter}param|{words})se"


_SLOPE, _LOCATION = "discrimination|slope|dscrmn", "difficulty|location|dffclt"
# Every layout has these fields. A later pattern counts only where no earlier one matches.
NUMBERS = {
    "a": (_parameter("aj?|a1|alphaj|alphas", _SLOPE), "alpha"),
    "b": (_parameter("bj?", _LOCATION), "beta|measure|threshold"),
    "c": (_parameter("cj?|g", "guess|guessing|pseudoguessing|gussng|(lower)?asymptote"),),
    "upper": ("(items)?u|upper|upperasymptote|slipping|inattention",),
    "logit_c": ("(items)?logit[gc]",),
    "logit_upper": ("(items)?logitu",),
    "intercept": (),  # of a·θ + d. Others write a·θ − d, so only mirt's is found by its name.
    "scale": ("scale|dconstant",),
    "se_a": (_error("a", f"({_SLOPE})(aj)?"),),
    "se_b": (_error("b", f"(item)?({_LOCATION}|measure|threshold)(bj)?"),),
}


def has_difficulties(headings: set[str]) -> bool:
    return any(re.fullmatch(f"{NUMBERS['b'][0]}|b1", each) for each in headings)


@dataclass(frozen=True)
class TableLayout:
    # Given the headings, without case or punctuation, and as they are written.
    signature: Callable[[set[str], list[str]], bool]
    # Further patterns for the fields in NUMBERS, and for fields of the layout's own.
    numbers: Mapping[str, str] = field(default_factory=dict)
    # The stems of numbered columns, by the stem to map them to. `b` holds the thresholds.
    series: Mapping[str, str] = field(default_factory=dict)
    # Turns a row's own fields and series, which are lists, into a, b, c and thresholds.
    curve: Callable[[Entry, Context], None] | None = None
    # The fields that the first columns of the series stand for in a 0/1 item.
    positions: tuple[str, ...] = ()
    scale: float | None = None  # D, where the program has only one
    model_names: Mapping[str, str] = field(default_factory=dict)
    # Names the columns that the file leaves without a heading.
    complete_header: Callable[[Table], None] | None = None
