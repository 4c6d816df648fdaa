"""The headings that a response file may have, and which column holds what."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pydantic import TypeAdapter, ValidationError

from calibrant.engine.inputs.arrival import MAX_ATTRIBUTES
from calibrant.engine.inputs.fields import GROUP, AttributeName
from calibrant.errors import Invalid
from calibrant.formats.cells import MISSING, heading
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.finding import Shape, filled_width
from calibrant.formats.tables.table import Table
from calibrant.irt.models import MAX_SCORE
from calibrant.validation import explain
from calibrant.wording import some

MAX_EXAMINEES = 10_000_000


def _with_ids(*words: str) -> tuple[str, ...]:
    return tuple(word + end for word in words for end in ("id", "", "number", "no"))


_PEOPLE = _with_ids(
    "examinee", "person", "candidate", "student", "respondent", "subject", "testtaker"
)
# Learning platforms' words. These and `_QUESTIONS` count only where the usual words are absent.
_USERS = _with_ids("participant", "learner", "user", "session")
_ITEM = ("itemid", "item", "itemcode", "itemname")
_QUESTIONS = _with_ids("question", "problem", "task")
_SCORE = ("score", "itemscore", "correct", "iscorrect")

ABILITY = ("ability_theta", "ability_se", "ability_method")
ATTRIBUTES = (GROUP, *ABILITY)
FACTOR = re.compile(r"attributes?\.(.+)", re.IGNORECASE)
# What can't be an item's id in a wide file.
RESERVED = frozenset({_PEOPLE[0], *_ITEM, *map(heading, ATTRIBUTES)})
KEY_ROWS = ("key", "keys", "answer key", "answer_key", "answerkey")  # in place of an examinee

_FIELDS = (
    "examinee_id",
    "item_id",
    "score",
    "response",
    "responses",
    "counted",
    "seconds",
    *ATTRIBUTES,
)
_SCORES = [str(score) for score in range(MAX_SCORE + 1)]
_NO_TITLE = {*_SCORES, "00", "true", "false", *map(heading, MISSING)}
# As headings, `3.0` and `30` are the same. So one of these alone may be an item's id.
_DECIMAL_SCORES = {heading(f"{score}.0") for score in _SCORES}
_EXAMINEE = (*_PEOPLE, "id")
EXAMINEE_HEADINGS = (*_EXAMINEE, *_USERS)


def _is_header(headings: Row) -> bool:
    named = [name for name in headings if name]
    scores = [name for name in named if name in _NO_TITLE]
    options = [name for name in named if len(name) == 1]
    if len(named) < 2 or len(set(scores)) < len(scores):
        return False
    looks_like_data = (
        scores or _DECIMAL_SCORES.issuperset(named[1:]) or len(set(options)) < len(options)
    )
    return not (looks_like_data and {*_EXAMINEE, *_USERS}.isdisjoint(named))


def _pick_header(found: list[int], rows: list[Row], headings: list[Row]) -> int | None:
    """Which of the `found` rows is the header, if any.

    A row of options or a response string can pass for headings. But data rows look like each other,
    so the header must come before the first row that has a lookalike, or else name the ids.
    """
    looks = [tuple(map(_look, row[1:])) for row in headings]
    counts = Counter(looks)
    first_data = next((k for k, look in enumerate(looks) if any(look) and counts[look] > 1), None)
    names_ids = [not set(EXAMINEE_HEADINGS).isdisjoint(row) for row in headings]
    found = [k for k in found if first_data is None or k < first_data or names_ids[k]]
    # Notes above the table can look like a header too, but are narrower or name no ids.
    return max(found, key=lambda k: (filled_width(rows[k]), names_ids[k]), default=None)


@lru_cache(maxsize=1024)
def _look(cell: str) -> str:
    """A cell's pattern of letters and digits, such as `aa00` for `id17`. Any score gives `0`."""
    if cell and cell in _NO_TITLE:
        return "0"
    return re.sub(r"\d", "0", re.sub(r"\D", "a", cell))


def _is_numbered(headings: Row) -> bool:
    """Whether the headings are 0, 1, 2, … or 1, 2, 3, …, as pandas writes them.

    They could as well be scores, so they count as a header only under `--layout wide`.
    """
    named = [name for name in headings if name]
    numbers = [str(number) for number in range(len(named) + 1)]
    return len(named) > 1 and named in (numbers[:-1], numbers[1:])


def _is_export(row: Row) -> bool:
    return row[0] == "examinee_id" and set(ATTRIBUTES) <= set(row)


_EXPECTED = (
    "examinee_id and a column for each item, or examinee_id,item_id,score. For a file with no "
    "header, give --layout matrix or fixed; if its headings look like data, --layout wide"
)


def shape_of(layout: str | None) -> Shape:
    shape = Shape(_is_header, EXAMINEE_HEADINGS, _EXPECTED, _is_export, pick=_pick_header)
    if layout == "matrix":
        return shape._replace(has_header=False, expected="two columns or more in a matrix")
    if layout == "wide":
        return shape._replace(is_header=lambda row: _is_header(row) or _is_numbered(row), pick=None)
    return shape


