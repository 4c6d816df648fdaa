"""Reading a response file, in any of its layouts."""

from collections.abc import Callable
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.responses import Responses
from calibrant.engine.inputs import MAX_ITEMS
from calibrant.formats.cells import SUMMARIES, Codes, heading, is_summary, text
from calibrant.formats.chunks import Chunk, Spelled
from calibrant.formats.limits import Limits
from calibrant.formats.response_cells import (
    NONE,
    Answers,
    Ids,
    Names,
    Numbers,
    compared,
    identifier,
)
from calibrant.formats.response_columns import MAX_EXAMINEES, Columns, shape_of
from calibrant.formats.response_examinees import Descriptions
from calibrant.formats.response_fixed import open_fixed
from calibrant.formats.response_keys import Entries, Keys, listed_keys, scored
from calibrant.formats.response_layouts import Found, Layout, Long, Strings, Wide
from calibrant.formats.source import MEGABYTE, bad_file, too_large, unpack
from calibrant.formats.table import Table, open_table
from calibrant.irt.arrays import Array, Indices
from calibrant.schemas.files import NO_OPTIONS, RESPONSE_FILE_LAYOUTS, FileOptions

MAX_RESPONSES = 200_000_000
# For a user's own file, read by a command. They are too wide for an upload to a service.
LIMITS = Limits(
    unpacked=8192 * MEGABYTE,
    zipped=200 * MEGABYTE,
    rows=2 * MAX_RESPONSES,
    columns=2 * MAX_ITEMS,
    cells=8192 * MEGABYTE,
    elements=100_000_000,
)

_KEY_ROWS = ("key", "keys", "answer key", "answer_key", "answerkey")
_ROW_NUMBERS = ("id", "", "x", "1", "unnamed0")  # as databases, R, readr and pandas head them
_FEW_EXAMINEES = 10  # fewer could well have one response each and be numbered 1, 2, 3


class Counts(NamedTuple):
    responses: int
    examinees: int


class ResponseFile(NamedTuple):
    responses: Responses
    rows: Numbers  # of each response
    first_rows: Numbers  # of each examinee
    has_ids: bool  # otherwise the examinees are named by their rows
    layout: str  # how it was read, in words


def read_responses(
    file: IO[bytes],
    name: str,
    advance: Callable[[int], None] | None = None,
    options: FileOptions = NO_OPTIONS,
    keys: Keys | None = None,
) -> Responses:
    """Examinees and items come sorted by id, so the order of rows and columns has no effect."""
    most = Counts(MAX_RESPONSES, MAX_EXAMINEES)
    return read_with_rows(file, name, LIMITS, most, advance, options, keys).responses


def read_with_rows(
    file: IO[bytes],
    name: str,
    limits: Limits,
    most: Counts,
    advance: Callable[[int], None] | None = None,
    options: FileOptions = NO_OPTIONS,
    keys: Keys | None = None,
) -> ResponseFile:
    """With `keys`, or a key in the `options`, the cells may hold options."""
    layout = options.layout and options.layout.lower()
    if layout not in (None, *RESPONSE_FILE_LAYOUTS):
        names = ", ".join(RESPONSE_FILE_LAYOUTS)
        raise bad_file(name, f"the layout of responses is one of {names}; not {layout!r:.64}")
    content = unpack(file, name, limits.unpacked, advance, options.encoding)
    if layout == "fixed":
        table, string_length = open_fixed(content, name, limits, options)
    else:
        table, string_length = open_table(content, name, shape_of(layout), limits, options), 0
    read = _Reader(Columns(table, layout), most, options, keys or {}, string_length).read()
    if not table.is_export:
        _refuse_split_examinees(read.responses, name)
    return read


