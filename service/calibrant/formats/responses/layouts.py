"""Where a chunk of rows holds its responses: one to a row, one to a cell, or one to a character."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple, Protocol

import numpy as np

from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.cells import escape, is_missing, text
from calibrant.formats.responses.cells import (
    NONE,
    Answers,
    BadCell,
    Coder,
    Names,
    Numbers,
    Options,
    seconds_in,
    whether,
)
from calibrant.formats.responses.columns import Columns
from calibrant.formats.source import too_large
from calibrant.formats.tables.chunks import Chunk, Spelled, distinct
from calibrant.irt.arrays import Array, Indices
from calibrant.wording import some

# Columns of our own exports that are for people, and that reading passes over in silence.
_EXPORTED = ("role", "sent_score", "pending", "source")
_MOST_TEXT_COLUMNS = 30


class Found(NamedTuple):
    """An entry for each response in a chunk."""

    row: Indices  # within the chunk
    item: Numbers
    answer: Numbers
    option: Numbers | None = None  # where a file has both
    seconds: Array | None = None  # NaN where the time is not known


class Layout(Protocol):
    name: str
    one_row_each: bool  # for an examinee

    def found(self, first: int, chunk: Chunk) -> Found: ...
    def left_out(self) -> list[str]: ...


class Long:
    name = "long, with a row for each response"
    one_row_each = False

    def __init__(self, columns: Columns, items: Names, answers: Answers) -> None:
        answer = columns.option if columns.score is None else columns.score
        assert answer is not None
        assert columns.item is not None
        self._columns, self._items, self._answers = columns, items, answers
        self._item_column, self._answer_column = columns.item, answer
        self._counted = Coder(whether)
        self._unscored = self._uncounted = 0
        self.options = Options(columns.table.missing)
        # Omissions by item. Only in an export is a blank surely one, and not an item that wasn't
        # given.
        self.omitted = Counter[int]()

    def found(self, first: int, chunk: Chunk) -> Found:
        columns, table = self._columns, self._columns.table
        item = self._items.column(table, first, chunk, self._item_column)
        try:
            answer = self._answers.codes(chunk.spelled([self._answer_column]))[:, 0]
        except BadCell as error:
            cells = chunk.spelled([self._item_column])
            name = text(cells.spellings[cells.which[error.row, 0]])
            cause = error.about(f"item {name!r:.64}") if name else str(error)
            raise table.refuse(first + error.row, self._answer_column, cause) from None
        given = answer != NONE
        for at in np.flatnonzero(given & (item == NONE))[:1]:
            raise table.refuse(first + at, self._item_column, "the id is missing")
        self._unscored += int((~given & (item != NONE)).sum())
        if table.is_export:
            blank = ~given
            if "pending" in table.header:
                blank &= (
                    self._counted.column(table, first, chunk, table.header.index("pending")) != 1
                )
            self.omitted.update(item[blank].tolist())
        if columns.counted is not None:
            barred = self._counted.column(table, first, chunk, columns.counted) == 0
            self._uncounted += int((given & barred).sum())
            given &= ~barred
        at, option = np.flatnonzero(given), None
        if columns.score is not None and columns.option is not None:
            option = self.options.column(table, first, chunk, columns.option)[at]
        seconds = None
        if columns.seconds is not None:
            cells = chunk.spelled([columns.seconds])
            seconds = np.array(list(map(seconds_in, cells.spellings)))[cells.which[at, 0]]
        return Found(at, item[at], answer[at], option, seconds)

    def left_out(self) -> list[str]:
        if self._columns.table.is_export:
            return _unread(self._columns, but=_EXPORTED)
        counts = {"with no score": self._unscored, "with counted = 0": self._uncounted}
        rows = [f"rows {why} left out: {count:,}" for why, count in counts.items() if count]
        return _unread(self._columns) + rows


class Wide:
    name = "wide, with a column for each item"
    one_row_each = True

    def __init__(
        self, columns: Columns, items: Names, answers: Answers, item_ids: Sequence[str]
    ) -> None:
        self._table, self._answers = columns.table, answers
        self._texts = _text_columns(columns, answers)
        columns.free = [k for k in columns.free if k not in self._texts]
        table, self._read = columns.table, list(columns.free)
        if columns.examinee and table.header_row and not table.header[0] and 0 in self._read:
            self._read.remove(0)  # row names beside a column of ids
        if not self._read:
            raise columns.refuse("there is no column for any item")
        # Unnamed columns are read too, to be sure that they hold nothing.
        titles = [table.header[k] for k in self._read]
        if not table.header_row:
            titles = _ids(item_ids, len(titles), columns, "columns")
        self._item = _numbered(titles, items, columns, self._read)

    def found(self, first: int, chunk: Chunk) -> Found:
        self._refuse_responses_among_text(first, chunk)
        try:
            answers = self._answers.codes(chunk.spelled(self._read))
        except BadCell as error:
            advice = (
                "With no column item_id, all but examinee_id and group are read as items: leave "
                "one out with --ignore HEADING, or name its field with --column FIELD=HEADING"
            )
            if self._read[error.column] == 0 and self._table.header_row:
                advice += ". If the file has no header, give --layout matrix or fixed"
            place = first + error.row, self._read[error.column]
            raise self._table.refuse(*place, f"{error}. {advice}") from None
        at = np.flatnonzero(answers != NONE)
        row = at // len(self._read)
        column = at - row * len(self._read)
        item = self._item.take(column)
        for k in np.flatnonzero(item == NONE)[:1]:
            unnamed = self._read[column[k]]
            cause = f"the column has no item id; give it one, or --ignore '#{unnamed + 1}'"
            raise self._table.refuse(first + row[k], unnamed, cause)
        return Found(row, item, answers.take(at))

    def left_out(self) -> list[str]:
        titles = [f"{self._table.header[k]:.64}" for k in self._texts]
        return [f"columns left out, since they hold no score: {some(titles)}"] if titles else []

    def _refuse_responses_among_text(self, first: int, chunk: Chunk) -> None:
        for k, example in self._texts.items():
            cells = chunk.spelled([k])
            is_response = np.array(list(map(self._answers.could_be, cells.spellings)))
            for at in np.flatnonzero(is_response[cells.which])[:1]:
                cause = (
                    f"the column holds both responses and {example!r:.64}. If that is a code, name "
                    "it with --missing or --wrong; if the column is no item's, --ignore it"
                )
                raise self._table.refuse(first + at, k, cause)


class Strings:
    name = "response strings, with a character for each item"
    one_row_each = True

    def __init__(
        self, columns: Columns, items: Names, answers: Answers, item_ids: Sequence[str]
    ) -> None:
        # Known only in a fixed layout, whose lines may end early.
        size = columns.table.string_length
        assert columns.strings is not None
        self._columns, self._items, self._answers = columns, items, answers
        self._column, self._item_ids, self._is_fixed = columns.strings, item_ids, size > 0
        self._item = np.empty(0, np.int32)
        if size or item_ids:
            self._name_items(size or len(item_ids))

    def found(self, first: int, chunk: Chunk) -> Found:
        table, cells = self._columns.table, chunk.spelled([self._column])
        spellings = cells.spellings
        if not self._is_fixed:
            spellings = ["" if is_missing(each) else each.strip() for each in spellings]
        strings = [spellings[k] for k in cells.which.ravel().tolist()]
        lengths = np.fromiter(map(len, strings), np.intp)
        if not len(self._item) and lengths.any():
            self._name_items(int(lengths[lengths > 0][0]))
        # A cell loses the blanks at its ends, so a short string can't be matched to the items.
        # Fixed positions keep them.
        misfits = np.flatnonzero((lengths > 0) & (lengths != len(self._item)))
        if misfits.size and not self._is_fixed:
            at = misfits[0]
            cause = f"the string has {lengths[at]} characters, for {len(self._item)} items"
            raise table.refuse(first + at, self._column, cause)
        characters = np.frombuffer("".join(strings).encode("utf-32-le"), "<u4")
        used, index = distinct(characters)
        row = np.repeat(np.arange(len(strings)), lengths)
        position = np.arange(len(row)) - (lengths.cumsum() - lengths)[row]
        try:
            spelled = Spelled(list(map(chr, used)), index[:, None])
            answers = self._answers.codes(spelled)[:, 0]
        except BadCell as error:
            cause = error.about(f"character {position[error.row] + 1} of the string")
            raise table.refuse(first + row[error.row], self._column, cause) from None
        at = np.flatnonzero(answers != NONE)
        return Found(row[at], self._item[position[at]], answers[at])

    def left_out(self) -> list[str]:
        return _unread(self._columns)

    def _name_items(self, count: int) -> None:
        if count > MAX_ITEMS:
            raise too_large(self._columns.table.name, f"{MAX_ITEMS:,} items in a response string")
        titles = _ids(self._item_ids, count, self._columns, "characters in a response string")
        self._item = _numbered(titles, self._items, self._columns, [self._column] * count)


def _text_columns(columns: Columns, answers: Answers) -> dict[int, str]:
    """The columns of remarks, dates or the like, each with one of its cells as an example.

    They are those with words and no response in their first rows.
    """
    table = columns.table
    if columns.examinee is None or table.is_export:  # such a column could be the examinees'
        return {}
    rows, found = table.first_rows(), {}
    for k in (k for k in columns.free if table.header[k]):
        filled = list(filterfalse(answers.is_blank, dict.fromkeys(row[k].strip() for row in rows)))
        words = [cell for cell in filled if len(cell) > 1]  # a letter is an option with no key
        if words and not any(map(answers.could_be, filled)):
            found[k] = words[0]
    # Where most columns are like that, they are items, and the refusal of a cell says more.
    return found if len(found) <= min(len(columns.free) // 2, _MOST_TEXT_COLUMNS) else {}


def _ids(given: Sequence[str], count: int, columns: Columns, what: str) -> list[str]:
    if given and len(given) != count:
        raise columns.refuse(f"--item-ids names {len(given):,} items, for {count:,} {what}")
    return list(map(text, given)) or [str(k + 1) for k in range(count)]


def _numbered(titles: list[str], items: Names, columns: Columns, places: list[int]) -> Numbers:
    numbers = []
    for title, k in zip(titles, places, strict=True):
        try:
            if title in items.numbers:
                is_heading = columns.table.header[k] == title
                raise ValueError(f"{'this column' if is_heading else repr(title)} is there twice")
            # `items` expects a raw cell, and would unescape it.
            numbers.append(items[escape(title)])
        except ValueError as error:
            raise columns.table.refuse(columns.table.header_row, k, str(error)) from None
    return np.array(numbers, np.int32)


def _unread(columns: Columns, but: Sequence[str] = ()) -> list[str]:
    titles = [columns.table.header[k] or f"#{k + 1}" for k in columns.free]
    titles = [f"{title:.64}" for title in titles if title not in but]
    return [f"columns left out: {some(titles)}"] if titles else []
