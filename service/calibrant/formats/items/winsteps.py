"""Winsteps' item file (IFILE), parted by blanks or saved as a table, and its anchor file."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from calibrant.formats.cells import heading, is_missing, text
from calibrant.formats.exports.winsteps import HAS_STEPS, TITLE
from calibrant.formats.items import records
from calibrant.formats.items.columns import Columns
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.sfile import Thresholds
from calibrant.formats.limits import Budget
from calibrant.formats.source import bad_file, too_large
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.table import HEADER_WITHIN, Table, apply_options, check_headings

IFILE = re.compile(r"^;? *ENTRY[ \xa0]+MEASURE[ \xa0]", re.MULTILINE)
# Comments, and then an entry number and a measure alone on a line.
ANCHORS = re.compile(
    r"\A(?:[ \t]*(?:;.*)?\n)*+[ \t]*\d+[ \t]+[-+]?[.\d]+[ \t]*(;.*)?$", re.MULTILINE
)

_STATUS = {
    0: "extreme",
    -1: "extreme",
    -2: "without responses",
    -3: "deleted",
    -4: "inestimable",
    -5: "inestimable",
    -6: "deselected",
}
_NEEDS_SFILE = "so the item is polytomous. Give its thresholds with --sfile FILE"
_READ = {
    "entry": "entry",
    "item_id": "name",
    "b": "measure",
    "se_b": "modlse|error|realse|modelse",
    "status": "st|status",
    "count": "count",
    "score": "score",
    "grouping": "g|grouping",
}


def is_table(headings: set[str], titles: Row) -> bool:
    return {"entry", "measure"} <= headings and not {"st", "status"}.isdisjoint(headings)


def ifile_entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    rest, title = iter(lines), ""
    for row, line in enumerate(islice(rest, HEADER_WITHIN), 1):
        if IFILE.match(line):
            break
        if row == 1:
            title = line
    else:
        raise bad_file(context.name, "no heading line ENTRY MEASURE …; write it with HLINES=Y")
    if re.match(r";? *PERSON\b", title):
        raise bad_file(context.name, "this is Winsteps' person file (PFILE), not its IFILE")
    header = line.lstrip(";").split(maxsplit=context.limits.columns)
    if len(header) > context.limits.columns:
        raise too_large(context.name, f"{context.limits.columns:,} columns")
    table = Table(context.name, header, None, row, _split(rest, header, context), False, False)
    apply_options(context.options, table)
    check_headings(context.options, table)
    return table_entries(table, context)


def _split(lines: Iterator[str], header: Row, context: Context) -> Iterator[Row]:
    """NAME is last, and may hold blanks or be empty."""
    cells = Budget(context.name, context.limits.cells, "cells")
    for line in lines:
        flag = ";" if line.startswith(";") else ""
        row = line.removeprefix(flag).strip().split(maxsplit=len(header) - 1)
        cells.spend(len(row))
        if flag and not (row and row[0].isdecimal()):  # a comment
            row = []
        elif row:
            row[0] = flag + row[0]
            row += [""] * (len(row) == len(header) - 1 and header[-1] == "NAME")
        yield row


def table_entries(table: Table, context: Context) -> Iterator[Entry]:
    columns = Columns(table, context)
    at = {field: k for field, name in _READ.items() if (k := columns.one(field, name)) is not None}
    if not at.keys() >= {"entry", "b"}:
        raise table.refuse(table.header_row, None, "an IFILE has the columns ENTRY and MEASURE")
    columns.check_mapping()
    # Even DISCRIM, LOWER and UPPER are no part of the model: Winsteps estimates them afterwards.
    extras = columns.extras()
    places = {field: table.place(k) for field, k in at.items()}
    groupings = {
        _entry_number(row[at["entry"]]): row[at["grouping"]].strip() if "grouping" in at else "0"
        for _, row in columns.rows
    }
    thresholds = Thresholds(context, groupings)
    for number, row in columns.drained():
        cells = {field: row[k].strip() for field, k in at.items()}
        entry, position = Entry(f"{table.name}, row {number}", {}, places), cells["entry"]
        entry.values["id"] = text(cells.get("item_id", "")) or _entry_number(position)
        status = entry.number("status", cells["status"]) if "status" in cells else 1
        if context.purpose != "pretest" and (status < 1 or position.startswith(";")):
            reason = _STATUS.get(int(max(status, -9)), "not estimated")
            context.notes.left_out_rows[f"as {reason}"].append(entry.values["id"][:128])
            continue
        offsets = thresholds.of(_entry_number(position))
        if {"count", "score"} <= cells.keys() and not offsets and context.purpose != "pretest":
            if entry.number("score", cells["score"]) > entry.number("count", cells["count"]):
                raise entry.refuse("score", f"SCORE exceeds COUNT, {_NEEDS_SFILE}")
            if not context.options.sfile and cells.get("grouping") == "0":
                context.notes.remark("With no --sfile, every item is taken to be scored 0 or 1.")
        if not is_missing(cells.get("se_b", "")):
            entry.values["se_b"] = entry.number("se_b", cells["se_b"])
        yield _rasch(entry, cells["b"], offsets, extras.of(row))


def anchor_entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    """An IAFILE has no names, so the ids are its entry numbers."""
    found, is_own = [], False
    for entry, line in records.numbered(lines, context):
        is_own = is_own or line.startswith(TITLE)
        values, _, comment = line.partition(";")
        if cells := values.split(maxsplit=2):
            if len(cells) != 2 or not cells[0].isdecimal():
                raise entry.refuse(None, "expected an entry number and a measure")
            found.append((entry.place, _entry_number(cells[0]), cells[1], comment))
    thresholds = Thresholds(context, {position: "0" for _, position, _, _ in found})
    for place, position, measure, comment in found:
        name, polytomous, _ = comment.partition(HAS_STEPS)
        entry = Entry(place, {"id": text(name) if is_own else position})
        offsets = thresholds.of(position)
        if polytomous and not offsets:
            raise entry.refuse(None, f"the comment names a SAFILE, {_NEEDS_SFILE}")
        if not is_own and (label := " ".join(text(comment).split())):
            entry.values["label"] = label[:256]
        yield _rasch(entry, measure, offsets, {})


def _entry_number(cell: str) -> str:
    return heading(cell).lstrip("0")


def _rasch(entry: Entry, measure: str, offsets: list[float], extra: dict[str, object]) -> Entry:
    location = entry.number("b", measure)
    entry.values.update(a=1.0, scale=1.0, **extra)
    entry.set_thresholds([location + offset for offset in offsets or [0.0]], "pcm")
    return entry