class _Reader:
    def __init__(
        self, columns: Columns, most: Counts, options: FileOptions, keys: Keys, string_length: int
    ) -> None:
        self.table, self.columns, self.most = columns.table, columns, most
        self.options, self.keys = options, keys
        self.first_rows: list[Numbers] = []  # of the examinees, by their numbers
        clean = identifier if self.table.is_export else _person
        self.examinees = Ids(most.examinees, "examinees", clean, (*SUMMARIES, *_KEY_ROWS))
        self.items = Names(MAX_ITEMS, "items", identifier)
        right = {compared(each) for own in (*keys.values(), options.key) for each in own}
        self.answers = Answers(self.table.missing, Codes(options.wrong), right)
        self.descriptions = Descriptions(columns)
        self.layout = self._layout(string_length)

    def _layout(self, string_length: int) -> Layout:
        parts, item_ids = (self.columns, self.items, self.answers), self.options.item_ids
        if self.columns.strings is not None:
            return Strings(*parts, item_ids, string_length)
        if self.columns.item is not None:
            return Long(*parts)
        if item_ids and self.table.header_row:
            cause = "--item-ids is for a file with no header; if that is so, add --layout matrix"
            raise bad_file(self.table.name, cause)
        return Wide(*parts, item_ids)

    def read(self) -> ResponseFile:
        entries, option, seconds = self._entries()
        self._refuse_row_numbers(len(entries.row))
        keys, held = self._keys()
        examinee_ids, examinee_at = self.examinees.in_order()
        item_ids, item_at = self.items.in_order()
        entries.examinee[:] = examinee_at[entries.examinee]
        entries.item[:] = item_at[entries.item]
        order = _order(entries, len(examinee_ids), len(item_ids))
        for column in (*entries, option, seconds):
            if column is not None:
                column[:] = column.take(order)
        del order
        _refuse_repeats(entries, examinee_ids, item_ids, self.table)
        score, by_key = scored(entries, item_ids, self.answers, keys, held, self.table)
        spellings = list(self.layout.options.numbers) if isinstance(self.layout, Long) else []
        notes = self._rows_above() + self.layout.left_out()
        if by_key.any():
            option = np.where(by_key[entries.item], entries.answer, np.int16(NONE))
            spellings = list(self.answers.numbers)
        responses = Responses(
            examinee_ids,
            item_ids,
            entries.examinee,
            entries.item,
            score,
            groups=self.descriptions.groups(examinee_at),
            abilities=self.descriptions.abilities(examinee_at),
            is_export=self.table.is_export,
            attributes=self.descriptions.attributes(examinee_at),
            options=spellings,
            option=option,
            seconds=seconds,
            omitted=self._omitted(),
            notes=[f"{self.table.name}: {note}." for note in notes],
        )
        first_rows = np.empty(len(examinee_ids), np.int32)
        first_rows[examinee_at] = np.concatenate(self.first_rows)
        has_ids = self.columns.examinee is not None
        return ResponseFile(responses, entries.row, first_rows, has_ids, self._words(by_key))

    def _entries(self) -> tuple[Entries, NDArray[np.int16] | None, Array | None]:
        """In the file's order, with any options chosen that stand beside scores, and any times."""
        # A bytearray grows in place, where joining arrays would take their memory twice.
        rows, examinees, items, answers, options, times = (bytearray() for _ in range(6))
        count = 0
        for first, chunk in self.table.chunks():
            found = self.layout.found(first, chunk)
            if (count := count + len(found.row)) > self.most.responses:
                raise too_large(self.table.name, f"{self.most.responses:,} responses")
            rows += (first + found.row).astype(np.int32).data
            examinees += self._examinees(first, chunk, found).data
            items += found.item.data
            answers += found.answer.astype(np.int16).data
            if found.option is not None:
                options += found.option.astype(np.int16).data
            if found.seconds is not None:
                times += found.seconds.data
        if not count:
            raise bad_file(self.table.name, "the file holds no responses")
        row, examinee, item = (np.frombuffer(each, np.int32) for each in (rows, examinees, items))
        entries = Entries(row, examinee, item, np.frombuffer(answers, np.int16))
        option = np.frombuffer(options, np.int16) if options else None
        return entries, option, np.frombuffer(times) if times else None

    def _omitted(self) -> dict[str, int] | None:
        if not (self.table.is_export and isinstance(self.layout, Long)):
            return None
        return {item: self.layout.omitted[k] for item, k in self.items.numbers.items()}

    def _examinees(self, first: int, chunk: Chunk, found: Found) -> Numbers:
        """Of each response."""
        table, column, known = self.table, self.columns.examinee, len(self.examinees.numbers)
        if column is None:
            names = [""] * len(chunk)
            for row in np.flatnonzero(np.bincount(found.row)).tolist():
                names[row] = str(first + row)
            try:
                examinee = self.examinees.codes(Spelled(names, np.arange(len(chunk))[:, None]))[
                    :, 0
                ]
            except ValueError:
                raise too_large(table.name, f"{self.most.examinees:,} examinees") from None
        else:
            examinee = self.examinees.column(table, first, chunk, column)
        own = examinee.take(found.row)
        for at in found.row[own == NONE][:1]:
            raise table.refuse(first + at, column, "the id is missing")
        new = np.flatnonzero(examinee >= known)
        firsts = np.full(len(self.examinees.numbers) - known, len(chunk))
        np.minimum.at(firsts, examinee[new] - known, new)
        if self.layout.one_row_each:
            for at in np.setdiff1d(np.flatnonzero(examinee != NONE), firsts, True)[:1]:
                cause = f"examinee {list(self.examinees.numbers)[examinee[at]]!r} already has a row"
                raise table.refuse(first + at, column, cause)
        self.first_rows.append((first + firsts).astype(np.int32))
        self.descriptions.take(first, chunk, examinee)
        return own

    def _keys(self) -> tuple[Keys, str | None]:
        """The keys to score by, and what the keyed items' cells hold, if that is known."""
        columns, options = self.columns, self.options
        if columns.score is not None and columns.option is not None and not options.key:
            return self.keys, "scores"
        keys = dict(self.keys)
        if options.key:
            in_turn = list(self.items.numbers) if columns.item is None else options.item_ids
            keys |= listed_keys(options.key, list(map(text, in_turn)), self.table.name)
        is_told = options.key or (columns.score is None and columns.option is not None)
        held = options.cells or ("options" if is_told else None)
        if held == "options" and not keys:
            raise bad_file(self.table.name, "options can't be scored, since no item has a key")
        if options.key and columns.score is not None and columns.option is not None:
            cause = f"to score by --key, --ignore the {self.table.place(columns.score)}"
            raise bad_file(self.table.name, cause)
        return keys, held

    def _refuse_row_numbers(self, responses: int) -> None:
        table, column, names = self.table, self.columns.examinee, self.examinees.numbers
        if column is None or table.is_export or "examinee_id" in table.mapped:
            return
        could_be_another = self.columns.item is not None and self.columns.free
        is_unique = _FEW_EXAMINEES < responses <= len(names)
        if could_be_another and is_unique and heading(table.header[column]) in _ROW_NUMBERS:
            cause = (
                "it differs in every row, as a row's number does. "
                "Name the examinees' column with --column examinee_id=HEADING"
            )
            raise table.refuse(table.header_row, column, cause)

    def _rows_above(self) -> list[str]:
        count = self.table.header_row - 1
        return [f"rows above the header left out: {count}"] if count > 0 else []

    def _words(self, by_key: NDArray[np.bool_]) -> str:
        columns, table = self.columns, self.table
        fields = {
            "examinee_id": columns.examinee,
            "item_id": columns.item,
            "score": columns.score,
            "response": columns.option,
            "responses": columns.strings,
            "counted": columns.counted,
            "seconds": columns.seconds,
            **columns.about,
            **{f"attributes.{name}": k for name, k in columns.factors.items()},
        }
        words = [f"{field} in {table.place(k)}" for field, k in fields.items() if k is not None]
        if columns.examinee is None:
            words.insert(0, "examinees named by their rows")
        if by_key.any():
            words.append(f"options, scored by the keys, for {by_key.sum():,} items")
        return "; ".join([self.layout.name, *words])


