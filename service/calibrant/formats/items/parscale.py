"""PARSCALE's `.PAR`: blocks of items in fixed fields, each followed by its category parameters."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.items import records
from calibrant.formats.items.context import Context
from calibrant.formats.items.curves import from_offsets
from calibrant.formats.items.entry import Entry
from calibrant.formats.source import bad_file, too_large

# The third line: the test's name, then its blocks, items, model code and two more numbers.
SIGNATURE = re.compile(r"\A(.*\n){2}.{8}([ \d]{4}\d){5}\s*\n[ \d]{4}\d")

_TEST = re.compile(r".{8}[ \d]{5}([ \d]{4}\d) {4}([1-8])")
_ITEM = re.compile(r".{8}[ \d]{4}\d.{4}[ \d-]{4}\.")
_BETWEEN_BLOCKS = re.compile(r"[ \d]+|GROUP.*")
_LAST_GRADED = 4  # the model codes after it are partial credit

Lines = Iterator[tuple[Entry, str]]


def entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    records.scale_remark("PARSCALE", context)
    rows = records.numbered(("" if k < 2 else line for k, line in enumerate(lines)), context)
    test = _TEST.match(next(rows, (None, ""))[1])
    if test is None:
        raise bad_file(context.name, "row 3 must hold the test's name, counts and model code")
    block: list[Entry] = []
    count = 0
    for entry, line in rows:
        if _ITEM.match(line):
            block.append(_item(entry, line))
            if len(block) > MAX_ITEMS:
                raise too_large(context.name, f"{MAX_ITEMS:,} items")
        elif block:
            offsets = _categories(entry, line, rows, block[0].values["max_score"] + 1)
            yield from _with_offsets(block, offsets, int(test[2]), context)
            block, count = [], count + len(block)
        elif not _BETWEEN_BLOCKS.fullmatch(line):
            raise entry.refuse(None, "expected an item's row. A file may hold only one test")
    records.check_count(count, int(test[1]), context)


def _item(entry: Entry, line: str) -> Entry:
    records.name_item(entry, line[13:17], "characters 14 to 17")
    a, se_a, b, se_b, c = records.fixed_numbers(entry, line, 17, 5)
    entry.values.update(a=a, b=b, c=c, se_a=se_a or None, se_b=se_b or None)
    entry.values["max_score"] = entry.count("max_score", line[8:13], lowest=2) - 1
    return entry


def _categories(entry: Entry, line: str, rows: Lines, count: int) -> list[float]:
    """One for each category. The row after holds their errors."""
    values = records.fixed_numbers(entry, line, 0, count)
    for errors, line in islice(rows, 1):
        records.fixed_numbers(errors, line, 0, count)
    return values


def _with_offsets(
    block: list[Entry], values: list[float], code: int, context: Context
) -> Iterator[Entry]:
    is_graded = code <= _LAST_GRADED
    filler, offsets = (values[-1], values[:-1]) if is_graded else (values[0], values[1:])
    for entry in block:
        if filler or entry.values["max_score"] != len(offsets):
            raise entry.refuse(None, f"its category parameters don't fit the model code {code}")
        if entry.values["a"] == 0 and context.purpose != "pretest":
            context.notes.left_out_rows["with no parameters"].append(entry.values["id"])
            continue
        if len(offsets) > 1 and entry.values["c"]:
            raise entry.refuse("c", "a polytomous item has no lower asymptote")
        # Other readers disagree about the even codes, so there the user states the sign.
        if context.options.offsets or (code % 2 == 0 and any(offsets)):
            thresholds = from_offsets(entry, offsets, context)
        else:
            location = entry.values.pop("b")
            thresholds = [location - offset for offset in offsets]
        entry.set_thresholds(thresholds, "grm" if is_graded else "gpcm")
        yield entry
