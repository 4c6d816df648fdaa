"""Reading a response file: wide, with a column to an item, or long, with a row to a response."""

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.responses import Responses
from calibrant.engine.inputs import MAX_ITEMS
from calibrant.formats.cells import escape, is_summary
from calibrant.formats.limits import Limits
from calibrant.formats.response_cells import NONE, Names, Scores, identifier
from calibrant.formats.response_columns import (
    ITEM,
    MAX_EXAMINEES,
    SCORE,
    SHAPE,
    Attributes,
    Numbers,
)
from calibrant.formats.source import MEGABYTE, bad_file, too_large, unpack
from calibrant.formats.table import Row, Table, open_table
from calibrant.schemas.files import NO_OPTIONS, FileOptions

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

# The row number, examinee, item and score of each response in a run of rows.
Run = tuple[Numbers, Numbers, Numbers, NDArray[np.int8]]


class Counts(NamedTuple):
    responses: int
    examinees: int


class ResponseFile(NamedTuple):
    responses: Responses
    rows: Numbers  # of each response
    first_rows: Numbers  # of each examinee
    has_ids: bool  # otherwise the examinees are named by their rows


def read_responses(
    file: IO[bytes],
    name: str,
    advance: Callable[[int], None] | None = None,
    options: FileOptions = NO_OPTIONS,
) -> Responses:
    """Examinees and items come sorted by id, so the order of rows and columns has no effect."""
    most = Counts(MAX_RESPONSES, MAX_EXAMINEES)
    return read_with_rows(file, name, LIMITS, most, advance, options).responses


def read_with_rows(
    file: IO[bytes],
    name: str,
    limits: Limits,
    most: Counts,
    advance: Callable[[int], None] | None = None,
    options: FileOptions = NO_OPTIONS,
) -> ResponseFile:
    table = open_table(unpack(file, name, limits.unpacked, advance), name, SHAPE, limits, options)
    read = _Reader(table, most).read()
    if not table.is_export:
        _refuse_split_examinees(read.responses, name)
    return read


