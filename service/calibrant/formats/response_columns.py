"""The headings that a response file may have, and the columns that describe its examinees."""

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from calibrant.batch.responses import Estimates
from calibrant.engine.inputs import AbilityEstimate
from calibrant.formats.cells import MISSING, heading, number
from calibrant.formats.layouts import ITEM_HEADINGS
from calibrant.formats.response_cells import NONE, Names, optional, verbatim
from calibrant.formats.table import Row, Shape, Table
from calibrant.irt.arrays import Indices
from calibrant.irt.models import MAX_SCORE
from calibrant.validation import explain

MAX_EXAMINEES = 10_000_000

Numbers = NDArray[np.int32]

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
        self._stated = {name: _Stated() for name in ATTRIBUTES}

    def take(self, first: int, rows: list[Row], examinee: Numbers) -> None:
        for name, k in self.columns.items():
            coder, stated = self._groups if name == "group" else self._texts, self._stated[name]
            texts = coder.column(self.table, first, rows, k)
            at = np.flatnonzero((texts != NONE) & (examinee != NONE))
            stated.add(examinee[at], texts[at], first + at)
            for other in at[stated.text[examinee[at]] != texts[at]][:1]:
                cause = f"row {stated.row[examinee[other]]} gives this examinee another"
                raise self.table.refuse(first + other, k, cause)

    def groups(self, positions: Numbers) -> dict[int, str]:
        """By `positions`. Names that differ only in case are one group, except in an export."""
        texts, stated = list(self._groups.numbers), self._stated["group"].text
        if not self.table.is_export:
            used = sorted(texts[text] for text in np.unique(stated[stated != NONE]))
            spelling = {name.casefold(): name for name in used}
            texts = [spelling.get(name.casefold(), name) for name in texts]
        return {int(positions[k]): texts[stated[k]] for k in np.flatnonzero(stated != NONE)}

    def abilities(self, positions: Numbers) -> Estimates:
        """By `positions`."""
        texts, found = list(self._texts.numbers), Estimates(len(positions))
        theta = self._stated["ability_theta"]
        for examinee in np.flatnonzero(theta.text != NONE).tolist():
            row = theta.row[examinee]
            fields = {
                name.removeprefix("ability_"): texts[text]
                for name in ATTRIBUTES[1:]
                if (text := self._stated[name].text_of(examinee)) != NONE
            }
            try:
                values = {k: v.lower() if k == "method" else number(v) for k, v in fields.items()}
                found.put(positions[examinee], AbilityEstimate.model_validate(values))
            except ValidationError as error:
                raise self.table.refuse(row, None, f"ability_{explain(error.errors())}") from None
            except ValueError as error:
                raise self.table.refuse(row, None, f"in the ability, {error}") from None
        return found


class _Stated:
    """One attribute, by examinee: the number of its text, and the row that first stated it."""

    def __init__(self) -> None:
        self.text: Numbers = np.empty(0, np.int32)
        self.row: Numbers = np.empty(0, np.int32)

    def add(self, examinees: Numbers, texts: Numbers, rows: Indices) -> None:
        if (needed := int(examinees.max(initial=NONE)) + 1) > len(self.text):
            room = np.full(2 * needed - len(self.text), NONE, np.int32)
            self.text, self.row = np.append(self.text, room), np.append(self.row, room)
        own, first = np.unique(examinees, return_index=True)
        new = self.text[own] == NONE
        self.text[own[new]], self.row[own[new]] = texts[first[new]], rows[first[new]]

    def text_of(self, examinee: int) -> int:
        return self.text.item(examinee) if examinee < len(self.text) else NONE
