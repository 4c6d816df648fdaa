"""One cell as people type it and as spreadsheets must be given it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

MISSING = frozenset({"", "na", "n/a", "nan", "<na>", "null", "none", "."})
SUMMARIES = ("total", "totals")

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
# Text that a spreadsheet would run as a formula. Leading apostrophes match too, so that `'=1` is
# escaped once more and reads back unchanged.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")  # noqa: RUF001
_HEADING_LENGTH = 128  # far more than any name that we know
_CODE_LENGTH = 256
_INVISIBLE = "\u200b\ufeff"
_NOT_XML = "\ufffe\uffff"
# An underscore in the user's own text that `decode` could mistake for the start of `_x0020_`.
_LOOKALIKE = re.compile(r"_(?=x[0-9A-Fa-f]{4}[_\s\x80-\U0010ffff])")
_CODE = re.compile("_x([0-9A-F]{4})_")


def heading(cell: str) -> str:
    """A column's name without case, spaces or punctuation: `Item ID` and `item_id` are one."""
    return _folded(cell.strip()[:_HEADING_LENGTH])


@lru_cache(maxsize=1024)  # the search for the header meets the same few scores many times
def _folded(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


class Codes:
    """The cells that the user has given one meaning, such as −9 for missing. `-9.0` matches −9."""

    def __init__(self, codes: Iterable[str] = ()) -> None:
        self._values = set(map(_value, codes))

    def __bool__(self) -> bool:
        return bool(self._values)

    def __contains__(self, cell: str) -> bool:
        is_short = len(cell) <= _CODE_LENGTH
        return bool(self._values) and is_short and _value(cell) in self._values


@lru_cache(maxsize=1024)
def _value(cell: str) -> float | str:
    try:
        return number(cell)
    except ValueError:
        return text(cell).casefold()


def is_summary(cell: str) -> bool:
    """Whether an id is that of a row of sums under the table."""
    return cell.casefold().rstrip(":") in SUMMARIES


def number(cell: str) -> float:
    """A comma is a decimal comma: no item parameter is large enough to group thousands."""
    plain = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if not _NUMBER.fullmatch(plain):
        raise ValueError(f"{cell!r:.64} is not a number" if plain else "a number is missing")
    return float(plain.replace(",", "."))


def encode(text: str) -> str:
    """Spell the characters that a file would lose as Excel does: a space is `_x0020_`."""
    text = _LOOKALIKE.sub(_code("_"), text)
    for character in _NOT_XML:
        text = text.replace(character, _code(character))
    if _is_trimmed(text[:1]):
        text = _code(text[0]) + text[1:]
    if _is_trimmed(text[-1:]):
        text = text[:-1] + _code(text[-1])
    return text


def _is_trimmed(character: str) -> bool:
    return character.isspace() or character in tuple(_INVISIBLE)


@cache
def _code(character: str) -> str:
    return f"_x{ord(character):04X}_"


@cache
def _character(digits: str) -> str:
    return chr(int(digits, 16))


def decode(cell: str) -> str:
    """Undo `encode`. Text that it can't have written, such as `a_x0041_`, stays as it is."""
    if "_x" not in cell:
        return cell
    parts = _CODE.split(cell)
    parts[1::2] = map(_character, parts[1::2])
    text = "".join(parts)
    return text if encode(text) == cell else cell


def escape(text: str) -> str:
    """`encode`, with an apostrophe before text that a spreadsheet would run as a formula."""
    text = encode(text)
    return f"'{text}" if _FORMULA.match(text) else text


def text(cell: str) -> str:
    """A cell's text without stray spaces, with its accents composed and `escape` undone."""
    cell = unicodedata.normalize("NFC", cell.strip().strip(_INVISIBLE))
    return decode(cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell)


def joined(ids: Sequence[str]) -> str:
    """A list as one cell, with a separator that no entry holds. `items/description.py` reads it."""
    ids = [encode(each) for each in ids]
    if any("/" in each for each in ids):
        return "".join(f"{each}|" for each in ids)
    awkward = any(re.search("[|;,]", each) or is_missing(each) for each in ids)
    return "".join(f"{each}/" for each in ids) if awkward else "|".join(ids)