class _Reader:
    def __init__(self, table: Table, most: Counts) -> None:
        self.table, self.most = table, most
        self.first_rows: list[Numbers] = []  # in the order that examinees first appear
        self.examinees = Names(
            most.examinees, "examinees", identifier if table.is_export else _person
        )
        self.items = Names(MAX_ITEMS, "items", identifier)
        self.scores = Scores()
        self.counted = Scores(highest=1)
        self.attributes = Attributes(table)

    def read(self) -> ResponseFile:
        item = self.table.column(*ITEM)
        runs, count = [], 0
        for run in self._wide() if item is None else self._long(item):
            runs.append(run)
            if (count := count + len(run[0])) > self.most.responses:
                raise too_large(self.table.name, f"{self.most.responses:,} responses")
        if not count:
            raise bad_file(self.table.name, "the file holds no responses")
        rows, examinee, items, score = (np.concatenate(part) for part in zip(*runs, strict=True))
        runs.clear()
        examinee_ids, examinee_at = self.examinees.in_order()
        item_ids, item_at = self.items.in_order()
        examinee, items = examinee_at[examinee], item_at[items]
        order = np.argsort(examinee.astype(np.int64) * len(item_ids) + items, kind="stable")
        examinee, items = examinee[order], items[order]
        for k in np.flatnonzero((examinee[1:] == examinee[:-1]) & (items[1:] == items[:-1]))[:1]:
            cause = (
                f"examinee {examinee_ids[examinee[k]]!r} already has a score for item "
                f"{item_ids[items[k]]!r} in row {rows[order[k]]}"
            )
            raise self.table.refuse(rows[order[k + 1]], None, cause)
        groups = self.attributes.groups(examinee_at)
        abilities = self.attributes.abilities(examinee_at)
        responses = Responses(
            examinee_ids,
            item_ids,
            examinee,
            items,
            score[order],
            groups,
            abilities,
            self.table.is_export,
        )
        first_rows = np.empty(len(examinee_ids), np.int32)
        first_rows[examinee_at] = np.concatenate(self.first_rows)
        return ResponseFile(responses, rows[order], first_rows, self.table.id_column is not None)

    def _long(self, item_column: int) -> Iterator[Run]:
        table = self.table
        score_column, counted = table.column(*SCORE), table.column("counted")
        if score_column is None or table.id_column is None:
            cause = "a file with a column of items needs the columns examinee_id and score too"
            raise table.refuse(table.header_row, None, cause)
        for first, rows in table.chunks():
            score = self.scores.column(table, first, rows, score_column, item_column)
            item = self.items.column(table, first, rows, item_column)
            given = score != NONE
            self._require(first, item, given, item_column)
            examinee = self._examinees(first, rows, given)
            if counted is not None:
                given &= self.counted.column(table, first, rows, counted) != 0
            at = np.flatnonzero(given).astype(np.int32)
            yield first + at, examinee[at], item[at], score[at].astype(np.int8)

    def _wide(self) -> Iterator[Run]:
        table = self.table
        item = self._item_of_column()
        # Unnamed columns are read too, to be sure that they hold nothing.
        others = {table.id_column, *self.attributes.columns.values()}
        if table.id_column and not table.header[0]:
            others.add(0)  # row names beside a column of ids
        columns = [k for k in range(len(table.header)) if k not in others]
        if not columns:
            raise table.refuse(table.header_row, None, "there is no column for any item")
        item, pick = item[columns], itemgetter(*columns, columns[0])  # two or more give a tuple
        seen: set[int] = set()
        for first, rows in table.chunks():
            try:
                score = self.scores.table(list(map(pick, rows)))[:, :-1]
            except ValueError as error:
                row, k = next(
                    (n, k)
                    for n, cells in enumerate(rows, first)
                    for k in columns
                    if cells[k] not in self.scores
                )
                hint = "With no column item_id, all but examinee_id and group are read as items"
                raise table.refuse(row, k, f"{error}. {hint}") from None
            given = score != NONE
            examinee = self._examinees(first, rows, given.any(axis=1))
            for row, code in enumerate(examinee.tolist(), first):
                if code in seen and code != NONE:
                    cause = f"examinee {list(self.examinees.numbers)[code]!r} already has a row"
                    raise table.refuse(row, table.id_column, cause)
                seen.add(code)
            at, column = np.nonzero(given)
            for k in np.flatnonzero(item[column] == NONE)[:1]:
                raise table.refuse(first + at[k], columns[column[k]], "the column has no item id")
            yield (
                (first + at).astype(np.int32),
                examinee[at],
                item[column],
                score[given].astype(np.int8),
            )

    def _item_of_column(self) -> Numbers:
        table = self.table
        item = np.full(len(table.header), NONE, np.int32)
        for k, title in enumerate(table.header):
            if title and k != table.id_column and k not in self.attributes.columns.values():
                try:
                    if title in self.items.numbers:
                        raise ValueError("this column is there twice")
                    item[k] = self.items[escape(title)]  # it takes a cell as a file has it
                except ValueError as error:
                    raise table.refuse(table.header_row, k, str(error)) from None
        return item

    def _examinees(self, first: int, rows: list[Row], answered: NDArray[np.bool_]) -> Numbers:
        table, known = self.table, len(self.examinees.numbers)
        if table.id_column is None:
            numbers = (str(row) if has else "" for row, has in enumerate(answered, first))
            examinee = self.examinees.codes(numbers, len(rows))
        else:
            examinee = self.examinees.column(table, first, rows, table.id_column)
            self._require(first, examinee, answered, table.id_column)
        codes, at = np.unique(examinee, return_index=True)
        self.first_rows.append((first + at[codes >= known]).astype(np.int32))
        self.attributes.take(first, rows, examinee)
        return examinee

    def _require(self, first: int, codes: Numbers, needed: NDArray[np.bool_], column: int) -> None:
        for at in np.flatnonzero(needed & (codes == NONE))[:1]:
            raise self.table.refuse(first + at, column, "the id is missing")


def _person(cell: str) -> str:
    """In a small file, a row of sums would pass for scores."""
    if is_summary(name := identifier(cell)):
        raise ValueError(f"{name!r} is a summary row; remove it")
    return name


def _refuse_split_examinees(responses: Responses, name: str) -> None:
    """Ids that differ only in case, and have no item in common, look like one person's."""
    first: dict[str, int] = {}
    for k, examinee in enumerate(responses.examinees):
        other = first.setdefault(examinee.casefold(), k)
        if other == k or {k, other} <= responses.abilities.keys():
            continue
        mine, theirs = responses.of(k), responses.of(other)
        if mine and theirs and mine.keys().isdisjoint(theirs):
            both = f"{responses.examinees[other]!r} and {examinee!r}"
            raise bad_file(name, f"are examinees {both} one? Spell them alike, or rename one")