class Columns:
    """Where a table has each field. A field with two likely columns is refused."""

    def __init__(self, table: Table, layout: str | None) -> None:
        self.table = table
        self.free = table.free_columns()  # those that no field has taken
        self._headings = list(map(heading, table.header))
        if unknown := [k for k in table.mapped if k not in _FIELDS and not FACTOR.fullmatch(k)]:
            fields = f"{', '.join(_FIELDS)} and attributes.NAME"
            raise self.refuse(f"responses have no field {unknown[0]!r:.64}, only {fields}")
        self.factors = self._factors()
        found = {name: self._find(name, [heading(name)]) for name in ATTRIBUTES}
        self.about = {name: k for name, k in found.items() if k is not None}
        self.strings = table.mapped.get("responses")
        self.item = None if layout == "wide" or self.strings is not None else self._item()
        self.examinee = self._examinee()
        self.score: int | None = None
        self.option: int | None = None
        self.counted: int | None = None
        self.seconds: int | None = None
        if self.item is not None or layout == "long":
            self._find_long()
        elif unused := table.mapped.keys() & {"item_id", "score", "response", "counted", "seconds"}:
            raise self.refuse(f"only a long file, with a column item_id, has {min(unused)}")

    def fields(self) -> dict[str, int]:
        fields = {
            "examinee_id": self.examinee,
            "item_id": self.item,
            "score": self.score,
            "response": self.option,
            "responses": self.strings,
            "counted": self.counted,
            "seconds": self.seconds,
            **self.about,
            **{f"attributes.{name}": k for name, k in self.factors.items()},
        }
        return {name: k for name, k in fields.items() if k is not None}

    def described(self) -> list[str]:
        words = [f"{name} in {self.table.place(k)}" for name, k in self.fields().items()]
        return words if self.examinee is not None else ["examinees named by their rows", *words]

    def refuse(self, cause: str) -> Invalid:
        return self.table.refuse(self.table.header_row, None, cause)

    def _find(self, field: str, headings: Sequence[str]) -> int | None:
        if field in self.table.mapped:
            return self.table.mapped[field]
        found = self._headed(headings)
        if len(found) > 1:
            first, second = (self.table.header[k] for k in found[:2])
            if first == second:
                raise self.table.refuse(
                    self.table.header_row, found[1], "this column is there twice"
                )
            raise self.refuse(
                f"the columns {first!r:.64} and {second!r:.64} could each be the {field}. "
                f"Say which with --column {field}=HEADING"
            )
        for k in found:
            self.free.remove(k)
        return found[0] if found else None

    def _headed(self, headings: Sequence[str]) -> list[int]:
        return [k for k in self.free if self._headings[k] in headings]

    def _item(self) -> int | None:
        has_scores = "score" in self.table.mapped or self._headed((*_SCORE, "resp", "response"))
        by_question = has_scores and not self._headed(_ITEM) and not self.table.is_export
        return self._find("item_id", _QUESTIONS if by_question else _ITEM)

    def _examinee(self) -> int | None:
        if self.table.is_export:
            return self._find("examinee_id", _PEOPLE[:1])
        named = self._find("examinee_id", _EXAMINEE if self._headed(_PEOPLE) else ("id", *_USERS))
        if named is None and self.item is None:
            named = self._find("examinee_id", ["name"])
        if named is None and self.table.id_column in self.free:
            named = self.table.id_column  # R's row names
            self.free.remove(named)
        return named

    def _find_long(self) -> None:
        is_scored = "score" in self.table.mapped or self._headed(_SCORE)
        if is_scored or "response" in self.table.mapped:
            self.score = self._find("score", (*_SCORE, "resp"))
            self.option = self._find("response", ["response"])
        else:
            self.score = self._find("score", ("resp", "response"))
        self.counted = self._find("counted", ["counted"])
        self.seconds = self._find("seconds", ["seconds"])
        answer = self.option if self.score is None else self.score
        needed = {"examinee_id": self.examinee, "item_id": self.item, "score": answer}
        if absent := [field for field, k in needed.items() if k is None]:
            raise self.refuse(
                f"a long file needs the columns examinee_id and score beside item_id. Name the one "
                f"for {absent[0]} with --column {absent[0]}=HEADING. "
                f"The headings are {some(self.table.header)}"
            )

    def _factors(self) -> dict[str, int]:
        """The columns of the examinees' further attributes, by the attribute's name."""
        headed = [(self.table.header[k], k) for k in self.free]
        factors: dict[str, int] = {}
        for field, k in [*self.table.mapped.items(), *headed]:
            if match := FACTOR.fullmatch(field):
                try:
                    name = TypeAdapter(AttributeName).validate_python(match[1])
                except ValidationError as error:
                    raise self.refuse(f"{field!r:.64}: {explain(error.errors())}") from None
                if factors.setdefault(name, k) != k:
                    raise self.refuse(f"the attribute {name!r} has two columns; --ignore one")
                if len(factors) > MAX_ATTRIBUTES:
                    raise self.refuse(f"there may be at most {MAX_ATTRIBUTES} attributes")
        self.free = [k for k in self.free if k not in factors.values()]
        return factors