def _order(entries: Entries, examinees: int, items: int) -> Indices:
    """By examinee, then item, then place in the file."""
    keys = entries.examinee.astype(np.int64)
    keys *= items
    keys += entries.item
    bits = len(keys).bit_length()
    if (examinees * items) << bits >= 2**63:
        return keys.argsort(kind="stable")
    # Sorting keys that end in their position is several times as quick as `argsort`.
    keys <<= bits
    keys += np.arange(len(keys), dtype=np.int32)
    keys.sort()
    keys &= 2**bits - 1
    return keys


def _refuse_repeats(entries: Entries, examinees: list[str], items: list[str], table: Table) -> None:
    row, examinee, item, _ = entries
    for k in np.flatnonzero((examinee[1:] == examinee[:-1]) & (item[1:] == item[:-1]))[:1]:
        cause = (
            f"examinee {examinees[examinee[k]]!r} already has a score for item "
            f"{items[item[k]]!r} in row {row[k]}"
        )
        raise table.refuse(row[k + 1], None, cause)


def _person(cell: str) -> str:
    """In a small file, a row of sums would pass for scores, and the key for the best examinee."""
    if is_summary(name := identifier(cell)):
        raise ValueError(f"{name!r} is a summary row; remove it")
    if name.casefold() in _KEY_ROWS:
        raise ValueError(f"{name!r} is no examinee; remove the row, and give the keys with --key")
    return name


def _refuse_split_examinees(responses: Responses, name: str) -> None:
    """Ids that differ only in case, and have no item in common, look like one person's."""
    if len(set(map(str.casefold, responses.examinees))) == len(responses.examinees):
        return
    first: dict[str, int] = {}
    for k, examinee in enumerate(responses.examinees):
        other = first.setdefault(examinee.casefold(), k)
        if other == k or {k, other} <= responses.abilities.keys():
            continue
        mine, theirs = responses.of(k), responses.of(other)
        if mine and theirs and mine.keys().isdisjoint(theirs):
            both = f"{responses.examinees[other]!r} and {examinee!r}"
            raise bad_file(name, f"are examinees {both} one? Spell them alike, or rename one")
