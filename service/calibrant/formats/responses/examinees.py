"""The columns of a response file that describe its examinees."""

import numpy as np
from pydantic import ValidationError

from calibrant.batch.responses import Estimates
from calibrant.engine.examinees.attributes import Attributes, with_levels
from calibrant.engine.inputs.arrival import AbilityEstimate
from calibrant.engine.inputs.fields import GROUP
from calibrant.formats.cells import is_missing, number
from calibrant.formats.responses.cells import NONE, Names, Numbers, optional, verbatim
from calibrant.formats.responses.columns import ABILITY, MAX_EXAMINEES, Columns
from calibrant.formats.tables.chunks import Chunk
from calibrant.irt.arrays import Indices
from calibrant.validation import explain


class Descriptions:
    """Each examinee's group, attributes and ability, which a long file may repeat on every row."""

    def __init__(self, columns: Columns) -> None:
        self.table, self.columns = columns.table, columns
        self._stated = {k: _Stated() for k in (*columns.about.values(), *columns.factors.values())}
        self._texts = Names(len(self._stated) * MAX_EXAMINEES, "values", self._text)

    def take(self, first: int, chunk: Chunk, examinee: Numbers) -> None:
        for k, stated in self._stated.items():
            texts = self._texts.column(self.table, first, chunk, k)
            at = np.flatnonzero((texts != NONE) & (examinee != NONE))
            stated.add(examinee[at], texts[at], first + at)
            for other in at[stated.text[examinee[at]] != texts[at]][:1]:
                cause = f"row {stated.row[examinee[other]]} gives this examinee another"
                raise self.table.refuse(first + other, k, cause)

    def groups(self, positions: Numbers) -> dict[int, str]:
        """Each examinee's group. `positions` turns their numbers into the result's keys."""
        column = self.columns.about.get(GROUP)
        return {} if column is None else self._levels(column, positions)

    def attributes(self, positions: Numbers) -> dict[int, Attributes]:
        """Each examinee's attributes, keyed as in `groups`."""
        levels = {name: self._levels(k, positions) for name, k in self.columns.factors.items()}
        return {
            k: with_levels((), {name: own.get(k) for name, own in levels.items()})
            for k in sorted(set().union(*levels.values()))
        }

    def _text(self, cell: str) -> str:
        # An export leaves a missing group empty, so there `NA` is a group's name.
        return verbatim(cell) if self.table.is_export else optional(cell)

    def _levels(self, column: int, positions: Numbers) -> dict[int, str]:
        """Names that differ only in case are one, except in an export."""
        texts, stated = list(self._texts.numbers), self._stated[column].text
        known = np.flatnonzero(stated != NONE)
        names = {text: texts[text] for text in np.unique(stated[known]).tolist()}
        if not self.table.is_export:
            spelling = {name.casefold(): name for name in sorted(names.values())}
            names = {text: spelling[name.casefold()] for text, name in names.items()}
        levels = map(names.__getitem__, stated[known].tolist())
        return dict(zip(positions[known].tolist(), levels, strict=True))

    def abilities(self, positions: Numbers) -> Estimates:
        """Each examinee's ability estimate, keyed as in `groups`."""
        texts, found = list(self._texts.numbers), Estimates(len(positions))
        about = self.columns.about
        stated = {name: self._stated[about[name]] for name in ABILITY if name in about}
        theta = stated.get("ability_theta", _Stated())
        for examinee in np.flatnonzero(theta.text != NONE).tolist():
            row = theta.row[examinee]
            fields = {
                name.removeprefix("ability_"): texts[text]
                for name, own in stated.items()
                if (text := own.text_of(examinee)) != NONE and not is_missing(texts[text])
            }
            if "theta" not in fields:
                continue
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
