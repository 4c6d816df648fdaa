"""The columns that say which item a row is and how it is scored, in every table layout."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from calibrant.engine.items.keys import key_of
from calibrant.formats.cells import decode, heading, is_missing, is_summary, text
from calibrant.formats.items.columns import Columns
from calibrant.formats.items.context import to_map
from calibrant.formats.items.entry import Entry
from calibrant.formats.model_names import names_polytomous_model
from calibrant.formats.source import bad_file
from calibrant.formats.tables.chunks import Row

# The best first. Two columns that match one pattern are two candidates.
ID_PATTERNS = ("itemid", "id|item|itemcode|identifier|coitem", "itemname", "name")
# For a table with none of those, and no row names.
_LAST_RESORT = ("item(no|num|number|label)|questionid|code", "word", "label", "question")
# Tried only where a run of spaces starts, or a long run would take quadratic time.
_LINE_BREAK = re.compile(r"(?<!\s)\s*[\t\r\n]\s*")
_SENTENCE = re.compile(r" \S++ ")
_FRACTION = re.compile(r"-\d*[.,]\d+|\d*[.,]\d{3,}")  # an item may be numbered 1.2


def _line(cell: str) -> str | None:
    return _LINE_BREAK.sub(" ", text(cell)) or None


def _list(cell: str) -> list[str]:
    """Split a cell that holds a list. It undoes `cells.joined`.

    The usual separators are `|`, `;`, `,` and a line break. Ids that hold those are parted by `/`,
    which no id may hold. Groups may hold a `/`, so a `|` at the very end makes `|` the only
    separator.
    """
    cell = text(cell)
    separator = "[|]" if cell.endswith("|") and "/" in cell else "/" if "/" in cell else "[|;,\n]"
    parts = [] if is_missing(cell) else re.split(separator, cell)
    return [decode(part.strip()) for part in parts if part.strip()]


# Each field's headings, the best first, and how its cell is read.
Texts = Mapping[str, tuple[tuple[str, ...], Callable[[str], Any]]]
_TEXTS: Texts = {
    "label": (("label", "title"), _line),
    "content": (("content", "contentarea", "domain", "group"), _line),
    "enemies": (("enemies", "enemy", "precludes"), _list),
    "key": (
        ("key", "answerkey", "correctanswer", "correctoption", "correctresponse"),
        lambda cell: key_of(_list(cell)),
    ),
}


_MODEL, _MAX_SCORE = "model|irtmodel|itemmodel", "maxscore|maximumscore"
_CATEGORIES = "cats|ncats?|ncategories"
FIELD_PATTERNS = (_MODEL, _MAX_SCORE, _CATEGORIES, *_TEXTS)


def design(units_are_sets: bool) -> Texts:
    """The text fields that only pretest items have.

    `unit` means a set only on request, since it is often a unit of the curriculum.
    """
    sets = ("set", "setid", "itemset", *["unit"] * units_are_sets)
    return {
        "set": (sets, lambda cell: None if is_missing(cell) else text(cell)),
        "groups": (("groups",), _list),
        "requires": (("requires",), _list),
    }


class Description:
    def __init__(self, columns: Columns, further: Texts, models: Mapping[str, str]) -> None:
        """`models` maps a layout's own names for the models to ours."""
        self._table, self._models = columns.table, models
        self._id = _id_column(columns)
        self._texts = {
            field: (k, read)
            for field, (patterns, read) in {**_TEXTS, **further}.items()
            if (k := columns.one(field, *patterns)) is not None
        }
        self._model = columns.one("model", _MODEL)
        self._type = next(iter(columns.matching("itemtype")), None)
        self._max_score = columns.one("max_score", _MAX_SCORE, is_number=True)
        self._categories = columns.one("categories", _CATEGORIES, is_number=True)
        self.counts_scores = (self._max_score, self._categories) != (None, None)
        self.places = {field: columns.table.place(k) for k, field in columns.claimed.items()}
        self.places["id"] = self.places["item_id"]
        self.places.setdefault("max_score", self.places.get("categories", ""))

    def id_of(self, row: Row) -> str:
        return text(row[self._id])

    def describe(self, entry: Entry, row: Row) -> None:
        values = entry.values
        values["id"] = self.id_of(row)
        if not values["id"]:
            raise entry.refuse("id", "the id is missing")
        if not self._table.is_export and is_summary(values["id"]):
            raise entry.refuse("id", f"{values['id']!r} is a summary row; remove it")
        for field, (k, read) in self._texts.items():
            values[field] = read(row[k])
        if (at := self._categories) is not None and not is_missing(row[at]):
            values["max_score"] = entry.count("categories", row[at], lowest=2) - 1
        if (at := self._max_score) is not None and not is_missing(row[at]):
            highest = entry.count("max_score", row[at], lowest=1)
            if values.setdefault("max_score", highest) != highest:
                raise entry.refuse("max_score", "this is not one less than the categories")
        if (at := self._model) is not None and not is_missing(row[at]):
            entry.set_model(self._models.get(heading(row[at]), row[at]))
        elif (at := self._type) is not None and names_polytomous_model(row[at]):
            entry.columns["model"] = self._table.place(at)
            entry.set_model(row[at])


def _id_column(columns: Columns) -> int:
    table = columns.table
    if not columns.rows:
        raise bad_file(table.name, "the file holds no items")
    # Beside a column `id`, a column `item` of sentences holds the questions.
    patterns: tuple[str, ...] = ID_PATTERNS
    if any(_SENTENCE.search(cell) for k in columns.matching("item") for cell in columns.cells(k)):
        patterns = (patterns[0], "id", *patterns[1:])
    if (k := columns.one("item_id", *patterns)) is not None:
        return k
    if (k := table.id_column) is not None and k not in table.ignored:
        if any(map(_FRACTION.fullmatch, columns.cells(k))) and not table.is_export:
            cause = "the row names are fractions, so the headings may be out of line with their "
            raise columns.refuse(k, cause + "columns. Head the column of ids item_id")
        columns.claimed[k] = "item_id"
        are_numbers = all(row[k].strip().isdecimal() for _, row in columns.rows)
        if are_numbers and any(map(columns.is_text, columns.left_over())):
            advice = "If another column holds them, give --column item_id=HEADING."
            columns.context.notes.remark(f"The ids are the numbers of the rows. {advice}")
        return k
    if (k := columns.one("item_id", *_LAST_RESORT)) is not None:
        columns.context.notes.remark(f"The ids are those in {table.place(k)}.")
        return k
    likely = [k for k in columns.left_over() if columns.headings[k].endswith("id")]
    likely += [k for k in columns.left_over()[:1] if len(columns.cells(k)) == len(columns.rows)]
    likely = [k for k in likely if not any("." in cell for cell in columns.cells(k))]
    # A heading such as q1 is more likely an item's id, in a file that has no header.
    likely = [k for k in likely if not re.search(r"\d", table.header[k])]
    advice = to_map("item_id", columns.table.title(likely[0]) if likely else "HEADING")
    cause = f"no column of ids. Name one, as in {advice}, or add a header if this row is an item"
    raise columns.refuse(None, f"{cause}. {table.headings_listed}")
