"""One cell as people type it and as spreadsheets must be given it."""

import re
import unicodedata
from functools import lru_cache

MISSING = frozenset({"", "na", "n/a", "nan", "<na>", "null", "none", "."})

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
# Apostrophes count too, so that text which already starts with one reads back unchanged.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")  # noqa: RUF001
_INVISIBLE = "\u200b\ufeff"


@lru_cache(maxsize=1024)  # the search for the header meets the same few scores many times
def heading(cell: str) -> str:
    """A column's name without case, spaces or punctuation: `Item ID` and `item_id` are one."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def number(cell: str) -> float:
    """A comma is a decimal comma: no item parameter is large enough to group thousands."""
    plain = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if not _NUMBER.fullmatch(plain):
        raise ValueError(f"{cell!r:.64} is not a number" if plain else "a number is missing")
    return float(plain.replace(",", "."))


def escape(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def text(cell: str) -> str:
    """A cell's text without stray spaces, and without the apostrophe that `escape` adds."""
    cell = cell.strip().strip(_INVISIBLE)
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
