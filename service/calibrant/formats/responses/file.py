"""Reading a response file, in any of its layouts."""

from collections.abc import Callable
from typing import IO, NamedTuple

import numpy as np

from calibrant.batch.responses import Responses
from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.limits import Limits
from calibrant.formats.responses.cells import NONE, Answers, Names, Numbers, identifier
from calibrant.formats.responses.columns import MAX_EXAMINEES, Columns, shape_of
from calibrant.formats.responses.entries import Counts, Entries, Gatherer
from calibrant.formats.responses.fixed import open_fixed
from calibrant.formats.responses.keys import Keys, Scoring
from calibrant.formats.responses.layouts import Layout, Long, Strings, Wide
from calibrant.formats.source import MEGABYTE, bad_file, unpack
from calibrant.formats.tables.finding import open_table
from calibrant.formats.tables.table import Table
from calibrant.schemas.files import NO_OPTIONS, RESPONSE_FILE_LAYOUTS, FileOptions

MOST = Counts(responses=200_000_000, examinees=MAX_EXAMINEES)
# For a user's own file, read by a command. They are too wide for an upload to a service.
LIMITS = Limits(
    unpacked=8192 * MEGABYTE,
    zipped=200 * MEGABYTE,
    rows=2 * MOST.responses,
    columns=2 * MAX_ITEMS,
    cells=8192 * MEGABYTE,
    elements=100_000_000,
)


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
    return read_with_rows(file, name, LIMITS, MOST, advance, options, keys).responses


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
        table = open_fixed(content, name, limits, options)
    else:
        table = open_table(content, name, shape_of(layout), limits, options)
    read = _read(Columns(table, layout), most, options, keys or {})
    if not table.is_export:
        _refuse_split_examinees(read.responses, name)
    return read


def _read(columns: Columns, most: Counts, options: FileOptions, keys: Keys) -> ResponseFile:
    table, items = columns.table, Names(MAX_ITEMS, "items", identifier)
    scoring = Scoring(columns, options, keys)
    layout = _layout(columns, items, scoring.answers, options.item_ids)
    gatherer = Gatherer(columns, layout, most)
    entries = gatherer.entries()
    examinee_ids, examinee_at = gatherer.examinees.in_order()
    item_ids, item_at = items.in_order()
    entries.renumber_and_sort(examinee_at, item_at)
    _refuse_repeats(entries, examinee_ids, item_ids, table)
    score, by_key = scoring.scores(entries, item_ids, list(items.numbers))
    option, spellings, omitted = entries.option, [], None
    if isinstance(layout, Long):
        spellings = list(layout.options.numbers)
        if table.is_export:
            omitted = {item: layout.omitted[k] for item, k in items.numbers.items()}
    words = [layout.name, *columns.described()]
    if by_key.any():
        option = np.where(by_key[entries.item], entries.answer, np.int16(NONE))
        spellings = list(scoring.answers.numbers)
        words.append(f"options, scored by the keys, for {by_key.sum():,} items")
    above = table.header_row - 1
    notes = [f"rows above the header left out: {above}"] if above > 0 else []
    responses = Responses(
        examinee_ids,
        item_ids,
        entries.examinee,
        entries.item,
        score,
        groups=gatherer.descriptions.groups(examinee_at),
        abilities=gatherer.descriptions.abilities(examinee_at),
        is_export=table.is_export,
        attributes=gatherer.descriptions.attributes(examinee_at),
        options=spellings,
        option=option,
        seconds=entries.seconds,
        omitted=omitted,
        notes=[f"{table.name}: {note}." for note in notes + layout.left_out() + scoring.notes],
    )
    first_rows = np.empty(len(examinee_ids), np.int32)
    first_rows[examinee_at] = np.concatenate(gatherer.first_rows)
    has_ids = columns.examinee is not None
    return ResponseFile(responses, entries.row, first_rows, has_ids, "; ".join(words))


def _layout(columns: Columns, items: Names, answers: Answers, item_ids: list[str]) -> Layout:
    if columns.strings is not None:
        return Strings(columns, items, answers, item_ids)
    if columns.item is not None:
        return Long(columns, items, answers)
    if item_ids and columns.table.header_row:
        cause = "--item-ids is for a file with no header; if that is so, add --layout matrix"
        raise bad_file(columns.table.name, cause)
    return Wide(columns, items, answers, item_ids)


def _refuse_repeats(entries: Entries, examinees: list[str], items: list[str], table: Table) -> None:
    row, examinee, item, *_ = entries
    for k in np.flatnonzero((examinee[1:] == examinee[:-1]) & (item[1:] == item[:-1]))[:1]:
        cause = (
            f"examinee {examinees[examinee[k]]!r} already has a score for item "
            f"{items[item[k]]!r} in row {row[k]}"
        )
        raise table.refuse(row[k + 1], None, cause)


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
