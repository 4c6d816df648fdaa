"""Finding each field's column in a table of items, and accounting for the columns left over."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple, NoReturn

from calibrant.engine.inputs.fields import MAX_EXTRA_FIELDS, MAX_EXTRA_LENGTH, NOT_IN_EXTRA
from calibrant.errors import Invalid
from calibrant.formats.cells import heading, is_missing, text
from calibrant.formats.exports.reported import EXTRA_PREFIX
from calibrant.formats.items.context import Context, to_map
from calibrant.formats.items.table_layout import NUMBERS
from calibrant.formats.source import bad_file
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.table import OUTLINED_ROWS, FoundColumns, Table

# The share of a file's limits on cells and on characters that its extra columns may take.
_EXTRA_CELLS, _EXTRA_CHARACTERS = 0.2, 0.125

Series = dict[int, int]  # a column's position, by the number that its heading ends in

_UNPRINTABLE = re.compile(f"[{NOT_IN_EXTRA}]")
_BARE_ERROR = re.compile("(model)?se|(standard|std)err(or)?")
# A number, or what a program writes where it failed to compute one, such as #REF! or Inf.
_NUMERIC = re.compile(r"\d|^#|^\W*(inf|infinity|∞)\W*$", re.IGNORECASE)
# Columns that our own exports add, as headings. Reading passes over them in silence.
_WORKED_OUT = ("responses", "flags", "sec", "evidence", "driftshift", "driftse", "driftinfit")


def headings_of(table: Table) -> Row:
    """Each column's heading as the user means it: a mapped one's is its field's name."""
    titles = list(table.header)
    # Beside a small b, a capital D is the scale constant and not catR's d.
    if "D" in titles and not {"b", "b1"}.isdisjoint(titles):
        titles[titles.index("D")] = "scale"
    for field, k in table.mapped.items():
        titles[k] = field
    found = ["" if k in table.ignored else heading(title) for k, title in enumerate(titles)]
    # A bare `SE` is the error of the column before it. A lone one is not the slope's.
    is_lone = sum(1 for each in found if _BARE_ERROR.fullmatch(each)) == 1
    return [
        f"se{before}"
        if _BARE_ERROR.fullmatch(each) and not (is_lone and re.fullmatch(NUMBERS["a"][0], before))
        else each
        for before, each in pairwise(["", *found])
    ]


def _kept(cell: str) -> str:
    return text(cell).replace("\r\n", "\n").replace("\r", "\n")


class Extras(NamedTuple):
    """A bank's own columns, which are kept as text with its items."""

    columns: dict[str, int]

    def of(self, row: Row) -> dict[str, object]:
        """The item's field `extra`, in a dict that is empty if there are no such columns."""
        cells = {name: _kept(row[k]) for name, k in self.columns.items()}
        return {"extra": cells} if cells else {}


