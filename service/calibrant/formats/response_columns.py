"""The headings that a response file may have, and the columns that describe its examinees."""

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from calibrant.engine.inputs import AbilityEstimate
from calibrant.formats.cells import MISSING, heading, number
from calibrant.formats.layouts import ITEM_HEADINGS
from calibrant.formats.response_cells import NONE, Names, optional, verbatim
from calibrant.formats.table import Row, Shape, Table
from calibrant.irt.models import MAX_SCORE
from calibrant.validation import explain

MAX_EXAMINEES = 10_000_000

_PEOPLE = ("examinee", "person", "candidate", "student", "respondent", "subject", "testtaker")
_EXAMINEE = (*(word + end for word in _PEOPLE for end in ("id", "")), "id")
ITEM = tuple(name for name in ITEM_HEADINGS if name.startswith("item"))
SCORE = ("score", "correct", "response", "resp")
ATTRIBUTES = ("group", "ability_theta", "ability_se", "ability_method")
# What can't be an item's id in a wide file.
RESERVED = frozenset({_EXAMINEE[0], *ITEM, *map(heading, ATTRIBUTES)})

_SCORES = [str(score) for score in range(MAX_SCORE + 1)]
_NO_TITLE = {*_SCORES, "00", "true", "false", *map(heading, MISSING)}
_DECIMAL_SCORES = {heading(f"{score}.0") for score in _SCORES}  # one alone may be the item 30


def _is_header(headings: Row) -> bool:
    named = [name for name in headings if name]
    has_scores = not _NO_TITLE.isdisjoint(named) or _DECIMAL_SCORES.issuperset(named[1:])
    return len(named) > 1 and not (has_scores and set(_EXAMINEE).isdisjoint(named))


def _is_export(row: Row) -> bool:
    return row[0] == "examinee_id" and set(ATTRIBUTES) <= set(row)


SHAPE = Shape(
    _is_header,
    _EXAMINEE,
    "examinee_id and a column for each item, or examinee_id,item_id,score",
    _is_export,
)


class Attributes:
    """Each examinee's group and ability estimate, which a long file may repeat on every row."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = {
            name: k for name in ATTRIBUTES if (k := table.column(heading(name))) is not None
        }
        self._texts = Names(len(ATTRIBUTES) * MAX_EXAMINEES, "values", optional)
        # An export leaves a missing group empty, so there `NA` is a group's name.
        self._groups = Names(MAX_EXAMINEES, "groups", verbatim if table.is_export else optional)
        # By attribute, then by examinee: the row that first stated it, and its text's number.
        self._stated: dict[str, dict[int, tuple[int, int]]] = {name: {} for name in ATTRIBUTES}

    def take(self, first: int, rows: list[Row], examinee: NDArray[np.int32]) -> None:
        for name, k in self.columns.items():
            coder = self._groups if name == "group" else self._texts
            texts = coder.column(self.table, first, rows, k)
            fresh = (texts != NONE) & (examinee != NONE)
            fresh[1:] &= (examinee[1:] != examinee[:-1]) | (texts[1:] != texts[:-1])
            for at in np.flatnonzero(fresh).tolist():
                text = int(texts[at])
                row, held = self._stated[name].setdefault(int(examinee[at]), (first + at, text))
                if held != text:
                    raise self.table.refuse(first + at, k, f"row {row} gives this examinee another")

    def groups(self) -> dict[int, str]:
        """Names that differ only in letter case are one group, except in an export."""
        texts, stated = list(self._groups.numbers), self._stated["group"]
        if self.table.is_export:
            return {k: texts[text] for k, (_, text) in stated.items()}
        names = sorted({texts[text] for _, text in stated.values()})
        spelling = {name.casefold(): name for name in names}
        return {k: spelling[texts[text].casefold()] for k, (_, text) in stated.items()}

    def abilities(self) -> dict[int, AbilityEstimate]:
        texts, found = list(self._texts.numbers), {}
        for examinee, (row, _) in self._stated["ability_theta"].items():
            fields = {
                name.removeprefix("ability_"): texts[stated[1]]
                for name in ATTRIBUTES[1:]
                if (stated := self._stated[name].get(examinee))
            }
            try:
                values = {k: v.lower() if k == "method" else number(v) for k, v in fields.items()}
                found[examinee] = AbilityEstimate.model_validate(values)
            except ValidationError as error:
                raise self.table.refuse(row, None, f"ability_{explain(error.errors())}") from None
            except ValueError as error:
                raise self.table.refuse(row, None, f"in the ability, {error}") from None
        return found