class Columns:
    """A table's columns. A reader claims them field by field, and accounts for the rest."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.context = table, context
        self.headings = headings_of(table)
        # Interned, since a small compressed file can hold millions of equal cells.
        self.rows = deque((k, list(map(sys.intern, row))) for k, row in table.rows())
        self.claimed: dict[int, str] = {}  # the field that each column is read as
        self.displaced: set[int] = set()  # those whose field is read from another column
        self._fields: list[str] = []
        first_rows = [row for _, row in islice(self.rows, OUTLINED_ROWS)]
        context.notes.found = FoundColumns(table, first_rows, self.claimed)

    def drained(self) -> Iterator[tuple[int, Row]]:
        """The numbered rows, each removed as it is read, which frees its memory."""
        while self.rows:
            yield self.rows.popleft()

    def cells(self, k: int) -> set[str]:
        """A column's distinct cells, but for missing ones."""
        return {cell for cell in {row[k] for _, row in self.rows} if not is_missing(cell)}

    def is_text(self, k: int) -> bool:
        """Whether the column holds words, and no number."""
        if self.rows and _NUMERIC.search(self.rows[0][1][k]):  # spares most columns the search
            return False
        cells = self.cells(k)
        return bool(cells) and not any(map(_NUMERIC.search, cells))

    def refuse(self, k: int | None, cause: str) -> Invalid:
        return self.table.refuse(self.table.header_row, k, cause)

    def matching(self, pattern: str) -> list[int]:
        """The columns not yet claimed or ignored whose heading matches."""
        taken = {*self.claimed, *self.displaced, *self.table.ignored}
        matches = re.compile(pattern).fullmatch
        return [k for k, each in enumerate(self.headings) if k not in taken and matches(each)]

    def one(self, field: str, *patterns: str, is_number: bool = False) -> int | None:
        """Claim a field's column: the one the user mapped, or else by the earliest pattern.

        Two columns that match the same pattern must hold the same values.
        """
        self._fields.append(field)
        named = self.matching("|".join([heading(field), *patterns]))
        if mapped := [k for k in named if k in self.table.mapped.values()]:
            self.displaced.update(set(named if is_number else ()) - set(mapped))
            return self._claim(field, mapped)
        for pattern in patterns:
            if found := self.matching(pattern):
                # Words, such as `easy` or the name of a scale, are no candidates for a number.
                numeric = [k for k in found if not (is_number and self.is_text(k))]
                if numeric or self.table.header[found[0]] in ("a", "b", "c"):
                    return self._claim(field, numeric or found)
        return None

    def series(self, field: str, stems: str) -> Series:
        """Claim numbered columns such as b1, b2, …, headed by `field` or by one of `stems`."""
        self._fields.append(f"{field}1")
        pattern = re.compile(rf"(?:items)?(?:{field}|{stems})(\d{{1,3}})(?:dim1)?")
        found: dict[int, list[int]] = {}
        for k in self.matching(pattern.pattern):
            if match := pattern.fullmatch(self.headings[k]):
                found.setdefault(int(match[1]), []).append(k)
        series: Series = {}
        if all(self.is_text(k) for candidates in found.values() for k in candidates):
            return series  # such as the steps of a worked solution
        for n, candidates in sorted(found.items()):
            mapped = [k for k in candidates if k in self.table.mapped.values()]
            self.displaced.update(set(candidates) - set(mapped) if mapped else ())
            series[n] = self._claim(f"{field}{n}", mapped or candidates)
        return series

    def _claim(self, field: str, candidates: list[int]) -> int:
        first, *others = candidates
        for other in others:
            if any(_differ(row[first], row[other]) for _, row in self.rows):
                one, two = self.table.title(first), self.table.title(other)
                raise self.refuse(
                    other,
                    f"this and {self.table.place(first)} are two candidates for {field}. "
                    f"Choose with {to_map(field, one)} or {to_map(field, two)}",
                )
        self.claimed[first] = field
        self.displaced.update(others)
        return first

    def refuse_both(self, field: str, one: int, other: int) -> NoReturn:
        """Refuse two columns that give one field in different forms, such as c and its logit."""
        choices = " or ".join(self.context.to_ignore(self.table.title(k)) for k in (other, one))
        cause = f"this and {self.table.place(one)} are two candidates for {field}. Give {choices}"
        raise self.refuse(other, cause)

    def check_mapping(self) -> None:
        """Report each --column that had no effect. Call it once every field has been looked for."""
        for field, title in self.context.options.columns.items():
            if field not in self.table.mapped:  # the option is for several files, or is misspelt
                self.context.notes.remark(f"It has no column {title!r} to read as {field}.")
        for field, k in self.table.mapped.items():
            if k not in self.claimed and self.table.header[k] not in self.context.options.may_lack:
                if self.is_text(k) and re.sub(r"\d+$", "1", field) in self._fields:
                    raise self.refuse(k, f"it is mapped to {field}, but holds no numbers")
                fields = ", ".join(dict.fromkeys(self._fields))
                cause = f"there is no field {field!r:.64} in this layout. It has {fields}"
                raise bad_file(self.context.name, cause)

    def left_over(self) -> list[int]:
        """The columns that are neither claimed nor ignored."""
        return self.matching(".*")

    def extras(self) -> Extras:
        """List every column that is not read, and keep those of a bank that there is room for."""
        notes, kept = self.context.notes, dict[str, int]()
        left_over, characters = set(self.left_over()), 0
        limits = self.context.limits
        most = min(MAX_EXTRA_FIELDS, _EXTRA_CELLS * limits.cells // max(len(self.rows), 1))
        for k in self._unread():
            title, name = self.table.title(k), self.table.header[k].removeprefix(EXTRA_PREFIX)
            is_named = title == self.table.header[k] and name and name not in kept
            if k in left_over and is_named and len(kept) < most and self._keeps_extras:
                lengths = [len(row[k]) for _, row in self.rows] or [0]
                has_room = characters + sum(lengths) <= _EXTRA_CHARACTERS * limits.unpacked
                if has_room and max(lengths) <= MAX_EXTRA_LENGTH and self._is_printable(k):
                    kept[name], characters = k, characters + sum(lengths)
                    notes.extra_columns.append(title)
                    continue
            notes.left_out_columns.append(title)
        return Extras(kept)

    @property
    def _keeps_extras(self) -> bool:
        return self.context.purpose != "pretest"

    def _is_printable(self, k: int) -> bool:
        return not any(_UNPRINTABLE.search(_kept(cell)) for cell in self.cells(k))

    def _unread(self) -> Iterable[int]:
        for k, title in enumerate(self.table.header):
            is_ours = self.table.is_export and (self.headings[k] in _WORKED_OUT)
            if k not in self.claimed and not is_ours and (title or self.cells(k)):
                yield k


def _differ(one: str, other: str) -> bool:
    return one != other and text(one) != text(other) and not (is_missing(one) and is_missing(other))
